"""The victory conditions of the four scenarios: 21.19, 21.29, 21.39 and 21.49."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from assistant.engine.position import Position, remembered
from assistant.games.yugoslavia.nations import AMERICAN, ITALIAN, SOVIET, YUGOSLAV
from assistant.games.yugoslavia.rulings import ANY_SCORE_BEATS_NONE
from assistant.games.yugoslavia.zagreb import ZAGREB, held
from assistant.plurals import counted
from assistant.rules.common.scoring import leader_words, level_words, lost
from assistant.rules.modern_battles.zones import barred_hexes
from assistant.supply import overland
from assistant.units import Unit
from protocol.prompts import Mark, Tone
from protocol.views import Entry, SideScore

POINTS_CASE = "21.29"
FOR_A_HEX, BONUS = 10, 30
FOR_A_UNIT = {AMERICAN: 5, ITALIAN: 3, YUGOSLAV: 3, SOVIET: 4}
FOR_SOVIET_HEAVY = 6
RESCUED, WIPED_OUT = 4, 9
RATIOS = {"Marginal": Fraction(3, 2), "Substantive": Fraction(2), "Decisive": Fraction(4)}
MARGINAL = 1
STALEMATE = 50
SPOILING = Entry(f"Wins unless an invader has over {STALEMATE} points and twice the other's", case="21.39")


@dataclass(frozen=True)
class Item:
    """A line of one side's score."""

    text: str
    points: int
    case: str
    tone: Tone
    marks: tuple[Mark, ...] = ()
    unchecked: bool = False
    """Its points count for now, but turn on roads that nobody has entered."""

    @property
    def entry(self) -> Entry:
        return Entry(self.text, f"{self.points}{'?' * self.unchecked}", self.case, self.tone, self.marks)


def side_scores(position: Position) -> Iterator[SideScore]:
    for side in position.all_sides:
        items = _items(position, side)
        is_known = position.board.place(ZAGREB) is not None and not any(item.unchecked for item in items)
        entries = (SPOILING,) if side in _spoilers(position) else tuple(item.entry for item in items)
        yield SideScore(side, position.side_name(side), _points(position, side) if is_known else None, entries)


def verdict(position: Position, verb: str) -> str | None:
    if position.board.place(ZAGREB) is None:
        return None
    rivals = [side for side in position.all_sides if side not in _spoilers(position)]
    points = {position.side_name(side): _points(position, side) for side in rivals}
    unchecked = any(item.unchecked for side in rivals for item in _items(position, side))
    proviso = ", if the unchecked roads are open" * unchecked
    if not _counts_losses(position):
        return f"{leader_words(points, verb)} hexes of Zagreb{proviso}."
    return _by_ratio(position, points, verb, proviso)


def _by_ratio(position: Position, points: dict[str, int], verb: str, proviso: str) -> str:
    """21.29, 21.39"""
    level, most = _level(position, *points.values()), max(points.values())
    tally = f"at {most} to {min(points.values())} points{proviso}"
    words = f"{level_words(level, list(points), list(RATIOS), verb)}, {tally}."
    if not _spoilers(position) or (abs(level) > MARGINAL and most > STALEMATE):
        return words
    spoiler = f"The {position.side_name(_spoilers(position)[0])} side {verb}"
    if abs(level) == MARGINAL:
        return f"{words} {spoiler} too."
    why = f"neither invader has over {STALEMATE} points" if level else "the invaders draw"
    return f"{spoiler}: {why}, {tally}."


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
    return sum(item.points for item in _items(position, side)) + position.adjustment(side)


@remembered
def _items(position: Position, side: str) -> tuple[Item, ...]:
    if side in _spoilers(position):
        return ()
    if not _counts_losses(position):
        return tuple(_hexes(position, side, 1))
    bonuses = [_bonus(position, side)] if position.scenario.special.flag("relief", False) else []
    return *_hexes(position, side, FOR_A_HEX), *_kills(position, side), *bonuses


def _hexes(position: Position, side: str, each: int) -> Iterator[Item]:
    for label, line in held(position, side).items():
        spot = Mark("hexes", (label,))
        if line.open is None:
            yield Item(f"Zagreb {label}: its road home is unchecked", each, "21.19", "warn", (spot,), unchecked=True)
        else:
            marks = (spot, Mark("arrow", line.path)) if line.path else (spot,)
            yield Item(f"Zagreb {label} {line.text}", each * line.open, "21.19", "good" if line.open else "bad", marks)


def _kills(position: Position, side: str) -> Iterator[Item]:
    dead = [unit for unit in lost(position, position.scenario.special.texts("losses_count")) if unit.side != side]
    kinds = Counter((position.game.nations[unit.nation].name, unit.face.type, _worth(unit)) for unit in dead)
    for (nation, kind, each), count in sorted(kinds.items()):
        yield Item(f"Eliminated {count} {nation} {kind}, at {each} each", count * each, POINTS_CASE, "good")


def _worth(unit: Unit) -> int:
    is_heavy = unit.nation == SOVIET and unit.face.type in ("armor", "artillery")
    return FOR_SOVIET_HEAVY if is_heavy else FOR_A_UNIT[unit.nation]


def _bonus(position: Position, side: str) -> Item:
    if side == position.scenario.side_of(SOVIET).id:
        count, wanted, text = len(lost(position, [YUGOSLAV])), WIPED_OUT, "eliminated"
    else:
        count, wanted, text = len(_relieved(position, side)), RESCUED, "with a clear line to the west edge"
    text = f"{counted(count, 'Yugoslav unit')} {text}, of the {wanted} that earn {BONUS}"
    return Item(text, BONUS * (count >= wanted), POINTS_CASE, "good" if count >= wanted else "info")


def _relieved(position: Position, side: str) -> list[Unit]:
    board = position.board
    lines = overland(board, board.grid.edge("west")).supply(barred_hexes(position, side))
    return [unit for unit in position.friends(side) if unit.nation == YUGOSLAV and lines.line(unit.location).open]
