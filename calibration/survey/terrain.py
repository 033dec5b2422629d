"""The terrain of every hex, from its looks and a few examples.

Each hex goes to the terrain that it lies nearest to. The plain cases then show how hexes of one terrain differ among
themselves (by a road, a star, a name), and those differences count for less in the next round.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from assistant.hexes import Hex
from calibration.survey.measures import Array, Measures

ROUNDS = 5
NOISE, NOISE_SHARE = 0.008, 0.4
"""A difference that never means much: in the units of the looks, and as a share of their spread over the map."""
PLAIN, SURE = 0.75, 0.66
"""The distance to the nearest terrain as a share of that to the next: for a hex to learn from, and to be sure of."""
STRANGE = 1.2
"""A hex this far from every terrain may be of one that has no example yet."""
LEEWAY = 1.3
"""Once every terrain has examples, hexes this much stranger are learned from too: they only have a road or a name."""


@dataclass(frozen=True)
class Guess:
    name: str
    doubt: float
    """It is sure below 1."""

    @property
    def sure(self) -> bool:
        return self.doubt < 1


def guess_terrain(measures: Measures, examples: Mapping[Hex, str], terrains: Collection[str]) -> dict[Hex, Guess]:
    """Nothing, until a hex that was in view has been named. `terrains` are those that the map may have."""
    named = [examples.get(label, "") for label in measures.hexes]
    names = sorted({name for name, seen in zip(named, measures.hexes_seen, strict=True) if name and seen})
    if not names:
        return {}
    given = np.array([names.index(name) if name in names else -1 for name in named])
    leeway = LEEWAY if set(names) >= set(terrains) else 1
    kinds, doubts = _classified(
        measures.looks.astype(float), np.where(measures.hexes_seen, given, -1), len(names), leeway
    )
    doubts = np.where(measures.hexes_seen, doubts, np.maximum(doubts, 1))
    return {
        label: Guess(name, 0) if name else Guess(names[kind], doubt)
        for label, name, kind, doubt in zip(measures.hexes, named, kinds.tolist(), doubts.tolist(), strict=True)
    }


def _classified(looks: Array, given: Array, count: int, leeway: float) -> tuple[Array, Array]:
    """`given` is the number of each hex's terrain, or -1."""
    is_given = given >= 0
    noise = NOISE**2 + (NOISE_SHARE * looks.std(axis=0)) ** 2
    kinds, plain = given, is_given
    for _ in range(ROUNDS):
        means = np.array([looks[plain & (kinds == kind)].mean(axis=0) for kind in range(count)])
        whitening = _whitening((looks - means[kinds])[plain], noise)
        spots = looks @ whitening
        distances = np.zeros((len(looks), count))
        for kind in range(count):
            patterns = np.vstack([means[kind] @ whitening, spots[given == kind]])
            distances[~is_given, kind] = _nearest(spots[~is_given], patterns)
        kinds = np.where(is_given, given, distances.argmin(axis=1))
        ranked = np.sort(np.column_stack([distances, np.full(len(looks), np.inf)]), axis=1)
        share, strangeness = ranked[:, 0] / np.maximum(ranked[:, 1], 1e-9), ranked[:, 0] / STRANGE
        plain = is_given | ((share < PLAIN) & (strangeness < leeway))
    return kinds, np.maximum(share / SURE, strangeness)


def _whitening(departures: Array, noise: Array) -> Array:
    size = departures.shape[1]
    spread = departures.T @ departures / len(departures) + np.diag(noise)
    variances, axes = np.linalg.eigh(spread)
    return np.asarray(axes / np.sqrt(variances * size))


def _nearest(spots: Array, others: Array) -> Array:
    squares = (spots**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * spots @ others.T
    return np.asarray(np.sqrt(np.maximum(squares.min(axis=1), 0)))
