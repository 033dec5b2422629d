"""13.1 Naval units."""

from collections.abc import Iterator, Mapping, Sequence

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.maybe import NO, YES, Maybe
from assistant.plurals import counted
from assistant.rules.common.hooks import Way
from assistant.rules.common.marks import MOVED
from assistant.rules.objective_moscow import chapter
from assistant.rules.objective_moscow.air import airfields
from assistant.rules.objective_moscow.air.conditions import Condition
from assistant.rules.objective_moscow.alliances import on_the_ground
from assistant.rules.objective_moscow.geography import SEA, WESTERN_SHEETS
from assistant.rules.objective_moscow.marks import AIRBORNE
from assistant.rules.objective_moscow.strategic.means import Means
from assistant.rules.objective_moscow.units import is_air, is_naval
from assistant.units import Location, Unit
from protocol.prompts import Note

_UNKNOWN = Maybe(None)


class Sail(Means):
    """It is not marked as redeployed, because it may move again in the Mechanized Movement Phase (13.11)."""

    name, label = "sail", "Sail"

    def suits(self, position: Position, unit: Unit) -> bool:
        return is_naval(unit) and unit.on_map

    def starting(self, position: Position, unit: Unit) -> Iterator[Condition]:
        yield from ()

    def places(self, position: Position, unit: Unit) -> Sequence[Location]:
        return sorted(_waters(position, unit.location, hopeful=True))

    def ends(self, position: Position, unit: Unit) -> Mapping[Location, Maybe]:
        sure = _waters(position, unit.location, hopeful=False)
        return {end: YES if end in sure else _UNKNOWN for end in self.places(position, unit)}

    def arriving(self, position: Position, unit: Unit, place: Location) -> Iterator[Condition]:
        hopeful, sure = (place in _waters(position, unit.location, hopeful=reading) for reading in (True, False))
        aground = Note("13.11", f"No all-sea hexes of the NE and SE maps lead to {place}.")
        yield Condition(YES if sure else _UNKNOWN if hopeful else NO, aground)

    def add_fields(self, filling: Filling, unit: Unit) -> None:
        """Stacked ships sail together unless the player says otherwise, and then he says whose aircraft go."""
        position = filling.position
        others = [ship for ship in airfields.fleets(position)[unit.location] if ship.id != unit.id]
        if others:
            company = [*(ship for ship in others if MOVED not in ship.marks), *_aboard(position, unit.location)]
            filling.units("with", "With", company, proposed=company, most=len(company), optional=True)

    def carry(self, play: Play, unit: Unit, place: Location, picks: Picked) -> None:
        position, start = play.now, unit.location
        fleet, aboard = airfields.fleets(position)[start], _aboard(position, start)
        company = [position.unit(unit_id) for unit_id in picks.all("with")] if len(fleet) > 1 else aboard
        ships, aircraft = [unit, *filter(is_naval, company)], list(filter(is_air, company))
        if len(aircraft) > len(ships) or len(aboard) - len(aircraft) > len(fleet) - len(ships):
            play.check([Note("13.12", "Each naval unit carries one air unit, whether it sails or stays.")])
        sailing = f"{counted(len(ships), 'naval unit')} with {counted(len(aircraft), 'air unit')}"
        play.log(f"From {start} to {place}: {sailing}.", "13.11")
        for ship in ships:
            chapter.travel(play, ship, [place], Way.MOVE, MOVED)
        for each in aircraft:
            chapter.travel(play, each, [place], Way.FLIGHT)


def sink_with(play: Play, ship: Unit) -> None:
    """13.13 If other ships are left in the hex, the owner says at the end of the phase which aircraft was aboard."""
    if ship.on_map and ship.location not in airfields.fleets(play.now):
        for unit in _aboard(play.now, ship.location):
            chapter.eliminate(play, unit, "13.13", "its ship is sunk")


def _aboard(position: Position, label: Hex) -> list[Unit]:
    return [unit for unit in airfields.based(position).get(label, ()) if AIRBORNE not in unit.marks]


@remembered
def _waters(position: Position, start: Hex, hopeful: bool) -> frozenset[Hex]:
    """The other hexes that a ship can reach. Where the terrain is unknown, a hex that is in use on land is not sea."""
    board, seas = position.board, (SEA, None) if hopeful else (SEA,)
    ashore = on_the_ground(position).keys() | airfields.based(position).keys() - airfields.fleets(position).keys()
    left = {label for label in board.neighbours if board.terrain(label) in seas and label[:2] not in WESTERN_SHEETS}
    left -= {start, *ashore}
    found: set[Hex] = set()
    rim = {start}
    while rim := left.intersection(other for label in rim for other in board.neighbours[label]):
        left -= rim
        found |= rim
    return frozenset(found)
