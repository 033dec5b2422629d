"""Which hex each counter stands in."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from calibration.arrays import Array
from vision.parallax import TALLEST

SCATTER = 0.13  # in hexes, how far from the centre players put a counter
TALLER = 1.5  # the log odds against each further counter in a stack
NOWHERE = 0.5 * (0.62 / SCATTER) ** 2  # the cost of standing just beyond a hex's corner
CLEAR = 3.0  # the log odds by which a hex must beat every other: the counter is a twentieth of a hex over the line


@dataclass(frozen=True)
class Place:
    counter: int
    hex: int
    sure: bool


def place_counters(tops: Array, leans: Array, centres: Array) -> list[Place]:
    """At most one counter for each hex. Those that lie off the grid are left out.

    Two counters side by side in one hex make it doubtful.
    """
    costs = np.min(
        [
            0.5 * cdist(tops - height * leans, centres, "sqeuclidean") / SCATTER**2 + TALLER * (height - 1)
            for height in range(1, TALLEST + 1)
        ],
        axis=0,
    )
    counters, hexes = linear_sum_assignment(np.minimum(costs, NOWHERE))
    placed = costs[counters, hexes] < NOWHERE
    counters, hexes = counters[placed], hexes[placed]
    homeless = np.delete(costs, counters, axis=0)
    crowded = (homeless < NOWHERE).any(axis=0)
    rivals = np.delete(costs[counters], hexes, axis=1).min(axis=1, initial=NOWHERE)  # the hexes that no other took
    sure = (rivals - costs[counters, hexes] > CLEAR) & ~crowded[hexes]
    return [Place(*place) for place in zip(counters.tolist(), hexes.tolist(), sure.tolist(), strict=True)]
