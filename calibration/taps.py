"""From a few rough taps to a fitted and labelled grid, or to the likely reason why not."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations, islice

import cv2
import numpy as np

from assistant.errors import BadInput
from assistant.hexes import Grid, Hex
from calibration.arrays import Array, Point, lengths
from calibration.lattice import follow_lattice, moved, settle_lattice
from calibration.pictures import Picture
from calibration.quality import poor_quality
from calibration.sheet import Sheet
from calibration.warp import Warp

THINNEST = 0.04  # the width of the taps' spread over its length, below which they are a line
INSIDE = 0.62  # in hexes from the centre: the corners are at 0.58
MOST_TRIPLES = 4  # enough to leave out each of four taps in turn
NO_GRID = "no hex grid fits these taps: check each tap's hex number, and that the hex lines can be seen"


def fit_taps(picture: Picture, grid: Grid, taps: Mapping[Hex, Point]) -> tuple[Sheet, Warp]:
    """The printed lattice is followed from one tap alone, so that the others can check it and be checked by it."""
    _check(picture, grid, taps)
    labels, pixels = list(taps), np.array(list(taps.values()), float)
    refusal = None
    for sheet, guess, start in _guesses(grid, labels, pixels):
        if warp := follow_lattice(picture, sheet, guess, start):
            try:
                return _labelled(picture, sheet, warp, labels, pixels)
            except BadInput as error:
                if refusal:  # two fits from different taps have now found fault with them
                    raise refusal from None
                refusal = error
    raise refusal or BadInput(poor_quality(picture) or NO_GRID)


def is_mirrored(points: Array, pixels: Array) -> bool:
    return bool(np.linalg.det(_affine_fit(points, pixels)) < 0)


def _check(picture: Picture, grid: Grid, taps: Mapping[Hex, Point]) -> None:
    if len(taps) < 3:
        raise BadInput("tap at least three different hexes, near different corners of the map")
    height, width = picture.shape[:2]
    for label, (x, y) in taps.items():
        grid.find(label)
        if not (0 <= x < width and 0 <= y < height):
            raise BadInput(
                f"the tap for {label}, at {x:g},{y:g}, is off the picture, which is {width} x {height} upright"
            )
    if _in_line(np.array(list(taps.values()), float)):
        raise BadInput("the taps lie in one line: add one far to the side of it")
    if _in_line(Sheet(grid).centres_of(list(taps))):
        raise BadInput("the hexes named lie in one line, but their taps do not: check the hex numbers")


def _in_line(points: Array) -> bool:
    length, width = np.linalg.svd(points - points.mean(axis=0), compute_uv=False)
    return bool(width <= THINNEST * length)


def _guesses(grid: Grid, labels: list[Hex], pixels: Array) -> Iterator[tuple[Sheet, Array, Array]]:
    """Homographies, each with a centre at which it is exact: from all the taps, then from three lest one be wrong."""
    everything = tuple(range(len(labels)))
    triples = islice(combinations(everything, 3), MOST_TRIPLES if len(labels) > 3 else 0)
    for chosen in map(list, (everything, *triples)):
        points = Sheet(grid).centres_of(labels)[chosen]
        if _in_line(points) or _in_line(pixels[chosen]):
            continue
        sheet = Sheet(grid, is_mirrored(points, pixels[chosen]))
        points = sheet.centres_of(labels)[chosen]
        guess = cv2.findHomography(points, pixels[chosen])[0] if len(chosen) > 3 else None
        if guess is None or np.linalg.cond(guess) > 1e12:
            guess = _affine_fit(points, pixels[chosen])
        for start in points:
            yield sheet, guess, start


def _affine_fit(points: Array, pixels: Array) -> Array:
    return np.vstack([np.linalg.lstsq(np.column_stack([points, np.ones(len(points))]), pixels)[0].T, [0, 0, 1]])


def _labelled(picture: Picture, sheet: Sheet, warp: Warp, labels: list[Hex], pixels: Array) -> tuple[Sheet, Warp]:
    """Number the lattice in the way that most taps agree with, trying either column parity."""
    tapped = warp.locate(pixels)
    other = replace(sheet.grid, low_columns="odd" if sheet.grid.low_columns == "even" else "even")
    readings = [
        (candidate, _nearest_centre(sheet, point) - named)
        for candidate in (sheet, replace(sheet, grid=other))
        for point, named in zip(tapped, candidate.centres_of(labels), strict=True)
    ]
    misses = [lengths(tapped - shift - candidate.centres_of(labels)) > INSIDE for candidate, shift in readings]
    best = int(np.argmin([miss.sum() for miss in misses]))
    chosen, shift = readings[best]
    if misses[best].any():
        raise BadInput(_mislabelled(chosen, labels, tapped - shift, misses[best]))
    if chosen == sheet and np.allclose(shift, 0):
        return sheet, warp
    if settled := settle_lattice(picture, chosen, moved(warp, shift, chosen.size)):
        return chosen, settled
    raise BadInput(NO_GRID)


def _nearest_centre(sheet: Sheet, point: Array) -> Array:
    return np.asarray(sheet.centres[np.argmin(lengths(sheet.centres - point))])


def _mislabelled(sheet: Sheet, labels: list[Hex], tapped: Array, misses: Array) -> str:
    if 2 * misses.sum() >= len(labels):
        return "the taps do not agree with the printed grid about how far apart they are: check their hex numbers"
    wrong = int(np.argmax(misses))
    distances = lengths(sheet.centres - tapped[wrong])
    place = f"in hex {sheet.labels[int(np.argmin(distances))]}" if distances.min() < INSIDE else "off the map"
    return f"the tap for {labels[wrong]} is {place}, going by the other taps: check its hex number"
