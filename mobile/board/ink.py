"""The strokes that the host has yet to answer, and the keyboard's pen. They are as wide at any zoom."""

from collections.abc import Iterable, Sequence

from kivy.graphics import Color, InstructionGroup, Line
from kivy.metrics import dp

from mobile import theme
from protocol.drawing import Point

RING, ARM = 11, 20
"""The size of the sight round a single point, in dp."""


def inked(strokes: Iterable[Sequence[Point]], colour: str) -> InstructionGroup:
    """The points are the screen's. Two edges make it stand out on any photo, whatever its own colour."""
    group, strokes = InstructionGroup(), list(strokes)
    for ink, width in ((theme.MAP_PAPER, 3.6), (theme.MAP_INK, 2.8), (colour[:7], 1.8)):
        group.add(Color(*theme.rgba(ink)))
        for points in strokes:
            for line in _sight(*points[0], dp(width - 0.7)) if len(points) == 1 else _trail(points, dp(width)):
                group.add(line)
    return group


def _trail(points: Sequence[Point], width: float) -> list[Line]:
    return [Line(points=[number for point in points for number in point], width=width, joint_precision=3)]


def _sight(x: float, y: float, width: float) -> list[Line]:
    """It leaves the point itself in view."""
    arms = [
        Line(points=(x + dx * dp(RING), y + dy * dp(RING), x + dx * dp(ARM), y + dy * dp(ARM)), width=width)
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))
    ]
    return [Line(circle=(x, y, dp(RING)), width=width), *arms]
