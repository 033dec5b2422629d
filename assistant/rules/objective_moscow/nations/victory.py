"""18.4 Victory Points."""

from collections.abc import Iterable

from assistant.engine.position import Position
from protocol.prompts import Mark
from protocol.views import SideScore


def side_scores(position: Position) -> Iterable[SideScore]:
    return [SideScore(side, position.side_name(side), None) for side in position.all_sides]


def verdict(position: Position, verb: str) -> str | None:
    return None


def objectives(position: Position) -> Iterable[Mark]:
    return ()
