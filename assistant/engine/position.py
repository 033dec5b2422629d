"""A state in its setting, with the look-ups that every rule needs."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from assistant.board import Board
from assistant.engine.state import INTERPHASE, SET_UP_PHASE, State, Step
from assistant.errors import BadInput
from assistant.game import NEUTRAL, Game, Scenario
from assistant.hexes import Hex
from assistant.setting import Setting
from assistant.switches import Switch, Topic
from assistant.units import Location, Unit
from protocol.prompts import Note

if TYPE_CHECKING:
    from assistant.engine.rules import Rules

P = ParamSpec("P")
T = TypeVar("T")
_UNKNOWN: Any = object()


@dataclass(frozen=True, eq=False)
class Position:
    rules: "Rules"
    known: Setting
    """As printed. The rules want `setting`."""
    state: State
    latest: dict[Hashable, Any] = field(default_factory=dict, repr=False)
    """For `remembered_while`. All the positions that are made from one another share it."""
    memo: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def setting(self) -> Setting:
        return self.known.altered(self.rules.map_changes(self))

    @property
    def game(self) -> Game:
        return self.known.game

    @property
    def scenario(self) -> Scenario:
        return self.known.scenario

    @property
    def board(self) -> Board:
        return self.setting.board

    @property
    def step(self) -> Step | None:
        return self.state.steps[-1] if self.state.steps else None

    @property
    def all_sides(self) -> tuple[str, ...]:
        return tuple(side.id for side in self.scenario.sides)

    @cached_property
    def seats(self) -> dict[str, str]:
        """The name of each, by its id: one for every side, and one for every partner."""
        names = {}
        for side in self.scenario.sides:
            names[side.id] = side.name
            for seat, partner in self.state.partners.items():
                share = [self.game.nations[nation].name for nation in partner.nations] + [" to ".join(partner.corners)]
                if seat.startswith(f"{side.id}/"):
                    names[seat] = f"{side.name} ({', '.join(filter(None, share))})"
        return names

    @property
    def phase_name(self) -> str:
        return self.name_of_phase(self.state.phasing, self.state.phase)

    def name_of_phase(self, side: str, phase: str) -> str:
        shared = {SET_UP_PHASE: "Set-up", INTERPHASE: self.rules.interphase}
        return shared.get(phase) or f"{self.side_name(side)} {phase.replace('-', ' ').title()} Phase"

    @cached_property
    def stacks(self) -> dict[Hex, list[Unit]]:
        return _stacks(self)

    def unit(self, unit_id: str) -> Unit:
        if unit_id not in self.state.units:
            raise BadInput(f"there is no unit {unit_id!r}")
        return self.state.units[unit_id]

    def on_map(self, unit_ids: Iterable[str]) -> list[Unit]:
        """Those of the units that are still on the map."""
        return [unit for unit in map(self.unit, unit_ids) if unit.on_map]

    def units_of(self, *forces: str) -> list[Unit]:
        return [unit for unit in self.state.units.values() if unit.force in forces]

    def units_in(self, box: Location) -> list[Unit]:
        return [unit for unit in self.state.units.values() if unit.location == box]

    def friends(self, side: str) -> list[Unit]:
        return list(_friends(self, side))

    def enemies(self, side: str) -> list[Unit]:
        at_peace = {side, NEUTRAL, *self.scenario.side(side).allies}
        return [unit for unit in self.state.units.values() if unit.on_map and unit.side not in at_peace]

    def count(self, key: str) -> int | None:
        value = self.state.ledger.get(key)
        return value if isinstance(value, int) else None

    def word(self, key: str) -> str:
        return str(self.state.ledger.get(key, ""))

    def adjustment(self, side: str) -> int:
        return sum(each.amount for each in self.state.adjustments if each.side == side)

    def is_on(self, switch: Switch) -> bool:
        return self.state.switches.get(switch.id, switch.is_usually_on)

    def citing(self, switch: Switch) -> Note:
        return switch.note(self.is_on(switch))

    def deciding(self, among: Topic | Switch, answer: Callable[["Position"], object]) -> list[Note]:
        """Of one ruling or those on a topic, each that would change an answer if it were read the other way."""
        rulings = [switch for switch in self.rules.switches if among in (switch, switch.topic)]
        given = answer(self) if rulings else None
        return [self.citing(ruling) for ruling in rulings if answer(_flipped(self, ruling)) != given]

    def side_name(self, side: str) -> str:
        return self.scenario.side(side).name

    def name(self, unit: Unit) -> str:
        return self.game.name(unit.face)

    def name_at(self, unit: Unit) -> str:
        return f"{self.name(unit)} in {unit.location}" if unit.on_map else self.name(unit)


def remembered(query: Callable[Concatenate[Position, P], T]) -> Callable[Concatenate[Position, P], T]:
    """Work a query out once for each position. Callers must not change the answer."""

    @wraps(query)
    def recall(position: Position, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (query, args, tuple(kwargs.items()))
        answer: T = position.memo.get(key, _UNKNOWN)
        if answer is _UNKNOWN:
            answer = position.memo[key] = query(position, *args, **kwargs)
        return answer

    return recall


def remembered_while(
    grounds: Callable[[Position], object],
) -> Callable[[Callable[Concatenate[Position, P], T]], Callable[Concatenate[Position, P], T]]:
    """As `remembered`, and on from one position to the next while their `grounds`, all that it reads, are equal."""

    def decorate(query: Callable[Concatenate[Position, P], T]) -> Callable[Concatenate[Position, P], T]:
        @wraps(query)
        def carry_over(position: Position, /, *args: P.args, **kwargs: P.kwargs) -> T:
            key, now = (query, args, tuple(kwargs.items())), (grounds(position),)  # a tuple tries `is` before `==`
            kept: tuple[object, T] | None = position.latest.get(key)
            answer = kept[1] if kept and kept[0] == now else query(position, *args, **kwargs)
            position.latest[key] = now, answer
            return answer

        return remembered(carry_over)

    return decorate


def the_units(position: Position) -> object:
    """The grounds of a query that reads nothing else."""
    return position.state.units


def the_map(position: Position) -> object:
    return position.setting


@remembered_while(the_units)
def _stacks(position: Position) -> dict[Hex, list[Unit]]:
    stacks = defaultdict(list)
    for unit in position.state.units.values():
        if unit.on_map:
            stacks[unit.location].append(unit)
    return dict(stacks)


@remembered_while(the_units)
def _friends(position: Position, side: str) -> list[Unit]:
    return [unit for unit in position.state.units.values() if unit.side == side and unit.on_map]


@remembered
def _flipped(position: Position, switch: Switch) -> Position:
    switches = position.state.switches | {switch.id: not position.is_on(switch)}
    return replace(position, state=replace(position.state, switches=switches))
