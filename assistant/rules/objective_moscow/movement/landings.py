"""13.7 Space Marines, and 13.8 Marines."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from assistant.engine.forms import Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.maybe import YES, Maybe, known
from assistant.rules.common.hooks import Way
from assistant.rules.common.marks import MOVED
from assistant.rules.objective_moscow import geography
from assistant.rules.objective_moscow.air.conditions import Condition, holds
from assistant.rules.objective_moscow.alliances import US
from assistant.rules.objective_moscow.chapter import closures, travel
from assistant.rules.objective_moscow.geography import ALL_SEA, BROKEN, MAJOR_PORT, MINOR_PORT, ROUGH, SEA, URBAN
from assistant.rules.objective_moscow.marks import LAND, MECHANIZED, STRATEGIC
from assistant.rules.objective_moscow.nations.control import is_friendly
from assistant.rules.objective_moscow.strategic.grid import EASTERN_USA
from assistant.rules.objective_moscow.strategic.means import Journeys, Means, stopping
from assistant.rules.objective_moscow.supply import status
from assistant.rules.objective_moscow.terms import terms
from assistant.rules.objective_moscow.units import is_on_the_ground
from assistant.switches import Option
from assistant.units import Face, Factors, Location, Unit
from protocol.prompts import Note

SPACE_MARINES = Option(
    "space-marines",
    "13.7",
    on="The US side raises two Space Marine brigades, and goes without air replacements on Game-Turns 2 to 6.",
    off="There are no Space Marines.",
)
BRIGADE, BRIGADES, READY_AFTER = Face("american", "space-marine", Factors.parse("1-9-1")), 2, 13
LANDED = "landed/"
"""With a Space Marine brigade's id, the turn in which it came down."""


def raise_space_marines(play: Play) -> None:
    """13.71"""
    is_wanted = terms(play.now).is_future and play.now.is_on(SPACE_MARINES)
    if is_wanted and not any(unit.face.type == BRIGADE.type for unit in play.state.units.values()):
        for _ in range(BRIGADES):
            play.enlist(US, BRIGADE, EASTERN_USA)
        play.log("Two Space Marine brigades wait in the Eastern USA box.", "13.71")


def still_in_training(position: Position, unit: Unit) -> Note | None:
    if unit.face.type == BRIGADE.type and not unit.on_map and position.state.turn <= READY_AFTER:
        return Note("13.71", f"Space Marines may not be used until after Game-Turn {READY_AFTER}.")
    return None


class Freefall(Means):
    """13.72"""

    name, label = "freefall", "Freefall"

    def suits(self, position: Position, unit: Unit) -> bool:
        return unit.face.type == BRIGADE.type and not unit.on_map and position.count(LANDED + unit.id) is None

    def starting(self, position: Position, unit: Unit) -> Iterator[Condition]:
        yield from ()

    def places(self, position: Position, unit: Unit) -> Sequence[Location]:
        return list(position.board.neighbours)

    def ends(self, position: Position, unit: Unit) -> Mapping[Location, Maybe]:
        """The whole map, so only a hex with a unit in it is tested in full."""
        terrain, closed, unknown = position.board.terrain, closures(position, unit), Maybe(None)
        land = (label for label in self.places(position, unit) if terrain(label) != SEA)
        found = {
            label: YES if terrain(label) else unknown
            for label in land
            if not any(label in each.hexes for each in closed)
        }
        found |= {label: holds(self.arriving(position, unit, label)) for label in position.stacks}
        return {label: legal for label, legal in found.items() if legal.possibly}

    def arriving(self, position: Position, unit: Unit, place: Location) -> Iterator[Condition]:
        yield Condition(~position.setting.terrain_in(place, [SEA]), Note("5.32", f"Hex {place} is all sea."))
        yield from stopping(position, unit, place)

    def carry(self, play: Play, unit: Unit, place: Location, picks: Picked) -> None:
        play.log(f"{play.now.name(unit)} comes down in {place}.", "13.72")
        play.note(LANDED + unit.id, play.state.turn)
        travel(play, unit, [place], Way.DROP, MOVED)


class _Amphibious(Means):
    case: str

    def suits(self, position: Position, unit: Unit) -> bool:
        return unit.face.type == "marine" and unit.nation == "american" and is_on_the_ground(unit)

    def carry(self, play: Play, unit: Unit, place: Location, picks: Picked) -> None:
        play.log(f"{play.now.name_at(unit)} goes by sea to {place}.", self.case, path=(unit.location, place))
        travel(play, unit, [place], Way.DROP, MOVED)


class Land(_Amphibious):
    name, label, case = "land", "Land on a coast", "13.81"

    def starting(self, position: Position, unit: Unit) -> Iterator[Condition]:
        yield _in_the_east(unit.location)
        yield from _in_port(position, unit, unit.location, self.case)

    def places(self, position: Position, unit: Unit) -> Sequence[Location]:
        """Those that are known to be by the sea. Any other may be tapped, and is unchecked."""
        board = position.board
        shore = {other for label in geography.hexes_of(position, SEA) for other in board.neighbours[label]}
        shore.update(*board.hexsides(ALL_SEA))
        return sorted(label for label in shore if board.terrain(label) != SEA)

    def arriving(self, position: Position, unit: Unit, place: Location) -> Iterator[Condition]:
        yield _in_the_east(place)
        beach = ~position.setting.terrain_in(place, (BROKEN, ROUGH, URBAN))
        yield Condition(beach, Note(self.case, "Marines may not land in broken, rough or urban terrain."))
        yield Condition(geography.is_coastal(position, place), Note(self.case, f"Hex {place} is not on the coast."))
        yield from stopping(position, unit, place)


class Embark(_Amphibious):
    name, label, case = "embark", "Return to a port", "13.82"

    def starting(self, position: Position, unit: Unit) -> Iterator[Condition]:
        yield _in_the_east(unit.location)
        yield Condition(geography.is_coastal(position, unit.location), Note(self.case, "It is not on the coast."))

    def places(self, position: Position, unit: Unit) -> Sequence[Location]:
        return sorted(geography.hexes_in(position, MAJOR_PORT) | geography.hexes_in(position, MINOR_PORT))

    def arriving(self, position: Position, unit: Unit, place: Location) -> Iterator[Condition]:
        yield _in_the_east(place)
        yield from _in_port(position, unit, place, self.case)
        yield from stopping(position, unit, place)


def _in_the_east(label: Location) -> Condition:
    is_east = geography.sheet_of(label) not in geography.WESTERN_SHEETS
    return Condition(known(is_east), Note("13.83", "Marines land and embark only on the NE and SE maps."))


def _in_port(position: Position, unit: Unit, label: Location, case: str) -> Iterator[Condition]:
    yield Condition(geography.is_in(position, label, MAJOR_PORT, MINOR_PORT), Note(case, f"Hex {label} is no port."))
    yield Condition(is_friendly(position, unit.side, label), Note(case, f"The port in {label} is not Friendly."))
    # Marines on a coast need no supply line (13.82), so the port's is traced as for other troops.
    troops = replace(unit, face=replace(unit.face, type="infantry"))
    supplied = Maybe(status.would_be_supplied(position, troops, label))
    yield Condition(supplied, Note(case, f"The port in {label} is out of supply."))


LANDINGS = (
    Journeys("go-by-sea", "Land or embark Marines", LAND, (Land(), Embark())),
    *(Journeys("freefall", "Land Space Marines", phase, (Freefall(),)) for phase in (STRATEGIC, LAND, MECHANIZED)),
)
