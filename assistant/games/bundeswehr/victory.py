"""The six cities, and the levels of victory: 18.19, 18.28 and 18.38."""

from collections.abc import Iterator

from assistant.engine.position import Position, remembered
from assistant.games.bundeswehr import rulings
from assistant.games.bundeswehr.armies import NATO, SOVIET
from assistant.games.bundeswehr.exhaustion import is_exhausted
from assistant.rules.modern_battles.objectives import Objective
from assistant.rules.modern_battles.scoring import counted, exited, level_words, lost
from assistant.rules.modern_battles.zones import barred_hexes, enemy_hexes
from assistant.supply import Supply, SupplyLine, SupplyRule
from protocol.prompts import Mark
from protocol.views import Entry, SideScore

LEVELS = ("Marginal", "Tactical", "Decisive")
BY_CITIES = (-3, -2, -1, 0, 1, 2, 3)
BY_CITIES_WHEN_EXHAUSTED = (-3, -2, -1, 0, 0, 1, 2)
GUNS_FOR_A_LEVEL = 2


def case(position: Position) -> str:
    return "18.38" if is_exhausted(position) else "18.19"


def cities(position: Position) -> list[Objective]:
    """One whose hexes have not been entered has none, and changes hands only on the players' word."""
    return [
        Objective(place.title, tuple(sorted(position.board.place(name) or ())), NATO)
        for name, place in position.game.places.items()
    ]


def side_scores(position: Position) -> Iterator[SideScore]:
    """The figure beside each side is the cities that it has."""
    for side in position.all_sides:
        own = [entry for holder, entry in _city_entries(position) if holder == side]
        levels = [entry for favoured, _, entry in _modifiers(position) if favoured == side]
        yield SideScore(side, position.side_name(side), len(own), (*own, *levels))


def verdict(position: Position, verb: str) -> str:
    captured = sum(holder == SOVIET for holder, _ in _city_entries(position))
    level = (BY_CITIES_WHEN_EXHAUSTED if is_exhausted(position) else BY_CITIES)[captured]
    if is_exhausted(position) and captured == len(cities(position)) and not position.is_on(rulings.EXITS_COUNT_ONCE):
        level += len(exited(position, SOVIET, "west")) >= position.scenario.special.section("exits_for_a_level").whole(
            SOVIET
        )
    shifts = [(levels if side == SOVIET else -levels, entry) for side, levels, entry in _modifiers(position) if levels]
    words = level_words(
        level + sum(levels for levels, _ in shifts),
        [position.side_name(SOVIET), position.side_name(NATO)],
        LEVELS,
        verb,
    )
    reasons = [f"the Soviets have {captured} of the 6 cities", *(entry.text for _, entry in shifts)]
    return f"{words}: {'; '.join(reasons)}."


@remembered
def _city_entries(position: Position) -> list[tuple[str, Entry]]:
    return [_judge(position, city) for city in cities(position)]


def _judge(position: Position, city: Objective) -> tuple[str, Entry]:
    holder = city.holder(position) if position.is_on(rulings.PASSING_CAPTURES) else city.occupier(position)
    if position.word(city.key):
        return holder, Entry(f"{city.name}, the players say", "1", case(position), "good", (city.mark,))
    if not city.hexes:
        return NATO, Entry(
            f"{city.name} has not been entered, so correct its ledger if it falls", "1", case(position), "warn"
        )
    if holder != SOVIET:
        return NATO, Entry(f"{city.name} has not been captured", "1", case(position), "good", (city.mark,))
    if is_exhausted(position):
        return SOVIET, Entry(f"{city.name} is captured", "1", case(position), "good", (city.mark,))
    line = _line_home(position, city)
    marks = (city.mark, *[Mark("arrow", line.path, "good" if line.open else "bad")] * (len(line.path) > 1))
    text = f"{city.name} is captured, {'and' if line.open else 'but'} its line of communication {line.text}"
    return SOVIET if line.open else NATO, Entry(text, "1", case(position), "good" if line.open else "warn", marks)


def _line_home(position: Position, city: Objective) -> SupplyLine:
    return max(map(_lines(position).line, city.hexes), key=lambda line: bool(line.open))


@remembered
def _lines(position: Position) -> Supply:
    barred = barred_hexes(position, SOVIET)
    if not position.is_on(rulings.ZONES_CUT_LINES):
        barred = {label: barred[label] for label in enemy_hexes(position, SOVIET)}
    return Supply(position.board, SupplyRule.overland(position.board.grid.edge("east"), barred))


def _modifiers(position: Position) -> Iterator[tuple[str, int, Entry]]:
    """The side that each favours, and by how many levels."""
    rates = position.scenario.special.section("exits_for_a_level")
    as_printed = not is_exhausted(position) and not position.is_on(rulings.NATO_EXITS_EAST)
    for side in rates:
        edge = "west" if side == SOVIET or as_printed else "east"
        count = len(exited(position, side, edge))
        yield _modifier(
            position, side, count, rates.whole(side), f"{position.side_name(side)} unit", f"off the {edge} edge"
        )
    if not is_exhausted(position):
        guns = sum(unit.is_gun for unit in lost(position, [SOVIET]))
        yield _modifier(position, NATO, guns, GUNS_FOR_A_LEVEL, "Soviet gun", "destroyed")


def _modifier(position: Position, side: str, count: int, each: int, noun: str, what: str) -> tuple[str, int, Entry]:
    levels = count // each
    text = f"{counted(count, noun)} {what}, at {each} for a level"
    return side, levels, Entry(text, f"+{counted(levels, 'level')}", case(position), "good" if levels else "info")
