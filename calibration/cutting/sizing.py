"""How large the counters in a level picture are."""

import cv2
import numpy as np

from assistant.progress import report
from calibration.arrays import Array, lengths, sampled
from calibration.cutting.squares import QUIET, Squares
from calibration.cutting.views import View
from calibration.pictures import Picture

SIDE = 32
SMALLEST = 22  # pixels
FEWEST_ACROSS, MOST_ACROSS = 4, 48  # counters that would fit the length of the picture
STEP, FINE_STEP = 1.08, 1.03
AREA_WEIGHT = 1.4
"""Above 1, so that counters beat their own symbols, and below 2, so that they beat the blocks that they lie in."""
GROUND = 40  # the levels within which two colours are the same
COMMON = 0.2
REPEATS = 0.15  # the least correlation of the print with itself, one counter along


def rough_side(view: View) -> float:
    """In pixels, to a few in a hundred."""
    height, width = view.picture.shape[:2]
    least = max(SMALLEST, max(height, width) / MOST_ACROSS)
    most = min(height, width, max(height, width) / FEWEST_ACROSS)
    sides = least * STEP ** np.arange(max(1, np.log(most / least) / np.log(STEP)))
    report("Measuring the counters", 0.1)
    side = sides[np.argmax(_merits(view, sides, (0,)) * sides**AREA_WEIGHT)]
    report("Measuring the counters", 0.3)
    sides = side * FINE_STEP ** np.arange(-10, 5)  # the same counters are found at all of these, so area is no merit
    return float(sides[np.argmax(_merits(view, sides, (0, -6, 6)))])


def _merits(view: View, sides: Array, turns: tuple[int, ...]) -> Array:
    """How many good squares there are of each side."""
    largest, merits = view.scaled(SIDE / sides[0], SIDE / sides[0]), []
    for side in sides:
        sized = largest.scaled(sides[0] / side, sides[0] / side, SIDE // 4).picture
        merits.append(_merit(np.max([_scores(sized, turn) for turn in turns], axis=0)))
    return np.array(merits)


def _scores(picture: Picture, turn: int) -> Array:
    turned = View(picture, np.eye(3)).turned(turn)
    squares = Squares(turned.picture, SIDE)
    scores = np.maximum(squares.scores - QUIET / 2, 0) * squares.whole
    return cv2.warpPerspective(scores, turned.matrix, picture.shape[1::-1], flags=cv2.WARP_INVERSE_MAP)


def pitches(squares: Squares) -> tuple[float, float] | None:
    """The distances across and down at which the print repeats, if they are near the squares' side."""
    found = [_pitch(ink, squares.side) for ink in (squares.ink, squares.ink.T)]
    least = max(REPEATS, 0.6 * max(alike for alike, _ in found))
    plain = [pitch for alike, pitch in found if alike > least]
    if len(plain) == 2 and abs(plain[0] / plain[1] - 1) < 0.06:
        return plain[0], plain[1]
    return (min(plain), min(plain)) if plain else None


def colour_shares(picture: Picture, corners: Array, growths: Array) -> Array:
    """For squares grown by each factor, how much of a typical one's outline has a colour that is common inside it."""
    shares = []
    for square in corners:
        middle, along = square.mean(axis=0), np.linspace(0.1, 0.9, 12)[:, None, None]
        outline = (square * along + np.roll(square, 1, axis=0) * (1 - along)).reshape(-1, 2) - middle
        inside = sampled(picture, middle + 0.5 + np.linspace(0.3, 1, 8)[:, None, None] * outline, 1)
        rings = sampled(picture, middle + 0.5 + growths[:, None, None] * outline, 1)
        apart = lengths(rings[:, :, None].astype(np.float32) - inside.reshape(-1, 3)[::5])
        shares.append(np.mean(np.mean(apart < GROUND, axis=2) > COMMON, axis=1))
    return np.asarray(np.median(shares, axis=0))


def _merit(scores: Array) -> float:
    scores, reach = cv2.GaussianBlur(scores, (3, 3), 0), round(SIDE * 0.7) * 2 + 1
    peaks = (scores > 0.05) & (scores == cv2.dilate(scores, np.ones((reach, reach))))
    count = cv2.connectedComponents(cv2.dilate(peaks.view(np.uint8), np.ones((9, 9))))[0] - 1  # a flat peak counts once
    return float(count * np.mean(scores[peaks] ** 1.5)) if count else 0.0


def _pitch(ink: Array, side: int) -> tuple[float, float]:
    """How plainly the print repeats on the way across, and at what distance."""
    detail = ink - cv2.blur(ink, (side, side))
    lags = np.arange(round(side * 0.88), round(side * 1.25))
    alike = np.array([np.mean(detail[:, lag:] * detail[:, :-lag]) for lag in lags]) / (detail.var() + 1e-9)
    best = int(alike.argmax())
    if best in (0, len(lags) - 1):
        return 0, side
    before, at, after = alike[best - 1 : best + 2]
    return float(at), float(lags[best] + (after - before) / (2 * (2 * at - before - after)))
