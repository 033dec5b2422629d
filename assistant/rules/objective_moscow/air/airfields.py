"""6.42, 8.13, 13.12 Which hexes are airbases, and who has room in them."""

from collections.abc import Iterator, Sequence
from functools import cache

from assistant.engine.play import Play
from assistant.engine.position import Position, remembered, remembered_while, the_units
from assistant.game import Scenario
from assistant.hexes import Hex
from assistant.maybe import NO, Maybe, known
from assistant.rules.objective_moscow import chapter
from assistant.rules.objective_moscow.air.conditions import Condition, holds
from assistant.rules.objective_moscow.alliances import (
    CHINESE,
    SOUTH_KOREA,
    US,
    friendly_sides,
    held_against,
    on_the_ground,
)
from assistant.rules.objective_moscow.geography import (
    MAJOR_AIRBASE,
    MINOR_AIRBASE,
    SEA,
    hexes_in,
    hexes_in_doubt,
    is_in,
)
from assistant.rules.objective_moscow.marks import AIRBORNE
from assistant.rules.objective_moscow.nations.control import is_friendly
from assistant.rules.objective_moscow.terms import terms
from assistant.rules.objective_moscow.units import AIRCRAFT, BOMBER, CRUISE_MISSILE, is_air, is_naval
from assistant.switches import Ruling
from assistant.units import Location, Unit
from protocol.prompts import Note

MAJOR_CAPACITY, MINOR_CAPACITY, WITH_LAND_UNITS = 5, 2, 5
NAVAL_AIR = "naval-air"
"""The `formation` of the aircraft that come with a task force (13.12)."""
FLEW_FROM = "flew-from/"
"""With a unit's id, the base that it left when it last took off."""
SEEN_BASES = "airbases-seen"
"""The hexes in which aircraft have stood while the map's airbases were not all entered."""

BASED_IN_JAPAN = Ruling(
    "based-in-japan",
    "21.3",
    on="In the Korea Minigame, US aircraft are based in Japan for the whole game.",
    off="In the Korea Minigame, US aircraft may also use South Korea's airbases.",
)


def home(position: Position, unit: Unit) -> Location:
    return (AIRBORNE in unit.marks and position.word(FLEW_FROM + unit.id)) or unit.location


@remembered
def based(position: Position) -> dict[Location, list[Unit]]:
    """The aircraft of each base, with those that are out on a mission."""
    found: dict[Location, list[Unit]] = {}
    for unit in position.state.units.values():
        if is_air(unit) and unit.on_map:
            found.setdefault(home(position, unit), []).append(unit)
    return found


@remembered_while(the_units)
def fleets(position: Position) -> dict[Hex, list[Unit]]:
    found: dict[Hex, list[Unit]] = {}
    for unit in position.state.units.values():
        if is_naval(unit) and unit.on_map:
            found.setdefault(unit.location, []).append(unit)
    return found


def are_entered(position: Position) -> bool:
    return not any(hexes_in_doubt(position, size) for size in (MAJOR_AIRBASE, MINOR_AIRBASE))


def is_airbase(position: Position, label: Hex) -> Maybe:
    if position.board.terrain(label) == SEA:
        return NO
    return is_in(position, label, MAJOR_AIRBASE, MINOR_AIRBASE)


def most_held(position: Position, label: Hex) -> int:
    """With the luckiest reading of whatever is unknown."""
    if ships := fleets(position).get(label):
        return len(ships)
    if label not in position.board or not is_airbase(position, label).possibly:
        return 0
    return MAJOR_CAPACITY if is_in(position, label, MAJOR_AIRBASE).possibly else MINOR_CAPACITY


@remembered
def airbases(position: Position) -> list[Hex]:
    """Those worth offering: the ones entered, and until all are, the hexes where aircraft have been put."""
    found = hexes_in(position, MAJOR_AIRBASE) | hexes_in(position, MINOR_AIRBASE)
    if not are_entered(position):
        found |= _printed(position.scenario) | _in_use(position)
    return sorted(label for label in found if label in position.board)


