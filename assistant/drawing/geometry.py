"""Points and curves, as far as drawing needs them."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

from protocol.drawing import Point

Points = tuple[Point, ...]
Node = TypeVar("Node", bound=Hashable)


def tidy(points: Iterable[Point]) -> Points:
    """A thousandth of a hex is finer than any screen or printer, and keeps a drawing short on the wire."""
    # Several times quicker than round(x, 3), which goes by way of decimal digits.
    return tuple([(round(x * 1000) / 1000, round(y * 1000) / 1000) for x, y in points])


def placed(points: Iterable[Point], at: Point, scale: float = 1.0, turn: float = 0.0) -> Points:
    """Points given around (0, 0), scaled, turned clockwise by `turn` radians, and moved to `at`."""
    cos, sin = scale * math.cos(turn), scale * math.sin(turn)
    return tidy((at[0] + x * cos - y * sin, at[1] + x * sin + y * cos) for x, y in points)


def between(one: Point, other: Point, share: float = 0.5) -> Point:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


def heading(one: Point, other: Point) -> float:
    return math.atan2(other[1] - one[1], other[0] - one[0])


def towards(start: Point, angle: float, distance: float) -> Point:
    return start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle)


def rectangle(left: float, top: float, right: float, bottom: float) -> Points:
    return tidy([(left, top), (right, top), (right, bottom), (left, bottom)])


def ring(centre: Point, radius: float, corners: int = 12) -> Points:
    return tidy(towards(centre, math.tau * corner / corners, radius) for corner in range(corners))


def arc(centre: Point, radius: float, start: float, end: float, pieces: int = 8) -> Points:
    """Angles are in degrees, clockwise from east."""
    angles = (math.radians(start + (end - start) * piece / pieces) for piece in range(pieces + 1))
    return tidy(towards(centre, angle, radius) for angle in angles)


def smoothed(points: Sequence[Point], rounds: int = 3) -> Points:
    """Chaikin's corner cutting. The curve keeps its ends and passes through the middle of every inner piece."""
    curve = list(points)
    for _ in range(rounds if len(curve) > 2 else 0):
        cuts = [between(one, other, share) for one, other in pairwise(curve) for share in (0.25, 0.75)]
        curve = [curve[0], *cuts[1:-1], curve[-1]]
    return tidy(curve)


def wobbled(point: Point, amount: float, salt: int = 0) -> Point:
    """A point moved by up to `amount` each way, and always alike, so that a map never changes between drawings."""
    x, y = point
    return x + amount * math.sin(x * 12.9 + y * 78.2 + salt), y + amount * math.sin(x * 39.3 + y * 11.1 + 2 * salt)


def smoothed_loop(points: Sequence[Point], rounds: int = 2) -> Points:
    """Like `smoothed`, for a closed curve. Its last point repeats its first."""
    curve = list(points)
    for _ in range(rounds):
        curve = [between(one, other, share) for one, other in pairwise([*curve, curve[0]]) for share in (0.25, 0.75)]
    return tidy([*curve, curve[0]])


def dashes(curve: Points, on: int, off: int) -> list[Points]:
    """Runs of `on` pieces of a curve, with `off` pieces left out between them."""
    return [curve[start : start + on + 1] for start in range(0, len(curve) - 1, on + off)]


def chains(links: Iterable[tuple[Node, Node]]) -> list[list[Node]]:
    """Links joined end to end. A chain stops at a fork or a loose end, or where it closes on itself."""
    onward: dict[Node, list[Node]] = defaultdict(list)
    for one, other in links:
        onward[one].append(other)
        onward[other].append(one)
    stops = {node for node, others in onward.items() if len(others) != 2}
    found = []
    for start in sorted(onward, key=lambda node: node not in stops):
        while onward[start]:
            chain = [start]
            while onward[chain[-1]] and (len(chain) == 1 or chain[-1] not in stops):
                chain.append(onward[chain[-1]].pop(0))
                onward[chain[-1]].remove(chain[-2])
            found.append(chain)
    return found
