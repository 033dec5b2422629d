"""Where each counter lies in a picture."""

import heapq
from dataclasses import dataclass, replace
from itertools import compress

import cv2
import numpy as np

from assistant.progress import report
from calibration.arrays import Array, transformed
from calibration.cutting.levelling import levelling
from calibration.cutting.sizing import colour_shares, pitches, rough_side
from calibration.cutting.squares import QUIET, Squares
from calibration.cutting.strays import counters_among, neighbours
from calibration.cutting.trimming import centred, trimmed
from calibration.cutting.views import View
from calibration.pictures import Picture, as_picture

SIDE = 48
TURNS = (0, -5, 5, -10, 10, -15, 15)  # degrees
TURNING = 0.06  # what a square must gain by being askew
ABUTTING = 0.2  # and what it gains by lying against one that is taken
SLACK = 2  # pixels
LEAST_SCORE = QUIET / 2
CLEAR = 0.8  # in sides: how far apart two centres must be
WELL_OUTLINED = 0.6
MOSTLY, COLOURED = 0.7, 0.55
GROWTHS = np.arange(1.02, 1.25, 0.02)


@dataclass(frozen=True, eq=False)
class Found:
    corners: Array
    """Of each counter, in the picture's pixels, in reading order."""
    places: Array
    """The centre of each as seen from above, measured in counters."""


@dataclass(frozen=True, order=True)
class _Square:
    rank: float
    x: int
    y: int
    turn: int = 0
    outlined: float = 0
    score: float = 0


