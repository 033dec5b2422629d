"""15.0 Victory Conditions."""

from collections.abc import Iterator, Mapping

from assistant.engine.position import Position
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.hooks.sequence import Holding
from assistant.rules.common.scoring import level_words
from protocol.prompts import Mark
from protocol.views import Entry, SideScore

LEVELS = ("tactical", "operational", "strategic")
POINTS_A_LEVEL = 10


def side_scores(position: Position) -> Iterator[SideScore]:
    """The points received so far, and those that the end of the game would add as things stand."""
    for side in position.all_sides:
        holdings = list(hooks(position).holdings(position, side))
        known = [holding.points for holding in holdings if holding.points is not None]
        points = position.adjustment(side) + sum(known) if len(known) == len(holdings) else None
        yield SideScore(side, position.side_name(side), points, tuple(_entry(position, each) for each in holdings))


def verdict(position: Position, verb: str) -> str | None:
    points = {score.name: score.points for score in side_scores(position) if score.points is not None}
    return by_points(points, verb) if len(points) == len(position.all_sides) else None


def by_points(points: Mapping[str, int], verb: str) -> str:
    first, second = points.values()
    level = abs(first - second) // POINTS_A_LEVEL * (1 if first > second else -1)
    words = level_words(level, list(points), LEVELS, verb)
    return f"{words}, at {max(first, second)} to {min(first, second)} points (15.2)."


def _entry(position: Position, holding: Holding) -> Entry:
    text = (
        holding.text
        if position.state.verdict
        else f"At the end, as it stands: {holding.text[0].lower()}{holding.text[1:]}"
    )
    marks = (Mark("hexes", holding.hexes, "good"),) if holding.hexes else ()
    return Entry(text, "?" if holding.points is None else f"{holding.points:+}", holding.case, marks=marks)
