"""9.2 Sea Transport, and 9.3 the overland routes between boxes."""

from collections.abc import Iterator, Sequence

from assistant.engine.forms import Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.maybe import NO, YES, Maybe, any_of, known
from assistant.rules.common.hooks import Way
from assistant.rules.objective_moscow.air.conditions import Condition
from assistant.rules.objective_moscow.alliances import US, WESTERN_EUROPE, alliance
from assistant.rules.objective_moscow.geography import (
    EASTERN_SHEETS,
    MAJOR_PORT,
    MINOR_PORT,
    WESTERN_SHEETS,
    country_of,
    hexes_in,
    hexes_in_doubt,
    is_in,
    sheet_of,
)
from assistant.rules.objective_moscow.marks import REDEPLOYED
from assistant.rules.objective_moscow.nations.control import is_friendly
from assistant.rules.objective_moscow.strategic import capacity, grid
from assistant.rules.objective_moscow.strategic.capacity import ATLANTIC, PACIFIC
from assistant.rules.objective_moscow.strategic.grid import (
    ALASKA,
    EASTERN_USA,
    EUROPE_PORTS,
    ITALY,
    TURKEY,
    WESTERN_USA,
)
from assistant.rules.objective_moscow.strategic.means import Means, stopping
from assistant.rules.objective_moscow.units import is_land
from assistant.switches import Ruling
from assistant.units import Location, Unit
from protocol.prompts import Note

FRIENDLY_PORTS = Ruling(
    "friendly-ports",
    "9.2",
    on="Sea Transport lands only at a Friendly port.",
    off="Sea Transport lands at any port that no enemy unit holds.",
)
NORWAY, IRAN, USSR_NE = "box:norway-ports", "box:iran-ports", "box:ussr-ne-ports"
JAPAN, KOREA, CHINA = "box:japan-ports", "box:korea-ports", "box:china-ports"
_HALF_OF = dict.fromkeys((EASTERN_USA, NORWAY, EUROPE_PORTS, ITALY, TURKEY, IRAN), ATLANTIC) | dict.fromkeys(
    (ALASKA, USSR_NE, JAPAN, KOREA, CHINA, WESTERN_USA), PACIFIC
)
_SHEETS = {ATLANTIC: WESTERN_SHEETS, PACIFIC: EASTERN_SHEETS}
_OVERLAND = ({ALASKA, WESTERN_USA}, {WESTERN_USA, EASTERN_USA}, {EUROPE_PORTS, ITALY}, {ITALY, TURKEY})
_SEA_LANE = {EUROPE_PORTS, EASTERN_USA}
"""The only one that the rulebook names (9.23). Any other within a half of the grid is unchecked."""
_HEADING_OF = dict.fromkeys((*WESTERN_EUROPE, "poland"), EUROPE_PORTS) | {
    "norway": NORWAY,
    "iran": IRAN,
    "japan": JAPAN,
    "china": CHINA,
    "north-korea": KOREA,
    "south-korea": KOREA,
}
_PERHAPS_UNDER = {"turkey": (TURKEY, EUROPE_PORTS), "iraq": (IRAN,), "alaska": (ALASKA,)}
_UNKNOWN = Maybe(None)


