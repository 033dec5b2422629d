"""A way of moving a unit other than by Movement Points, and the form that offers some of these."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.rules import HELD
from assistant.hexes import Hex
from assistant.maybe import Maybe, known
from assistant.rules.common.hooks import hooks
from assistant.rules.objective_moscow import chapter
from assistant.rules.objective_moscow.air.airfields import admission
from assistant.rules.objective_moscow.air.conditions import Condition, breaches, holds, remarks
from assistant.rules.objective_moscow.alliances import held_against
from assistant.rules.objective_moscow.geography import BROKEN, ROUGH, URBAN
from assistant.rules.objective_moscow.movement.errands import Placing
from assistant.rules.objective_moscow.strategic import grid
from assistant.rules.objective_moscow.strategic.capacity import Capacity
from assistant.rules.objective_moscow.strategic.parties import (
    conditions,
    ends_for,
    no_room,
    places_for,
    setting_out,
    together,
)
from assistant.rules.objective_moscow.supply import status
from assistant.rules.objective_moscow.units import HOVERCRAFT, is_hq
from assistant.units import Location, Unit
from protocol.prompts import Action, Form, Mark, Note, Option


class Means(ABC):
    name: str
    """As an action stores it."""
    label: str
    takes_stacks = False
    """Whether land units that start together may go in one action."""

    @abstractmethod
    def suits(self, position: Position, unit: Unit) -> bool:
        """Whether a unit of that kind and side could ever use it."""

    @abstractmethod
    def starting(self, position: Position, unit: Unit) -> Iterator[Condition]:
        """Cheapest first, because every unit of a side is tested."""

    @abstractmethod
    def arriving(self, position: Position, unit: Unit, place: Location) -> Iterator[Condition]: ...

    @abstractmethod
    def places(self, position: Position, unit: Unit) -> Sequence[Location]:
        """The hexes and boxes that are worth testing."""

    @abstractmethod
    def carry(self, play: Play, unit: Unit, place: Location, picks: Picked) -> None: ...

    def ends(self, position: Position, unit: Unit) -> Mapping[Location, Maybe]:
        others = (place for place in self.places(position, unit) if place != unit.location)
        found = {place: holds(self.arriving(position, unit, place)) for place in others}
        return {place: legal for place, legal in found.items() if legal.possibly}

    def path(self, position: Position, unit: Unit, end: Hex) -> Sequence[Hex]:
        """Without the hex that it starts in."""
        return (end,)

    def limits(self, position: Position, unit: Unit, place: Location) -> list[Capacity]:
        """Those that each unit of a stack uses one of."""
        return []

    def add_fields(self, filling: Filling, unit: Unit) -> None:
        """Any more that the player must say."""
        return

    def hints(self, position: Position, unit: Unit) -> list[Note]:
        return []


@dataclass(frozen=True)
class Journeys(Placing):
    """Pick a unit, then how it goes if there is a choice, then with whom, then where."""

    verb: str
    label: str
    phase: str
    means: tuple[Means, ...]

    def movers(self, position: Position) -> list[Unit]:
        return _movers(position, self) if position.state.phase == self.phase else []

    def form(self, position: Position, draft: Action) -> Form | None:
        return self.filled(position, draft) if self.movers(position) else None

    def filled(self, position: Position, draft: Action) -> Form:
        filling = Filling(position, draft, self.verb, self.label)
        picked = filling.units("unit", "Unit", self.movers(position), among=_candidates(position, self))
        if not picked:
            return filling.form("Move")
        unit = picked[0]
        means = self._pick_means(filling, unit)
        party = (unit, *_pick_company(filling, means, unit))
        place = grid.pick_place(filling, *places_for(position, means, party))
        means.add_fields(filling, unit)
        hints = means.hints(position, unit)
        if not place:
            return filling.form("Move", notes=breaches(setting_out(position, means, unit)), hints=hints)
        notes, marks = remarks(together(position, means, party, place)), []
        if place in position.board:
            path = means.path(position, unit, place)
            notes += chapter.warnings(position, unit, path)
            marks = [Mark("arrow", (unit.location, *path))] if unit.on_map else []
        return filling.form("Move", notes=notes, marks=marks, hints=hints)

    def perform(self, play: Play, picks: Picked) -> None:
        unit, place = play.now.unit(picks.one("unit")), grid.picked_place(picks)
        means = next((each for each in self.means if each.name == picks.one("by")), self._suited(play.now, unit)[0])
        party = [unit, *map(play.now.unit, picks.all("with") if means.takes_stacks else ())]
        play.check(breaches(together(play.now, means, party, place)))
        for each in sorted(party, key=is_hq):  # so that a headquarters never arrives alone (11.94)
            means.carry(play, each, place, picks)

    def destinations(self, position: Position, unit: Unit) -> dict[Hex, int]:
        usable = self._usable(position, unit)
        return {end: 0 for means in usable for end in ends_for(position, means, unit) if end in position.board}

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        usable = self._usable(position, unit)
        if not usable:
            return None
        means = max(usable, key=lambda each: _rank(holds(conditions(position, each, unit, label))))
        how = {"by": (means.name,)} if len(self._suited(position, unit)) > 1 else {}
        return Action(self.verb, {"unit": (unit.id,), **how, "to": (label,)})

    def _suited(self, position: Position, unit: Unit) -> list[Means]:
        return [means for means in self.means if means.suits(position, unit)]

    def _usable(self, position: Position, unit: Unit) -> list[Means]:
        state = position.state
        if (state.phase, state.phasing) != (self.phase, unit.side) or not grid.is_in_play(position, unit):
            return []
        return [means for means in self._suited(position, unit) if holds(setting_out(position, means, unit)).possibly]

    def _pick_means(self, filling: Filling, unit: Unit) -> Means:
        position = filling.position
        starts = {means: holds(setting_out(position, means, unit)) for means in self._suited(position, unit)}
        best = max(starts, key=lambda means: _rank(starts[means]))
        if len(starts) == 1:
            return best
        listed = [Option(means.name, means.label, unchecked=start.value is None) for means, start in starts.items()]
        name = filling.pick("by", "By", listed, best.name)
        return next((means for means in starts if means.name == name), best)


def _pick_company(filling: Filling, means: Means, unit: Unit) -> list[Unit]:
    """A headquarters takes what is in its box unless the player says otherwise (10.3)."""
    position = filling.position
    stack = (each for each in _phasing(position) if each.location == unit.location and each.id != unit.id)
    suited = (each for each in stack if means.takes_stacks and means.suits(position, each))
    if not (free := [each for each in suited if holds(setting_out(position, means, each)).possibly]):
        return []
    held = [each for each in free if HELD in each.marks and is_hq(unit)]
    return filling.units("with", "Together with", free, proposed=held, most=len(free), optional=True)


def _rank(legal: Maybe) -> int:
    return legal.surely + legal.possibly


@remembered
def _phasing(position: Position) -> list[Unit]:
    side = position.state.phasing
    return [unit for unit in position.state.units.values() if unit.side == side and grid.is_in_play(position, unit)]


@remembered
def _candidates(position: Position, journeys: Journeys) -> list[Unit]:
    suited = {unit.id for means in journeys.means for unit in _phasing(position) if means.suits(position, unit)}
    return [unit for unit in _phasing(position) if unit.id in suited]


@remembered
def _movers(position: Position, journeys: Journeys) -> list[Unit]:
    def may_go(unit: Unit) -> bool:
        suited = (means for means in journeys.means if means.suits(position, unit))
        return any(holds(setting_out(position, means, unit)).possibly for means in suited)

    return list(filter(may_go, _candidates(position, journeys)))


def in_supply(position: Position, unit: Unit, case: str) -> Condition:
    """9.24 In a box it always is."""
    supplied = not unit.on_map or status.is_supplied(position, unit, status.Purpose.MOVEMENT)
    return Condition(known(supplied), Note(case, "It is out of supply."))


def stopping(position: Position, unit: Unit, label: Hex) -> Iterator[Condition]:
    """For a land unit to end a move in a hex."""
    yield Condition(known(label not in held_against(position, unit.side)), Note("5.12", f"The enemy holds {label}."))
    yield from admission(position, unit, label)
    if unit.face.type == HOVERCRAFT:
        is_level = ~position.setting.terrain_in(label, (BROKEN, ROUGH, URBAN))
        yield Condition(is_level, Note("13.52", "Hovercraft never enter broken, rough or urban hexes."))
    if label in position.stacks:
        yield Condition(hooks(position).has_room(position, unit, label), no_room(label))
