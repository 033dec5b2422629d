"""The victory conditions of the invasion (22.19) and of the counterstroke (22.39)."""

from collections.abc import Iterator
from typing import NamedTuple

from assistant.engine.position import Position, remembered
from assistant.games.dmz import cities
from assistant.games.dmz.armies import AMERICAN, NORTH, SOUTH, is_invasion
from assistant.games.dmz.cities import CITIES
from assistant.games.dmz.places import NORTH_KOREA, NORTHERN_AIR_DEFENSE
from assistant.games.dmz.replacements import rebuilt
from assistant.games.dmz.rulings import DRAWS_SHIFT, REBUILT_ARE_NOT_LOST
from assistant.hexes import Hex
from assistant.plurals import counted
from assistant.rules.common.scoring import level_words, lost
from assistant.rules.modern_battles.reinforcements import exited
from assistant.units import ELIMINATED
from protocol.prompts import Mark
from protocol.views import Entry, SideScore

LEVELS = ("Marginal", "Substantive", "Decisive")
EXIT_EDGES = {NORTH: "south", SOUTH: "north"}
US_LOSSES, NORTHERN_EXITS = 7, 4
RAIDERS_OVER_THE_LINE, RAIDERS_OVER_THE_DMZ = 3, 6
"""For the South's Substantive and Decisive victories in the invasion."""
BREAKOUTS = (1, 7, 14)
"""The southern exits for each level of the counterstroke."""


class Standing(NamedTuple):
    level: int
    """Above 0 for the North."""
    reasons: list[str]


def verdict(position: Position, verb: str) -> str | None:
    standing, names = _standing(position), [position.side_name(NORTH), position.side_name(SOUTH)]
    return standing and f"{level_words(standing.level, names, LEVELS, verb)}: {'; '.join(standing.reasons)}."


def side_scores(position: Position) -> Iterator[SideScore]:
    """One side's figure is the level of its victory, and the other's is as far below 0."""
    standing = _standing(position)
    entries = _invasion_entries if is_invasion(position) else _counterstroke_entries
    for side in position.all_sides:
        level = None if standing is None else standing.level if side == NORTH else -standing.level
        yield SideScore(side, position.side_name(side), level, tuple(entries(position, side)))


def objectives(position: Position) -> Iterator[Mark]:
    for side in position.all_sides if is_invasion(position) else (SOUTH,):
        edge = tuple(sorted(position.board.grid.edge(EXIT_EDGES[side])))
        yield Mark("hexes", edge, "info")
    if is_invasion(position):
        yield from cities.marks(position)


def _standing(position: Position) -> Standing | None:
    standing = _invasion(position) if is_invasion(position) else _counterstroke(position)
    if standing is None:
        return None
    by_hand = position.adjustment(NORTH) - position.adjustment(SOUTH)
    reason = f"{counted(abs(by_hand), 'level')} to the {'North' if by_hand > 0 else 'South'} by hand"
    level = max(-len(LEVELS), min(standing.level + by_hand, len(LEVELS)))
    return Standing(level, standing.reasons + [reason] * bool(by_hand))


@remembered
def _raiders(position: Position, place: str) -> tuple[Hex, ...] | None:
    """Where southern units stand in a part of the North."""
    labels = position.board.place(place)
    return (
        None if labels is None else tuple(unit.location for unit in position.friends(SOUTH) if unit.location in labels)
    )


def _exits(position: Position, side: str) -> int:
    return sum(cities.counts(position, unit) for unit in exited(position, side, EXIT_EDGES[side]))


def _losses(position: Position, side: str) -> int:
    replaced = rebuilt(position) if side == NORTH and not position.is_on(REBUILT_ARE_NOT_LOST) else 0
    return replaced + sum(unit.side == side for unit in position.units_in(ELIMINATED))


