"""The levels of victory: 18.19, 18.28 and 18.38."""

from collections.abc import Iterator

from assistant.engine.position import Position
from assistant.games.bundeswehr import rulings
from assistant.games.bundeswehr.armies import NATO, SOVIET
from assistant.games.bundeswehr.cities import case, standings
from assistant.games.bundeswehr.exhaustion import is_exhausted
from assistant.plurals import counted
from assistant.rules.common.scoring import level_words, lost
from assistant.rules.modern_battles.reinforcements import exited
from protocol.prompts import Mark
from protocol.views import Entry, SideScore

LEVELS = ("Marginal", "Tactical", "Decisive")
BY_CITIES = (-3, -2, -1, 0, 1, 2, 3)
BY_CITIES_WHEN_EXHAUSTED = (-3, -2, -1, 0, 0, 1, 2)
GUNS_FOR_A_LEVEL = 2


def side_scores(position: Position) -> Iterator[SideScore]:
    """One side's figure is the level of its victory, and the other's is as far below 0."""
    for side in position.all_sides:
        sign = 1 if side == SOVIET else -1
        held = [standing.entry for standing in standings(position) if standing.side == side]
        count = f"{len(held)} of the {len(standings(position))} cities"
        total = Entry(count, _signed(sign * _level_for_cities(position)), case(position))
        shifts = [entry for favoured, _, entry in _modifiers(position) if favoured == side]
        yield SideScore(side, position.side_name(side), sign * _level(position), (total, *held, *shifts))


def verdict(position: Position, verb: str) -> str:
    words = level_words(_level(position), [position.side_name(SOVIET), position.side_name(NATO)], LEVELS, verb)
    reasons = [f"the Soviets have {_captured(position)} of the {len(standings(position))} cities"]
    reasons += [entry.text for _, levels, entry in _modifiers(position) if levels]
    if by_hand := _by_hand(position):
        favoured = position.side_name(SOVIET if by_hand > 0 else NATO)
        reasons.append(f"{counted(abs(by_hand), 'level')} by hand for the {favoured} side")
    return f"{words}: {'; '.join(reasons)}."


def objectives(position: Position) -> Iterator[Mark]:
    """Each city with its line, and the edges that score."""
    for city, side, entry in standings(position):
        yield Mark("hexes", city.hexes, entry.tone, f"{city.name}: {position.side_name(side)}")
        yield from (mark for mark in entry.marks if mark != city.mark)
    for side in _exit_rates(position):
        edge = position.board.grid.edge(_scoring_edge(position, side))
        yield Mark("hexes", tuple(sorted(edge)), label=f"{position.side_name(side)} exit")


def _level(position: Position) -> int:
    """Above 0 it is the Soviets'. Everything is added up before the ends of the scale stop it."""
    shift = sum(levels if side == SOVIET else -levels for side, levels, _ in _modifiers(position))
    return max(-len(LEVELS), min(_level_for_cities(position) + shift + _by_hand(position), len(LEVELS)))


def _by_hand(position: Position) -> int:
    return position.adjustment(SOVIET) - position.adjustment(NATO)


def _captured(position: Position) -> int:
    return sum(standing.side == SOVIET for standing in standings(position))


def _level_for_cities(position: Position) -> int:
    captured = _captured(position)
    if not is_exhausted(position):
        return BY_CITIES[captured]
    have_left = len(exited(position, SOVIET, "west")) >= _exit_rates(position)[SOVIET]
    is_decisive = captured == len(standings(position)) and have_left
    return BY_CITIES_WHEN_EXHAUSTED[captured] + (is_decisive and not position.is_on(rulings.EXITS_COUNT_ONCE))


def _exit_rates(position: Position) -> dict[str, int]:
    """For each side that scores by leaving the map, the units that make a level."""
    rates = position.scenario.special.section("exits_for_a_level")
    return {side: rates.whole(side) for side in rates}


def _scoring_edge(position: Position, side: str) -> str:
    as_printed = not is_exhausted(position) and not position.is_on(rulings.NATO_EXITS_EAST)
    return "west" if side == SOVIET or as_printed else "east"


def _modifiers(position: Position) -> Iterator[tuple[str, int, Entry]]:
    """The side that each favours, and by how many levels."""
    for side, rate in _exit_rates(position).items():
        edge, noun = _scoring_edge(position, side), f"{position.side_name(side)} unit"
        yield _modifier(position, side, len(exited(position, side, edge)), rate, noun, f"off the {edge} edge")
    if not is_exhausted(position):
        guns = sum(unit.is_gun for unit in lost(position, [SOVIET]))
        yield _modifier(position, NATO, guns, GUNS_FOR_A_LEVEL, "Soviet gun", "destroyed")


def _modifier(position: Position, side: str, count: int, each: int, noun: str, what: str) -> tuple[str, int, Entry]:
    levels = count // each
    text = f"{counted(count, noun)} {what}, at {each} for a level"
    return side, levels, Entry(text, _signed(levels), case(position), "good" if levels else "info")


def _signed(levels: int) -> str:
    return f"{levels:+}" if levels else "0"