def remember_bases(play: Play) -> None:
    """So that a base is still offered once its aircraft have left."""
    if not are_entered(play.now) and (seen := " ".join(sorted(_in_use(play.now)))) != play.now.word(SEEN_BASES):
        play.note(SEEN_BASES, seen)


def _in_use(position: Position) -> set[Hex]:
    ashore = based(position).keys() - fleets(position).keys()
    return {label for label in (*position.word(SEEN_BASES).split(), *ashore) if label in position.board}


@cache
def _printed(scenario: Scenario) -> frozenset[Hex]:
    counters = (counter for force in scenario.forces for counter in force.counters)
    return frozenset(label for face, label in counters if label and face.type in AIRCRAFT)


def other_bases(position: Position, flight: Sequence[Unit]) -> list[Hex]:
    return sorted({*airbases(position), *fleets(position)} - {home(position, unit) for unit in flight})


def open_bases(position: Position, flight: Sequence[Unit]) -> dict[Hex, Maybe]:
    """Where these aircraft could all go, other than where they are."""
    found = {label: holds(basing(position, flight, label)) for label in other_bases(position, flight)}
    return {label: legal for label, legal in found.items() if legal.possibly}


def basing(position: Position, flight: Sequence[Unit], label: Hex) -> Iterator[Condition]:
    """For some aircraft of one side to be based in a hex together."""
    ids = {unit.id for unit in flight}
    count = len(ids) + sum(unit.id not in ids for unit in based(position).get(label, ()))
    if label in fleets(position):
        yield from _aboard(position, flight, label, count)
        return
    yield Condition(is_airbase(position, label), Note("6.41", f"{label} is not an airbase."))
    for unit in flight:
        yield from _welcome(position, unit, label)
    room = known(count <= MINOR_CAPACITY) | (known(count <= MAJOR_CAPACITY) & is_in(position, label, MAJOR_AIRBASE))
    yield Condition(
        room, Note("6.42", f"{label} has no room for {count} aircraft: a major airbase holds 5, a minor 2.")
    )
    count += sum(unit.face.type != CRUISE_MISSILE for unit in on_the_ground(position).get(label, ()))  # 13.62
    crowded = Note("8.13", f"{label} would hold {count} land and air units, where 5 fit.")
    yield Condition(known(count <= WITH_LAND_UNITS), crowded)


def _welcome(position: Position, unit: Unit, label: Hex) -> Iterator[Condition]:
    hostile, friends = Note("9.4", f"{label} is not Friendly."), friendly_sides(position, unit.side)
    is_taken = any(other.side not in friends for other in based(position).get(label, ()))
    yield Condition(known(not is_taken and label not in held_against(position, unit.side)), hostile)
    if unit.nation == "american" and unit.side == CHINESE:
        limit = Note("19.27", "US aircraft are based only in Japan or South Korea.")
        yield Condition(is_in(position, label, "japan", "south-korea"), limit)
    elif unit.nation == "american" and unit.side == SOUTH_KOREA and position.is_on(BASED_IN_JAPAN):
        yield Condition(is_in(position, label, "japan"), position.citing(BASED_IN_JAPAN))
    else:
        yield Condition(is_friendly(position, unit.side, label), hostile)
        yield from admission(position, unit, label)


def admission(position: Position, unit: Unit, label: Hex) -> Iterator[Condition]:
    return (Condition(NO, closure.why) for closure in _closures(position, unit) if label in closure.hexes)


_closures = remembered(chapter.closures)


def _aboard(position: Position, flight: Sequence[Unit], label: Hex, count: int) -> Iterator[Condition]:
    decks = sum(ship.side == flight[0].side for ship in fleets(position)[label])
    yield Condition(known(count <= decks), Note("13.12", "Each Friendly naval unit carries one air unit."))
    if terms(position).is_future:
        fit = all(unit.side == US and unit.face.type != BOMBER for unit in flight)
        yield Condition(known(fit), Note("22.6", "Only fighters and fighter-bombers fly from a naval unit."))
    else:
        fit = all(unit.face.formation == NAVAL_AIR for unit in flight)
        yield Condition(known(fit), Note("13.12", "Only naval aircraft fly from a naval unit."))