def _invasion(position: Position) -> Standing | None:
    if cities.has_seoul_fallen(position):
        return Standing(len(LEVELS), ["the North has entered Seoul"])
    base = _invasion_base(position)
    if base is None or not (base.level or position.is_on(DRAWS_SHIFT)):
        return base
    americans, through = len(lost(position, [AMERICAN])), _exits(position, NORTH)
    modifiers = [
        (americans >= US_LOSSES, f"a level to the North for {americans} US units destroyed"),
        (through >= NORTHERN_EXITS, f"a level to the North for {through} units off the southeast edge"),
        (-bool(_exits(position, SOUTH)), "a level to the South for leaving by the northwest edge"),
    ]
    level = base.level + sum(shift for shift, _ in modifiers)
    return Standing(level, [*base.reasons, *(text for shift, text in modifiers if shift)])


def _invasion_base(position: Position) -> Standing | None:
    if len(cities.held(position, NORTH)) == len(CITIES):
        return Standing(2, ["the North holds both cities"])
    north, south = ([city.name for city in cities.occupied(position, side)] for side in (NORTH, SOUTH))
    over_the_line, over_the_dmz = _raiders(position, NORTHERN_AIR_DEFENSE), _raiders(position, NORTH_KOREA)
    has_both = len(south) == len(CITIES)
    if has_both and over_the_dmz is None:
        return None
    if has_both and over_the_dmz and len(over_the_dmz) >= RAIDERS_OVER_THE_DMZ:
        return Standing(-3, [f"the South occupies both cities, with {len(over_the_dmz)} units beyond the DMZ"])
    if (north or south) and over_the_line is None:
        return None
    beyond = f"{counted(len(over_the_line or ()), 'southern unit')} beyond the air defense line"
    if south and over_the_line:
        level = -2 if has_both and len(over_the_line) >= RAIDERS_OVER_THE_LINE else -1
        return Standing(level, [f"the South occupies {' and '.join(south)}, with {beyond}"])
    if north and not over_the_line:
        return Standing(1, [f"the North occupies {north[0]}, with {beyond}"])
    return Standing(0, ["neither side meets a condition"])


def _counterstroke(position: Position) -> Standing | None:
    exits, over_the_dmz = _exits(position, SOUTH), _raiders(position, NORTH_KOREA)
    reasons = [f"{counted(exits, 'southern unit')} off the northwest edge"]
    if exits:
        return Standing(-sum(exits >= wanted for wanted in BREAKOUTS), reasons)
    if over_the_dmz is None:
        return None
    reasons.append(f"{len(over_the_dmz)} beyond the DMZ")
    if over_the_dmz:
        return Standing(1, reasons)
    north, south = _losses(position, NORTH), _losses(position, SOUTH)
    return Standing(2 + (north < south), [*reasons, f"the North has lost {north} units and the South {south}"])


def _invasion_entries(position: Position, side: str) -> Iterator[Entry]:
    case = cities.CASE
    for city in cities.held(position, side) if side == NORTH else cities.occupied(position, side):
        verb = "Occupies" if cities.occupier(position, city) else "Was last in"
        yield Entry(f"{verb} {city.name}", "", case, "good", (city.mark,))
    exits = str(_exits(position, side))
    if side == NORTH:
        yield Entry(f"US units destroyed, of the {US_LOSSES} for a level", str(len(lost(position, [AMERICAN]))), case)
        yield Entry(f"Units off the southeast edge, of the {NORTHERN_EXITS} for a level", exits, case)
    else:
        yield Entry("Units off the northwest edge", exits, case)
        yield _raiders_entry(position, NORTH_KOREA, "the DMZ", case)
        yield _raiders_entry(position, NORTHERN_AIR_DEFENSE, "the air defense line", case)


def _counterstroke_entries(position: Position, side: str) -> Iterator[Entry]:
    case = "22.39"
    if side == SOUTH:
        yield Entry("Units off the northwest edge", str(_exits(position, side)), case)
        yield _raiders_entry(position, NORTH_KOREA, "the DMZ", case)
    yield Entry("Units lost", str(_losses(position, side)), case)


def _raiders_entry(position: Position, place: str, name: str, case: str) -> Entry:
    labels = _raiders(position, place)
    count = "?" if labels is None else str(len(labels))
    return Entry(f"Units beyond {name}", count, case, marks=(Mark("hexes", labels or ()),))