def find_counters(picture: Picture) -> Found:
    report("Levelling the picture", 0)
    level = View(_brightened(picture), np.eye(3)).through(levelling(picture))
    side = rough_side(level)
    report("Finding the counters", 0.5)
    view = level.scaled(SIDE / side, SIDE / side, SIDE // 2)
    corners, outlined = _corners(view, TURNS[:3])
    across, down = _exact_sides(view, corners, outlined)
    report("Finding the counters", 0.75)
    view = level.scaled(SIDE**2 / side / across, SIDE**2 / side / down, SIDE // 2)
    corners = _corners(view, TURNS[:1] if _abut(corners.mean(axis=1)) else TURNS)[0]
    corners = corners[_reading_order(corners.mean(axis=1) / SIDE)]
    return Found(view.back(corners), corners.mean(axis=1) / SIDE)


def _brightened(picture: Picture) -> Picture:
    return as_picture(cv2.convertScaleAbs(picture, alpha=240 / max(60, float(np.percentile(picture[::8, ::8], 99.5)))))


def _exact_sides(view: View, corners: Array, outlined: Array) -> tuple[float, float]:
    """From the counters' outlines where they have them, or else from how their print repeats."""
    if not len(corners):
        return SIDE, SIDE
    repeat = pitches(Squares(view.picture, SIDE))
    if repeat and np.median(outlined) < WELL_OUTLINED:
        return repeat
    across, down = np.median(np.linalg.norm(corners[:, [1, 3]] - corners[:, :1], axis=2), axis=0)
    # Bold print has outlines of its own. If a counter's colour goes on beyond them, so does the counter.
    side = max(across, down)
    coloured = colour_shares(view.picture, corners, GROWTHS) > COLOURED
    if repeat and (coloured[GROWTHS * side < min(repeat) - 2 * SLACK].all() or max(repeat) < 1.05 * side):
        return repeat
    if coloured[1] and not coloured.all():
        return (side * GROWTHS[1 + coloured[1:].argmin()],) * 2
    return across, down


def _corners(view: View, turns: tuple[int, ...]) -> tuple[Array, Array]:
    """In the view's pixels, and how much of each outline shows."""
    upright = Squares(view.picture, SIDE)
    peaks = [square for turn in turns for square in _peaks(view, upright, turn)]
    taken = _counters(upright, peaks)
    if not taken:
        return np.zeros((0, 4, 2)), np.zeros(0)
    placed = zip(*centred(upright, _centres(taken)), taken, strict=True)
    corners = [trimmed(view.picture, centre, SIDE, square.turn, settled) for centre, settled, square in placed]
    return np.array(corners), np.array([square.outlined for square in taken])


def _peaks(view: View, upright: Squares, turn: int) -> list[_Square]:
    turned = replace(view, matrix=np.eye(3)).turned(turn)
    squares = Squares(turned.picture, SIDE) if turn else upright
    scores = cv2.GaussianBlur(squares.scores, (5, 5), 0)
    wanted = (scores > LEAST_SCORE) & (scores == cv2.dilate(scores, np.ones((9, 9))))
    ys, xs = np.nonzero(wanted & (squares.outlined > (WELL_OUTLINED - 0.1 if turn else 0.2)))
    centres = np.rint(transformed(np.linalg.inv(turned.matrix), np.column_stack([xs, ys]).astype(float)))
    ranks = TURNING * bool(turn) - scores[ys, xs]
    listed = zip(ranks.tolist(), centres.astype(int).tolist(), squares.outlined[ys, xs].tolist(), strict=True)
    return [_Square(rank, x, y, turn, outlined, TURNING * bool(turn) - rank) for rank, (x, y), outlined in listed]


def _taken(upright: Squares, waiting: list[_Square], abutting: float) -> list[_Square]:
    """The best first, so a block with no lines in it is filled from a corner, where its edges show."""
    height, width = upright.scores.shape
    free, reach, taken = np.ones((height, width), bool), round(CLEAR * SIDE), []
    offsets = np.arange(-SLACK, SLACK + 1)
    straying = 0.015 * (offsets[:, None] ** 2 + offsets**2)
    heapq.heapify(waiting)
    while waiting:
        square = heapq.heappop(waiting)
        x, y = square.x, square.y
        if not (0 <= x < width and 0 <= y < height and free[y, x]):
            continue
        taken.append(square)
        free[max(0, y - reach) : y + reach, max(0, x - reach) : x + reach] = False
        for next_x, next_y in (
            () if square.turn or not abutting else ((x - SIDE, y), (x + SIDE, y), (x, y - SIDE), (x, y + SIDE))
        ):
            if SLACK <= next_x < width - SLACK and SLACK <= next_y < height - SLACK:
                near = upright.scores[np.ix_(next_y + offsets, next_x + offsets)] - straying
                down, across = np.unravel_index(near.argmax(), near.shape)
                at = int(next_x + offsets[across]), int(next_y + offsets[down])
                if near.max() > LEAST_SCORE / 4:
                    heapq.heappush(
                        waiting, _Square(-near.max() - abutting, *at, 0, upright.outlined[at[::-1]], near.max())
                    )
    return taken


def _counters(upright: Squares, peaks: list[_Square]) -> list[_Square]:
    taken = _without_strays(upright, _taken(upright, list(peaks), ABUTTING))
    if taken and not _abut(_centres(taken)):
        return _without_strays(upright, _taken(upright, list(peaks), 0))  # loose counters, which abut only by chance
    return taken


def _without_strays(upright: Squares, taken: list[_Square]) -> list[_Square]:
    if not taken:
        return []
    scores, outlined = np.array([(square.score, square.outlined) for square in taken]).T
    return list(compress(taken, counters_among(upright, _centres(taken), scores, outlined)))


def _abut(centres: Array) -> bool:
    """As they do on a sheet, where none is askew."""
    return len(centres) > 1 and bool(neighbours(centres, SIDE).any(axis=(1, 2)).mean() > MOSTLY)


def _centres(squares: list[_Square]) -> Array:
    return np.array([(square.x, square.y) for square in squares])


def _reading_order(places: Array) -> Array:
    downwards = np.argsort(places[:, 1])
    rows = np.cumsum(np.diff(places[downwards, 1], prepend=-np.inf) > 0.4)
    return np.asarray(downwards[np.lexsort((places[downwards, 0], rows))])
