"""A state in its setting, with the look-ups that every rule needs."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from assistant.board import Board
from assistant.engine.state import State, Step
from assistant.errors import BadInput
from assistant.game import Game, Scenario
from assistant.hexes import Hex
from assistant.setting import Setting
from assistant.units import Unit

if TYPE_CHECKING:
    from assistant.engine.rules import Rules

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Position:
    rules: "Rules"
    setting: Setting
    state: State
    memo: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def game(self) -> Game:
        return self.setting.game

    @property
    def scenario(self) -> Scenario:
        return self.setting.scenario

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
    def stacks(self) -> dict[Hex, list[Unit]]:
        stacks = defaultdict(list)
        for unit in self.state.units.values():
            if unit.on_map:
                stacks[unit.location].append(unit)
        return dict(stacks)

    def unit(self, unit_id: str) -> Unit:
        if unit_id not in self.state.units:
            raise BadInput(f"there is no unit {unit_id!r}")
        return self.state.units[unit_id]

    def on_map(self, unit_ids: Iterable[str]) -> list[Unit]:
        """Those of the units that are still on the map."""
        return [unit for unit in map(self.unit, unit_ids) if unit.on_map]

    def friends(self, side: str) -> list[Unit]:
        return [unit for unit in self.state.units.values() if unit.on_map and unit.side == side]

    def enemies(self, side: str) -> list[Unit]:
        return [unit for unit in self.state.units.values() if unit.on_map and unit.side != side]

    def count(self, key: str) -> int | None:
        value = self.state.ledger.get(key)
        return value if isinstance(value, int) else None

    def word(self, key: str) -> str:
        return str(self.state.ledger.get(key, ""))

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
        if key not in position.memo:
            position.memo[key] = query(position, *args, **kwargs)
        answer: T = position.memo[key]
        return answer

    return recall
