"""9.0 Counting Ground Support Points."""

from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import air_key

UNCOUNTED_AIR = 20
"""The most Ground Support that can be picked while the players keep count themselves."""


def air_left(position: Position, side: str) -> int:
    points = position.count(air_key(side))
    return UNCOUNTED_AIR if points is None else points


def spend_air(play: Play, side: str, points: int) -> None:
    left = play.now.count(air_key(side))
    if points and left is not None:
        play.note(air_key(side), max(left - points, 0))


@dataclass(frozen=True)
class GiveAir(Step, kind="mb.give-air"):
    """A turn's points serve once in each Combat Phase (9.15)."""

    def run(self, play: Play) -> None:
        for side in play.now.all_sides:
            points = hooks(play.now).air_points(play.now, side)
            if points is not None and play.now.count(air_key(side)) is None:
                play.note(air_key(side), points)
        play.done()
