"""20.4 Where the US and Chinese sides stand against the levels of a check turn."""

from assistant.engine.position import Position
from assistant.facts import Need, figure_key
from assistant.needs import figure_need
from assistant.rules.common.sequence import OUT_OF_PLAY
from assistant.rules.objective_moscow.alliances import CHINESE, SOVIET, US
from assistant.rules.objective_moscow.nations.victory import Lead, tally
from assistant.switches import Option, Ruling

TWO_PLAYERS = Option(
    "two-players",
    "20.2",
    on="One player takes the US and Chinese sides, and wins only if both do.",
    off="The US and Chinese sides each have a player, and each wins or loses alone.",
)
LOST_ALLY_FIRST = Ruling(
    "lost-ally-first",
    "20.4",
    on="A side whose ally sues for peace loses its 100 points before its own Victory Level is checked.",
    off="A side that has reached its Victory Level wins, even if its ally sues for peace at the same check.",
)
ALLIES = (CHINESE, US)
LEVELS: dict[int, dict[str, tuple[int | str, int | str]]] = {
    5: {US: (216, 0), CHINESE: (24, 0)},
    10: {US: (287, 79), CHINESE: (96, 6)},
    15: {US: (366, 158), CHINESE: (168, 78)},
    20: {US: (455, 237), CHINESE: (221, 150)},
    26: {US: (522, 293), CHINESE: ("chinese-victory-level-26", "chinese-sue-level-26")},
}
"""The Victory and Sue levels. A word names a figure that only the owner's rulebook has."""
LOST_ALLY = 100
REACHED = "victory-level/"
"""With a side, the turn on which it reached its Victory Level."""
WINS_ON_POINTS, SUES, PLAYS_ON = "wins", "sues", "plays-on"


def ally_of(side: str) -> str:
    return US if side == CHINESE else CHINESE


def has_sued(position: Position, side: str) -> bool:
    return bool(position.count(OUT_OF_PLAY + side))


def has_reached(position: Position, side: str) -> bool:
    return bool(position.count(REACHED + side))


def is_over(position: Position) -> bool:
    reached, sued = [has_reached(position, side) for side in ALLIES], [has_sued(position, side) for side in ALLIES]
    return all(reached) or any(sued) if position.is_on(TWO_PLAYERS) else any(reached) or all(sued)


def next_check(position: Position) -> int:
    return min(turn for turn in LEVELS if turn >= min(position.state.turn, max(LEVELS)))


def penalty(position: Position, side: str) -> int:
    return LOST_ALLY * has_sued(position, ally_of(side))


def level(position: Position, side: str, less: int = 0) -> Lead:
    """An adjustment names one side only, so a Soviet one is set against the US."""
    adjustments = position.adjustment(side) - position.adjustment(SOVIET) * (side == US)
    return Lead.of(tally(position, side), tally(position, SOVIET, side), adjustments - penalty(position, side) - less)


def thresholds(position: Position, side: str, turn: int) -> list[int | None]:
    figures = (
        each if isinstance(each, int) else position.setting.value(figure_key(each)) for each in LEVELS[turn][side]
    )
    return [figure if isinstance(figure, int) else None for figure in figures]


def lost_figures(position: Position, turn: int) -> list[Need]:
    """Those that would settle something. They would not if the level itself is unknown."""
    return [
        figure_need(position.game, str(name))
        for side in _contending(position)
        for name, figure in zip(LEVELS[turn][side], thresholds(position, side, turn), strict=True)
        if figure is None and level(position, side).exactly is not None
    ]


def fates(position: Position, turn: int) -> dict[str, str | None]:
    """For each side that is still to be judged, or None if that cannot be told.

    One that sues costs its ally 100 points at once, before the ally is judged.
    """
    alone = {side: _fate(position, side, turn) for side in _contending(position)}
    judged = {}
    for side, fate in alone.items():
        ally, weakened = alone.get(ally_of(side), PLAYS_ON), _fate(position, side, turn, LOST_ALLY)
        if fate in (WINS_ON_POINTS, None) and not position.is_on(LOST_ALLY_FIRST):
            judged[side] = fate
        else:
            judged[side] = weakened if ally == SUES or weakened == fate else fate if ally else None
    return judged


def _contending(position: Position) -> list[str]:
    return [side for side in ALLIES if not (has_sued(position, side) or has_reached(position, side))]


def _fate(position: Position, side: str, turn: int, less: int = 0) -> str | None:
    lead, (win, sue) = level(position, side, less), thresholds(position, side, turn)
    wins, holds_out = None if win is None else lead.reaches(win), None if sue is None else lead.reaches(sue + 1)
    if wins or holds_out is False:
        return WINS_ON_POINTS if wins else SUES
    return PLAYS_ON if wins is False and holds_out else None