class Sea(Means):
    name, label = "sea", "Sea Transport"
    takes_stacks = True

    def suits(self, position: Position, unit: Unit) -> bool:
        return is_land(unit) and alliance(unit.side) == US

    def starting(self, position: Position, unit: Unit) -> Iterator[Condition]:
        if unit.on_map:
            yield Condition(is_in(position, unit.location, MAJOR_PORT, MINOR_PORT), Note("9.2", "It is not in a port."))
        yield capacity.by_sea(_half(position, unit.location)).allows(position)

    def places(self, position: Position, unit: Unit) -> Sequence[Location]:
        ports = hexes_in(position, MAJOR_PORT) | hexes_in(position, MINOR_PORT)
        return [*sorted(ports), *grid.boxes_of(position, unit.side)]

    def arriving(self, position: Position, unit: Unit, place: Location) -> Iterator[Condition]:
        if place in position.board:
            yield Condition(is_in(position, place, MAJOR_PORT, MINOR_PORT), Note("9.2", f"{place} is not a port."))
            if position.is_on(FRIENDLY_PORTS):
                yield Condition(is_friendly(position, unit.side, place), position.citing(FRIENDLY_PORTS))
            yield from stopping(position, unit, place)
        else:
            yield from grid.boxing([unit], place)
        yield _voyage(position, unit.location, place)

    def limits(self, position: Position, unit: Unit, place: Location) -> list[capacity.Capacity]:
        return [capacity.by_sea(_half(position, unit.location))]

    def hints(self, position: Position, unit: Unit) -> list[Note]:
        hints = [capacity.by_sea(_half(position, unit.location)).tally(position)]
        if any(hexes_in_doubt(position, size) for size in (MAJOR_PORT, MINOR_PORT)):
            hints.append(Note("9.2", "The ports have not all been entered, so any hex may be tapped."))
        return hints

    def carry(self, play: Play, unit: Unit, place: Location, picks: Picked) -> None:
        capacity.by_sea(_half(play.now, unit.location)).spend(play)
        play.log(f"{grid.name_at(play.now, unit)} goes by sea to {grid.title(play.now, place)}.", "9.2")
        grid.arrive(play, unit, place, Way.MOVE, REDEPLOYED)


class Overland(Means):
    name, label = "overland", "Overland"
    takes_stacks = True

    def suits(self, position: Position, unit: Unit) -> bool:
        return is_land(unit) and not unit.on_map

    def starting(self, position: Position, unit: Unit) -> Iterator[Condition]:
        has_road = any(unit.location in route for route in _OVERLAND)
        yield Condition(known(has_road), Note("9.3", "No overland route leaves its box."))

    def places(self, position: Position, unit: Unit) -> Sequence[Location]:
        return list(grid.boxes_of(position, unit.side))

    def arriving(self, position: Position, unit: Unit, place: Location) -> Iterator[Condition]:
        yield Condition(known({unit.location, place} in _OVERLAND), Note("9.3", "No overland route leads there."))
        yield from grid.boxing([unit], place)

    def carry(self, play: Play, unit: Unit, place: Location, picks: Picked) -> None:
        play.log(f"{grid.name_at(play.now, unit)} goes overland to {grid.title(play.now, place)}.", "9.3")
        grid.arrive(play, unit, place, Way.MOVE, REDEPLOYED)


def _voyage(position: Position, start: Location, end: Location) -> Condition:
    """9.21, 9.23 Ports under one heading are a move apart, and so are a port and a box next to its heading."""
    starts, ends = _headings(position, start), _headings(position, end)
    if start in position.board and end in position.board:
        shared = any_of(starts[box] & ends[box] for box in starts.keys() & ends.keys())
        return Condition(shared, Note("9.21", "The two ports are not under one heading of the grid."))
    linked = any_of(starts[one] & ends[other] & _is_linked(one, other) for one in starts for other in ends)
    return Condition(linked, Note("9.22", "That is more than one move on the grid."))


def _is_linked(one: Location, other: Location) -> Maybe:
    if one == other or {one, other} == _SEA_LANE:
        return YES
    return _UNKNOWN if _HALF_OF.get(one) == _HALF_OF.get(other) else NO


def _headings(position: Position, place: Location) -> dict[Location, Maybe]:
    """The boxes that a port may be listed under. A box is its own."""
    if place not in position.board:
        return {place: YES}
    country, sheet = country_of(position, place), sheet_of(place)
    if country in _HEADING_OF:
        return {_HEADING_OF[country]: YES}
    if country == "ussr" and sheet == "NE":
        return {USSR_NE: YES}
    # Europe Ports has the USSR's Baltic and Black Sea ports, but the map does not say which sea a port is on.
    boxes = _PERHAPS_UNDER.get(country, (EUROPE_PORTS, USSR_NE)) if country else tuple(_HALF_OF)
    return {box: _UNKNOWN for box in boxes if not sheet or sheet in _SHEETS[_HALF_OF[box]]}


def _half(position: Position, place: Location) -> str:
    if place not in position.board:
        return _HALF_OF.get(place, ATLANTIC)
    return PACIFIC if sheet_of(place) in EASTERN_SHEETS else ATLANTIC
