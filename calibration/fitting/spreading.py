"""Follow the printed hexes of a photo as far as they go, with no word of how many there are."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from assistant.errors import BadInput
from assistant.hexes import Cube
from assistant.progress import report
from calibration.arrays import Array, Point, lengths
from calibration.fitting.cells import ORIGIN, Cell, Cells, around, connected
from calibration.fitting.extent import printed_hexes, side_votes
from calibration.fitting.hexlines import SCALE, SIDES, centre_offsets
from calibration.fitting.lattice import (
    FEWEST_HEXES,
    FINE_POOLING,
    FINE_SEARCH,
    GROWTH,
    LEAST_LOCKED,
    LOCKED,
    PATCH,
    POOLING,
    PROMINENT,
    SEARCH,
    STEPS,
    moved,
)
from calibration.fitting.pitch import FIRST_HEX, first_hexes
from calibration.pictures import Picture
from calibration.pyramid import Pyramid
from calibration.quality import poor_quality
from calibration.warp import Flattener, Warp

FIRST_RINGS = 2
BEYOND = 4  # rings of cells round the printed hexes, for the owner to add
FARTHEST = 110  # hexes from the first; a sheet has at most 99 columns
MOST_SEEDS = 4
ANYWHERE = ((0.5, 0.5), (0.35, 0.35), (0.65, 0.65), (0.35, 0.65), (0.65, 0.35))  # as shares of the picture
NO_HEXES = "no hex grid can be found: show the map from above, near enough for its hex lines to be seen"


def find_cells(picture: Picture, taps: Sequence[Point] = ()) -> Cells:
    """The lattice that most taps lie on. With none, that in the middle of the picture."""
    pyramid, best = Pyramid(picture), (0, Cells())
    report("Looking for hexes")
    for seed in _seeds(pyramid, taps):
        if not (cells := _spread(pyramid, seed)):
            continue
        best = max(best, (1 + sum(cells.at(tap) in cells.printed for tap in taps), cells), key=lambda pair: pair[0])
        if best[0] > len(taps) / 2 + 1 or not taps:
            break
    if not best[0]:
        raise BadInput(poor_quality(picture) or NO_HEXES)
    return best[1]


def _seeds(pyramid: Pyramid, taps: Sequence[Point]) -> list[Array]:
    """The clearest first. Halfway to the middle of the taps, a patch is clear of the map's edge."""
    height, width = pyramid.picture.shape[:2]
    middle = np.mean(taps, axis=0) if taps else None
    spots = np.multiply(ANYWHERE, (width, height)) if middle is None else [middle, *(middle + taps[:4]) / 2]
    found = [seed for x, y in spots for seed in first_hexes(pyramid, (x, y))]
    return [homography for _, homography in sorted(found, key=lambda seed: -seed[0])[:MOST_SEEDS]]


@dataclass(frozen=True, eq=False)
class _Frame:
    """A warp of a rectangle of the endless lattice, in which the first hex lies at `origin`."""

    warp: Warp
    origin: Array

    def points(self, cubes: Collection[Cube]) -> Array:
        return np.asarray(np.array(list(cubes))[:, ::-1] @ STEPS + self.origin)

    def holding(self, cubes: Collection[Cube]) -> Self:
        points = self.points(cubes)
        corner = np.floor(points.min(axis=0) - 1.5)
        width, height = np.ceil(points.max(axis=0) + 1.5 - corner).astype(int).tolist()
        return type(self)(moved(self.warp, corner, (width, height)), self.origin - corner)

    def shown(self, cubes: Collection[Cube], picture: Picture) -> list[Cube]:
        ordered = sorted(cube for cube in cubes if cube.distance(ORIGIN) < FARTHEST)
        return _those(ordered, self.warp.shows(self.points(ordered), picture))

    def flat(self, pyramid: Pyramid, cubes: Collection[Cube]) -> Picture:
        return Flattener.of(pyramid, self.warp.pitch(self.points(cubes)), SCALE).flatten(self.warp)


def _spread(pyramid: Pyramid, seed: Array) -> Cells | None:
    frame, tried = _Frame(Warp.flat(seed, (PATCH, PATCH)), FIRST_HEX), set[Cube]()
    cubes, locked = frame.shown(around([ORIGIN], FIRST_RINGS), pyramid.picture), set[Cube]()
    while len(cubes) >= FEWEST_HEXES and not tried.issuperset(cubes):
        tried.update(cubes)
        frame, agreeing = _snapped(pyramid, frame, cubes, SEARCH, POOLING)
        if len(agreeing) < max(FEWEST_HEXES, LEAST_LOCKED * len(locked)):
            return None
        if len(agreeing) <= len(locked) * 1.01:
            break
        locked = connected(agreeing, [min(agreeing, key=ORIGIN.distance)])
        report(f"Following the grid: {len(locked)} hexes")
        radius = max(map(ORIGIN.distance, locked))
        cubes = frame.shown(around(locked, min(8, max(2, math.ceil(radius * (GROWTH - 1))))), pyramid.picture)
    if len(locked) < 2 * FEWEST_HEXES:
        return None
    frame, locked = _snapped(pyramid, frame, frame.shown(around(locked, 1), pyramid.picture), FINE_SEARCH, FINE_POOLING)
    return _cells(pyramid, frame, locked) if len(locked) >= 2 * FEWEST_HEXES else None


def _snapped(
    pyramid: Pyramid, frame: _Frame, cubes: list[Cube], search: float, pooling: float
) -> tuple[_Frame, set[Cube]]:
    """Refitted to those of the hexes that are printed, so that the table has no say; and the ones that agree."""
    frame = frame.holding(cubes)
    points, warp = frame.points(cubes), frame.warp
    offsets, prominence = centre_offsets(frame.flat(pyramid, cubes), points, search, pooling)
    pixels, clear = warp.project(points + offsets), prominence > PROMINENT
    if clear.sum() < FEWEST_HEXES:
        return frame, set()
    warp = warp.refitted(points[clear], pixels[clear], np.minimum(prominence[clear] / (2 * PROMINENT), 1) ** 2)
    return _Frame(warp, frame.origin), set(_those(cubes, clear & (lengths(warp.locate(pixels) - points) < 2 * LOCKED)))


def _cells(pyramid: Pyramid, frame: _Frame, locked: set[Cube]) -> Cells | None:
    report("Finding the edges of the map")
    cubes = frame.shown(around(locked, 2), pyramid.picture)
    frame = frame.holding(cubes)
    votes = side_votes(frame.flat(pyramid, cubes), frame.points(cubes), np.array([cube in locked for cube in cubes]))
    in_view = frame.warp.shows(frame.points(cubes)[:, None] + SIDES, pyramid.picture)
    if not (printed := printed_hexes(cubes, votes * in_view)):
        return None
    frame, _ = _snapped(pyramid, frame, sorted(printed), FINE_SEARCH, FINE_POOLING)  # now that the margin has no say
    listed = sorted(around(printed, BEYOND + 1))
    pixels = frame.warp.project(frame.points(listed)).round(2).tolist()
    return Cells(tuple(Cell(*cube, (x, y), cube in printed) for cube, (x, y) in zip(listed, pixels, strict=True)))


def _those(cubes: list[Cube], mask: Array) -> list[Cube]:
    return [cube for cube, holds in zip(cubes, mask, strict=True) if holds]
