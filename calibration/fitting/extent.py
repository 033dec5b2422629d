"""Which hexes of a lattice are printed, from how clearly each of their sides shows.

Woods and counters hide lines, so the map is first taken for a rectangle, and departs from that only on evidence.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Self

import numpy as np

from assistant.hexes import Cube
from calibration.arrays import Array, Mask, lengths, sampled
from calibration.fitting.cells import connected, neighbours
from calibration.fitting.hexlines import SCALE, SIDES
from calibration.pictures import Picture

ALONG, ACROSS = np.arange(-8, 9, 2), np.arange(-7, 8)  # pixels from the middle of a hexside
FLANK = 3  # pixels from a line to the ground beside it
BLACK = 30  # added to every level before its logarithm is taken, or noise in the dark would look like lines
FAINT = 0.35  # of the map's typical hexside, the contrast at which one is as likely there as not
VAGUE = 0.2  # of the same, the change in contrast that settles it on clean ground
CLUTTER = 2  # how much the ground's own texture adds to that
INSIDE, OUTSIDE = 0.6, -1.6  # in sides, what speaks for a hex within the rectangle, and for one beyond it
PLAIN = 0.25  # the least vote of each side of a hex that sticks out alone; lettering can pass for two, but not three
REACH = 6  # half hexes by which an edge of the rectangle is tried either way
LEAST_LINED = 0.45  # the mean vote of a map's sides; numbers or dots alone repeat as hexes do, and score 0.3
MOST_ROUNDS = 30


def side_votes(flat: Picture, centres: Array, on_map: Mask) -> Array:
    """For each hex, clockwise from north: 1 for a clear line, -1 for bare ground, and near 0 where it is too busy."""
    levels = np.log(flat.astype(np.float32) + BLACK)
    contrast, clutter = np.stack([_contrast(levels, centres, side) for side in SIDES], axis=-1)
    typical = np.median(contrast[on_map]) + 1e-6
    return np.asarray(np.clip((contrast - FAINT * typical) / (VAGUE * typical + CLUTTER * clutter), -1, 1))


def _contrast(levels: Array, centres: Array, side: Array) -> Array:
    """How far the side stands out along most of its length, and how far the ground beside it does."""
    across, along = 2 * side / SCALE, 2 * side[::-1] * (1, -1) / SCALE
    patch = side + ALONG[:, None, None] * along + ACROSS[:, None] * across
    samples = sampled(levels, centres[:, None] + patch.reshape(-1, 2), SCALE).reshape(
        len(centres), *patch.shape[:2], -1
    )
    ridges = samples[:, :, FLANK:-FLANK] - (samples[:, :, : -2 * FLANK] + samples[:, :, 2 * FLANK :]) / 2
    steady = np.median(ridges, axis=1, keepdims=True)
    on = np.abs(ACROSS[FLANK:-FLANK]) <= 1
    return np.stack([lengths(steady[:, 0, on]).max(axis=1), np.median(lengths(ridges - steady), axis=(1, 2))])


@dataclass(frozen=True, eq=False)
class _Evidence:
    votes: Array
    others: Array
    """The index of the hex beyond each side, or one past the last."""

    @classmethod
    def of(cls, cubes: Sequence[Cube], votes: Array) -> Self:
        order = {cube: index for index, cube in enumerate(cubes)}
        return cls(votes, np.array([[order.get(other, len(cubes)) for other in neighbours(cube)] for cube in cubes]))

    def total(self, printed: Mask) -> float:
        """Each side counts once."""
        shared = np.append(printed, False)[self.others[printed]]
        return float((self.votes[printed] * np.where(shared, 0.5, 1)).sum())

    def settled(self, printed: Mask, bias: Array) -> Mask:
        """A hex just off the map has printed sides too, so each is judged by those that no other accounts for."""
        state = np.append(printed, False)
        for _ in range(MOST_ROUNDS):
            before = state.copy()
            for index, (votes, others) in enumerate(zip(self.votes, self.others, strict=True)):
                state[index] = votes[~state[others]].sum() + bias[index] > 0
            if np.array_equal(state, before):
                break
        return state[:-1]

    def strays(self, printed: Mask, beyond: Mask) -> Mask:
        """The hexes that stick out alone, and have a side that is not plainly printed."""
        is_alone = ~np.append(beyond, False)[self.others].any(axis=1)
        is_own = ~np.append(printed, False)[self.others]
        return np.asarray(beyond & is_alone & (is_own & (self.votes < PLAIN)).any(axis=1))


def printed_hexes(cubes: Sequence[Cube], votes: Array) -> set[Cube]:
    evidence, clear = _Evidence.of(cubes, votes), votes.sum(axis=1) > 3
    if not clear.any():
        return set()
    rectangle = max((_rectangle(cubes, turn, clear, evidence) for turn in range(3)), key=evidence.total)
    printed = evidence.settled(rectangle | (votes.min(axis=1) > 0.5), np.where(rectangle, INSIDE, OUTSIDE))
    printed &= ~evidence.strays(printed, printed & ~rectangle)
    if not printed.any() or votes[printed].mean() < LEAST_LINED:
        return set()
    return _without_holes(_largest_part({cube for cube, holds in zip(cubes, printed, strict=True) if holds}))


def _rectangle(cubes: Sequence[Cube], turn: int, clear: Mask, evidence: _Evidence) -> Mask:
    """The best whose columns run one way, found by moving its edges in turn from those of the clear hexes."""
    places = np.array([(2 * q, 2 * r + q) for q, r in (cube.turned(turn) for cube in cubes)])
    bounds = np.array([places[clear].min(axis=0), places[clear].max(axis=0)])

    def within(tried: Array) -> Mask:
        return np.asarray(((places >= tried[0]) & (places <= tried[1])).all(axis=1))

    inwards = np.diag([1, 1, -1, -1]).reshape(4, 2, 2)
    for _, edge in product(range(3), inwards):
        moves = (bounds + edge * step for step in range(REACH, -REACH - 1, -1))
        bounds = max(moves, key=lambda tried: evidence.total(within(tried)))
    return within(bounds)


def _largest_part(cubes: set[Cube]) -> set[Cube]:
    """A terrain key beside the map has hexes too."""
    parts = []
    while cubes:
        parts.append(connected(cubes, [min(cubes)]))
        cubes = cubes - parts[-1]
    return max(parts, key=len, default=set())


def _without_holes(printed: set[Cube]) -> set[Cube]:
    if not printed:
        return printed
    qs, rs = (range(min(numbers) - 1, max(numbers) + 2) for numbers in zip(*printed, strict=True))
    box = {Cube(q, r) for q in qs for r in rs}
    return box - connected(box - printed, [Cube(qs[0], rs[0])])
