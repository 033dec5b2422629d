"""From a square that is about right to a counter's own four corners."""

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d

from calibration.arrays import Array, Mask
from calibration.cutting.squares import Squares
from calibration.cutting.views import UNIT_SQUARE
from calibration.pictures import Picture

REACH = 0.11  # in sides: how far a side may move
TWISTS = (0, -1, 1, -2, 2, -3, 3)  # degrees
BLEED = 0.3  # in sides: the most colour that is printed beyond the two ends of a run, together
SHORT = 3  # counters in a run
LINE = 0.6  # the share of a side that must show for it to count as marked


def centred(squares: Squares, centres: Array) -> tuple[Array, Mask]:
    """A run of counters lies in the middle of its colour, which may be printed past the cut.

    The mask says which centres that settles, across and down: their nearest edges are not their own.
    """
    moved, settled, side = centres.astype(float), np.zeros(centres.shape, bool), squares.side
    for axis, edges in enumerate((squares.edges[0], squares.edges[1].T)):
        along, across = centres[:, axis], centres[:, 1 - axis]
        for run in _runs(along, across, side):
            if found := _middle(edges[round(float(across[run].mean()))], along[run], side):
                middle, settled[run, axis] = found
                moved[run, axis] = middle + (np.arange(len(run)) - (len(run) - 1) / 2) * _pitch(along[run], side)
    for axis in (0, 1):
        for run in _runs(centres[:, 1 - axis], centres[:, axis], side):
            if (known := settled[run, axis]).mean() > 0.25:  # the rest of a row follows, since one cut parts them all
                along = centres[run, 1 - axis]
                moved[run, axis] = np.interp(along, along[known], moved[run, axis][known])
                settled[run, axis] = True
    return moved, settled


def trimmed(picture: Picture, centre: Array, side: int, turn: float, settled: Mask) -> Array:
    """Each side moves to an edge nearby, if there is one that keeps the square about its size."""
    twists = TWISTS[:1] if settled.any() else TWISTS
    fits = [_fit(picture, centre, side, turn + twist) for twist in twists]
    corners = max(zip(fits, twists, strict=True), key=lambda pair: pair[0][0] - 0.02 * abs(pair[1]))[0][1]
    return np.where(settled & (not turn), centre + UNIT_SQUARE * side, corners)


def _middle(profile: Array, along: Array, side: int) -> tuple[float, bool] | None:
    """Of a run's colour, and whether it bleeds. None if its ends do not show, or lines show each counter's place."""
    first, last, spare = along[0] - side // 2, along[-1] + side // 2, round(BLEED * side)
    marked = np.flatnonzero(profile > LINE)
    starts, ends = (
        marked[(marked > first - spare) & (marked < first + 3)],
        marked[(marked < last + spare) & (marked > last - 3)],
    )
    if len(along) < 2 or not len(starts) or not len(ends):
        return None
    steps, bleed = np.diff(along) / side, (ends.mean() - starts.mean()) / side - len(along)
    is_lined = np.median(np.maximum(*(profile[along[:-1] + side // 2 + by] for by in (0, 1)))) > LINE
    # What seems a line may be a band of print. In a long run, though, what seems bleed may be an error in the side.
    bleeds = len(along) <= SHORT and bleed > 0.1 and steps.mean() < 1.06
    return (float(starts.mean() + ends.mean()) / 2, bool(bleeds)) if bleeds or not is_lined else None


def _pitch(along: Array, side: int) -> float:
    return side if len(along) <= 2 * SHORT else float(np.polyfit(np.arange(len(along)), along, 1)[0])


def _runs(along: Array, across: Array, side: int) -> list[list[int]]:
    runs: list[list[int]] = []
    for index in np.argsort(along).tolist():
        for run in runs:
            if abs(across[index] - across[run[-1]]) < side / 4 and along[index] - along[run[-1]] < side * (1 + BLEED):
                run.append(index)
                break
        else:
            runs.append([index])
    return runs


def _fit(picture: Picture, centre: Array, side: int, turn: float) -> tuple[float, Array]:
    """How well the sides show at this turn, and the corners. The patch has two pixels to each of the picture's."""
    cosine, sine, half = np.cos(np.radians(turn)), np.sin(np.radians(turn)), round(side * (1 + 2 * REACH)) + 4
    axes = np.array([[cosine, -sine], [sine, cosine]]) / 2
    matrix, size = np.column_stack([axes, centre - axes @ [half, half]]), 2 * half + 1
    patch = cv2.warpAffine(picture, matrix, (size, size), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    inner = slice(half - side + 6, half + side - 5)
    (one, left, right), (other, top, bottom) = (
        _two_sides(strip, side) for strip in (patch[inner], patch[:, inner].transpose(1, 0, 2))
    )
    return one + other, centre + np.where(UNIT_SQUARE < 0, [left, top], [right, bottom]) @ axes.T


def _two_sides(strip: Array, side: int) -> tuple[float, float, float]:
    """Of the upright sides in a strip: how well they show, and how far each is from its middle."""
    means = np.stack([part.mean(axis=0, dtype=np.float32) for part in np.array_split(strip, 6)])
    slopes = np.sort(np.abs(np.gradient(means, axis=1)).max(axis=2), axis=0)[:3].mean(axis=0)  # print is never as long
    profile = np.log1p(gaussian_filter1d(slopes, 1.5) / 2)  # the blur joins the two edges of a printed line
    moves = np.arange(-round(2 * side * REACH), round(2 * side * REACH) + 1)
    middle, (first, second) = len(profile) // 2, np.meshgrid(moves / (2 * side), moves / (2 * side), indexing="ij")
    merits = profile[middle - side + moves, None] + profile[middle + side + moves]
    merits -= 200 * (first - second) ** 2 + 100 * (first + second) ** 2
    one, other = np.unravel_index(merits.argmax(), merits.shape)
    return float(merits.max()), float(moves[one] - side), float(moves[other] + side)
