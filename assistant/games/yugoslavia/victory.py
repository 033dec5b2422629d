"""The victory conditions of the four scenarios: 21.19, 21.29, 21.39 and 21.49."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from assistant.engine.position import Position, remembered
from assistant.games.yugoslavia.nations import AMERICAN, ITALIAN, SOVIET, YUGOSLAV
from assistant.games.yugoslavia.rulings import ANY_SCORE_BEATS_NONE
from assistant.games.yugoslavia.zagreb import ZAGREB, held
from assistant.rules.modern_battles.scoring import counted, leader_words, level_words, lost
from assistant.rules.modern_battles.zones import barred_hexes
from assistant.supply import Supply, SupplyRule
from assistant.units import Unit
from protocol.prompts import Mark, Tone
from protocol.views import Entry, SideScore

POINTS_CASE = "21.29"
FOR_A_HEX, BONUS = 10, 30
FOR_A_UNIT = {AMERICAN: 5, ITALIAN: 3, YUGOSLAV: 3, SOVIET: 4}
FOR_SOVIET_HEAVY = 6
RESCUED, WIPED_OUT = 4, 9
RATIOS = {"Marginal": Fraction(3, 2), "Substantive": Fraction(2), "Decisive": Fraction(4)}
STALEMATE = 50


def side_scores(position: Position) -> Iterator[SideScore]:
    for side in position.all_sides:
        entries = _entries(position, side)
        is_known = position.board.place(ZAGREB) is not None and not any("?" in entry.value for entry in entries)
        yield SideScore(side, position.side_name(side), _points(position, side) if is_known else None, entries)


def verdict(position: Position, verb: str) -> str | None:
    if position.board.place(ZAGREB) is None:
        return None
    spoilers = _spoilers(position)
    points = {position.side_name(side): _points(position, side) for side in position.all_sides if side not in spoilers}
    unchecked = any("?" in entry.value for side in position.all_sides for entry in _entries(position, side))
    proviso = ", if the unchecked roads are open" * unchecked
    if not _counts_losses(position):
        return f"{leader_words(points, verb)} hexes of Zagreb{proviso}."
    level = _level(position, *points.values())
    tally = f"{' to '.join(map(str, sorted(points.values(), reverse=True)))} points{proviso}"
    words = f"{level_words(level, list(points), list(RATIOS), verb)}, at {tally}."
    if not spoilers or (abs(level) > 1 and max(points.values()) > STALEMATE):
        return words
    spoiler = f"The {position.side_name(spoilers[0])} side {verb}"
    return f"{words} {spoiler} too." if abs(level) == 1 else f"{spoiler}: the invaders have only {tally}."


def _spoilers(position: Position) -> tuple[str, ...]:
    """The side that scores nothing, and wins by a stalemate (21.39)."""
    return position.scenario.special.texts("spoilers", ())


def _counts_losses(position: Position) -> bool:
    return bool(position.scenario.special.texts("losses_count", ()))


def _level(position: Position, first: int, second: int) -> int:
    most, least = max(first, second), min(first, second)
    if not position.is_on(ANY_SCORE_BEATS_NONE):
        least = max(least, 1)
    level = sum(most >= least * ratio for ratio in RATIOS.values()) if most else 0
    return level if first > second else -level


def _points(position: Position, side: str) -> int:
    """An unchecked road counts as open."""
    return sum(int(entry.value.rstrip("?") or 0) for entry in _entries(position, side))


@remembered
def _entries(position: Position, side: str) -> tuple[Entry, ...]:
    if side in _spoilers(position):
        return (Entry(f"Wins unless an invader has over {STALEMATE} points and twice the other's", case="21.39"),)
    if not _counts_losses(position):
        return tuple(_hexes(position, side, 1))
    bonuses = _bonuses(position, side) if position.scenario.special.flag("relief", False) else ()
    return *_hexes(position, side, FOR_A_HEX), *_kills(position, side), *bonuses


def _hexes(position: Position, side: str, each: int) -> Iterator[Entry]:
    for label, line in held(position, side).items():
        marks = (Mark("hexes", (label,)), *([Mark("arrow", line.path)] if line.path and line.open is not None else []))
        if line.open is None:
            yield Entry(f"Zagreb {label}: its road home is unchecked", f"{each}?", "21.19", "warn", marks)
        else:
            tone: Tone = "good" if line.open else "bad"
            yield Entry(f"Zagreb {label} {line.text}", str(each * line.open), "21.19", tone, marks)


def _kills(position: Position, side: str) -> Iterator[Entry]:
    dead = [unit for unit in lost(position, position.scenario.special.texts("losses_count")) if unit.side != side]
    kinds = Counter((position.game.nations[unit.nation].name, unit.face.type, _worth(unit)) for unit in dead)
    for (nation, kind, each), count in sorted(kinds.items()):
        yield Entry(f"Eliminated {count} {nation} {kind}, at {each} each", str(count * each), POINTS_CASE, "good")


def _worth(unit: Unit) -> int:
    is_heavy = unit.nation == SOVIET and unit.face.type in ("armor", "artillery")
    return FOR_SOVIET_HEAVY if is_heavy else FOR_A_UNIT[unit.nation]


def _bonuses(position: Position, side: str) -> Iterator[Entry]:
    if side == position.scenario.side_of(SOVIET).id:
        count, wanted, text = len(lost(position, [YUGOSLAV])), WIPED_OUT, "eliminated"
    else:
        count, wanted, text = len(_relieved(position, side)), RESCUED, "with a clear line to the west edge"
    text = f"{counted(count, 'Yugoslav unit')} {text}, of the {wanted} that earn {BONUS}"
    yield Entry(text, str(BONUS * (count >= wanted)), POINTS_CASE, "good" if count >= wanted else "info")


def _relieved(position: Position, side: str) -> list[Unit]:
    board = position.board
    rule = SupplyRule.overland(board.grid.edge("west"), barred_hexes(position, side))
    lines = Supply(board, rule)
    return [unit for unit in position.friends(side) if unit.nation == YUGOSLAV and lines.line(unit.location).open]
