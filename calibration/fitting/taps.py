"""From a few rough taps to a fitted and labelled grid, or to the likely reason why not."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, islice

import cv2
import numpy as np

from assistant.errors import BadInput
from assistant.grid import Grid
from assistant.hexes import Hex
from calibration.arrays import Array, Point, lengths
from calibration.fitting.lattice import follow_lattice, moved, settle_lattice
from calibration.pictures import Picture
from calibration.quality import poor_quality
from calibration.sheet import Sheet
from calibration.warp import Warp

THINNEST = 0.04  # the width of the taps' spread over its length, below which they are a line
INSIDE = 0.62  # in hexes from the centre: the corners are at 0.58
MOST_GUESSES = 8  # enough to start from each of four taps, and then to leave out each in turn
DISAGREE = "the taps do not agree with the printed grid about how far apart they are: check their hex numbers"
NO_GRID = "no hex grid fits these taps: check each tap's hex number, and that the hex lines can be seen"


def fit_taps(picture: Picture, grid: Grid, taps: Mapping[Hex, Point]) -> tuple[Sheet, Warp]:
    """The taps may show that the other lines of hexes are the straight ones, or the low ones."""
    _check(picture, grid, taps)
    try:
        return _fit(picture, grid, taps)
    except BadInput:
        with suppress(BadInput):
            return _fit(picture, replace(grid, straight_rows=not grid.straight_rows), taps)
        raise


def _fit(picture: Picture, grid: Grid, taps: Mapping[Hex, Point]) -> tuple[Sheet, Warp]:
    """The printed lattice is followed from one tap alone, so that the others can check it and be checked by it."""
    labels, pixels = list(taps), np.array(list(taps.values()), float)
    refusal = None
    for sheet, guess, start in islice(_guesses(grid, labels, pixels), MOST_GUESSES):
        if not (warp := follow_lattice(picture, sheet, guess, start)):
            continue
        chosen, shift, misses = _numbering(sheet, warp.locate(pixels), labels)
        if misses.sum() == 1 and len(labels) > 3:
            raise BadInput(_mislabelled(chosen, labels[misses.argmax()], warp.locate(pixels[misses])[0] - shift))
        if misses.any():
            refusal = DISAGREE  # or a wrong tap has sheared the guess, which another guess may show
        elif chosen == sheet and np.allclose(shift, 0):
            return sheet, warp
        elif settled := settle_lattice(picture, chosen, moved(warp, shift, chosen.size)):
            return chosen, settled
    raise BadInput(refusal or poor_quality(picture) or NO_GRID)


def as_seen(grid: Grid, labels: list[Hex], pixels: Array) -> Sheet:
    """The grid, mirrored or not so that it is no mirror image of a picture that has these hexes at these pixels."""
    flipped = np.linalg.det(_affine_fit(Sheet(grid).centres_of(labels), pixels)) < 0
    return Sheet(replace(grid, mirrored=grid.mirrored != bool(flipped)))


def check_on_picture(picture: Picture, taps: Mapping[Hex, Point]) -> None:
    height, width = picture.shape[:2]
    for label, (x, y) in taps.items():
        if not (0 <= x < width and 0 <= y < height):
            raise BadInput(
                f"the tap for {label}, at {x:g},{y:g}, is off the picture, which is {width} x {height} upright"
            )


def _check(picture: Picture, grid: Grid, taps: Mapping[Hex, Point]) -> None:
    if len(taps) < 3:
        raise BadInput("tap at least three different hexes, near different corners of the map")
    for label in taps:
        grid.find(label)
    check_on_picture(picture, taps)
    if _in_line(np.array(list(taps.values()), float)) or _in_line(Sheet(grid).centres_of(list(taps))):
        raise BadInput("the taps, or the hexes that they name, lie in one line: add a tap far to the side of it")


def _in_line(points: Array) -> bool:
    length, width = np.linalg.svd(points - points.mean(axis=0), compute_uv=False)
    return bool(width <= THINNEST * length)


def _guesses(grid: Grid, labels: list[Hex], pixels: Array) -> Iterator[tuple[Sheet, Array, Array]]:
    """Homographies, each with a centre at which it is exact: from all the taps, then from three lest one be wrong."""
    everything = tuple(range(len(labels)))
    triples = combinations(everything, 3) if len(labels) > 3 else ()
    for chosen in map(list, (everything, *triples)):
        points = Sheet(grid).centres_of(labels)[chosen]
        if _in_line(points) or _in_line(pixels[chosen]):
            continue
        sheet = as_seen(grid, [labels[index] for index in chosen], pixels[chosen])
        points = sheet.centres_of(labels)[chosen]
        guess = cv2.findHomography(points, pixels[chosen])[0] if len(chosen) > 3 else None
        if guess is None or np.linalg.cond(guess) > 1e12:
            guess = _affine_fit(points, pixels[chosen])
        for start in points[: 4 if len(chosen) == len(labels) else 1]:
            yield sheet, guess, start


def _affine_fit(points: Array, pixels: Array) -> Array:
    return np.vstack([np.linalg.lstsq(np.column_stack([points, np.ones(len(points))]), pixels)[0].T, [0, 0, 1]])


def _numbering(sheet: Sheet, tapped: Array, labels: list[Hex]) -> tuple[Sheet, Array, Array]:
    """The column parity and the shift of the lattice that most taps agree with, and which taps do not."""
    other = replace(sheet.grid, low_columns="odd" if sheet.grid.low_columns == "even" else "even")
    readings = [
        (candidate, _nearest_centre(sheet, point) - named)
        for candidate in (sheet, replace(sheet, grid=other))
        for point, named in zip(tapped, candidate.centres_of(labels), strict=True)
    ]
    misses = [lengths(tapped - shift - candidate.centres_of(labels)) > INSIDE for candidate, shift in readings]
    best = int(np.argmin([miss.sum() for miss in misses]))
    return *readings[best], misses[best]


def _nearest_centre(sheet: Sheet, point: Array) -> Array:
    return np.asarray(sheet.centres[np.argmin(lengths(sheet.centres - point))])


def _mislabelled(sheet: Sheet, label: Hex, tapped: Array) -> str:
    distances = lengths(sheet.centres - tapped)
    place = f"in hex {sheet.labels[int(np.argmin(distances))]}" if distances.min() < INSIDE else "off the map"
    return f"the tap for {label} is {place}, going by the other taps: check its hex number"
