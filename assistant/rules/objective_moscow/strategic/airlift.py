"""9.4 Air Ferry and 9.5 Air Transport."""

from collections.abc import Iterator, Sequence

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.maybe import Maybe, known
from assistant.rules.common.hooks import Way
from assistant.rules.common.marks import FOR_NOW
from assistant.rules.objective_moscow.air import airfields
from assistant.rules.objective_moscow.air.conditions import Condition, breaches
from assistant.rules.objective_moscow.air.rebasing import relocation
from assistant.rules.objective_moscow.alliances import friendly_sides
from assistant.rules.objective_moscow.marks import REDEPLOYED
from assistant.rules.objective_moscow.results.personnel import personnel
from assistant.rules.objective_moscow.strategic import capacity, grid
from assistant.rules.objective_moscow.strategic.means import Means, in_supply, stopping
from assistant.rules.objective_moscow.supply.status import would_be_supplied
from assistant.rules.objective_moscow.units import FIGHTER, FIGHTER_BOMBER, is_air, is_land
from assistant.units import Location, Unit
from protocol.prompts import Note

_BEGAN_IN = FOR_NOW + "ferried-from/"
_MOST_POINTS = 9


class Ferry(Means):
    name, label = "ferry", "Air Ferry"

    def suits(self, position: Position, unit: Unit) -> bool:
        return is_air(unit)

    def starting(self, position: Position, unit: Unit) -> Iterator[Condition]:
        yield from ()

    def places(self, position: Position, unit: Unit) -> Sequence[Location]:
        return [*airfields.airbases(position), *airfields.fleets(position), *grid.boxes_of(position, unit.side)]

    def arriving(self, position: Position, unit: Unit, place: Location) -> Iterator[Condition]:
        return relocation(position, [unit], place)

    def hints(self, position: Position, unit: Unit) -> list[Note]:
        return _blank_map_hints(position)

    def carry(self, play: Play, unit: Unit, place: Location, picks: Picked) -> None:
        airfields.remember_bases(play)
        play.note(_BEGAN_IN + unit.id, unit.location)
        play.log(f"{grid.name_at(play.now, unit)} ferries to {grid.title(play.now, place)}.", "9.4")
        grid.arrive(play, unit, place, Way.FLIGHT, REDEPLOYED)


class AirTransport(Means):
    name, label = "air-transport", "Air Transport"

    def suits(self, position: Position, unit: Unit) -> bool:
        return is_land(unit) and _flies_troops(position, unit.side)

    def starting(self, position: Position, unit: Unit) -> Iterator[Condition]:
        covered = unit.location in _covered(position, unit.side, at_the_start=True)
        yield Condition(known(covered), Note("9.51", "It did not begin the phase with a fighter or fighter-bomber."))
        yield Condition(known(unit.face.type != "armor"), Note("9.5", "Tank divisions are never flown."))
        if unit.on_map:
            yield Condition(airfields.is_airbase(position, unit.location), Note("9.51", "It is not at an airbase."))
        yield capacity.by_air(position, unit.side).allows(position, _weight(position, unit) or 1)
        yield in_supply(position, unit, "9.51")

    def places(self, position: Position, unit: Unit) -> Sequence[Location]:
        covered = _covered(position, unit.side, at_the_start=False) & position.board.neighbours.keys()
        return [*sorted(covered), *grid.boxes_of(position, unit.side)]

    def arriving(self, position: Position, unit: Unit, place: Location) -> Iterator[Condition]:
        if place not in position.board:
            yield from grid.boxing([unit], place)
            return
        yield Condition(airfields.is_airbase(position, place), Note("9.51", f"{place} is not an airbase."))
        covered = place in _covered(position, unit.side, at_the_start=False)
        yield Condition(known(covered), Note("9.51", f"{place} has no Friendly fighter or fighter-bomber."))
        yield from stopping(position, unit, place)
        yield Condition(Maybe(would_be_supplied(position, unit, place)), Note("9.51", f"{place} is out of supply."))

    def add_fields(self, filling: Filling, unit: Unit) -> None:
        if _weight(filling.position, unit) is None:
            filling.number("points", "Personnel Points that it counts as", 1, _MOST_POINTS, 1)

    def hints(self, position: Position, unit: Unit) -> list[Note]:
        hints = [capacity.by_air(position, unit.side).tally(position)]
        if _weight(position, unit) is None:
            hints.append(Note("9.5", "Its Personnel Value is not known, so the players say what it counts as."))
        return hints

    def carry(self, play: Play, unit: Unit, place: Location, picks: Picked) -> None:
        position, lift = play.now, capacity.by_air(play.now, unit.side)
        weight = _weight(position, unit)
        points = weight or picks.number("points")
        if weight is None and points > 1:
            play.check(breaches([lift.allows(position, points)]))
        lift.spend(play, points)
        flown = f"{grid.name_at(position, unit)} is flown to {grid.title(position, place)}"
        play.log(f"{flown}: {points} PP{'' if weight else ', by the count of the players'}.", "9.5")
        grid.arrive(play, unit, place, Way.FLIGHT, REDEPLOYED)


def _blank_map_hints(position: Position) -> list[Note]:
    text = "The airbases have not all been entered, so any hex may be tapped."
    return [] if airfields.are_entered(position) else [Note("6.41", text)]


@remembered
def _flies_troops(position: Position, side: str) -> bool:
    return capacity.by_air(position, side).most > 0


def _weight(position: Position, unit: Unit) -> int | None:
    """9.52"""
    points = personnel(position, unit)
    return None if points is None else max(points, 1)


@remembered
def _covered(position: Position, side: str, at_the_start: bool) -> set[Location]:
    """The hexes and boxes with a Friendly fighter or fighter-bomber: now, or as the phase began."""
    friends, units = friendly_sides(position, side), position.state.units.values()
    fighters = [unit for unit in units if unit.side in friends and unit.face.type in (FIGHTER, FIGHTER_BOMBER)]
    return {(at_the_start and position.word(_BEGAN_IN + unit.id)) or unit.location for unit in fighters}
