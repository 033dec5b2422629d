"""Which links have a river, or a road, from their looks and a few examples.

Most links have none, so a few examples that do are enough to start from. Continuity then carries each line through the
places where it is faint, and those places are learned from in the next round.
"""

import numpy as np

from calibration.survey.continuity import CERTAIN, Network
from calibration.survey.measures import Array

CAUTION = (1.5, 0.6, 0.3, 0.3, 0.3)
"""For each round, how little to make of fine differences. At first there are too few examples to trust them."""
BORDERS = (0.25, 0.38, 0.5, 0.65, 0.8)
"""The likenesses above which a link may be taken to have the line. Those that give the tidiest lines prevail."""
UNAIDED = 0.3
"""How much tidiness before continuity counts, since continuity can pick a tidy line out of any woods."""
CLOSE_CALL = 4.0
"""Readings whose tidiness differs by less than about this both count, so where they disagree there is doubt."""
SLOPE, LEAST, MOST = 16.0, -5.0, 6.0
"""From likeness to log odds. They are bounded, since a name or a town can hide a line."""
EXAMPLE = 8.0
"""How many links one that the owner has marked counts for."""
SURE = 2.0
"""The log odds beyond which a link is sure, either way."""


def line_odds(looks: Array, given: Array, usable: Array, network: Network) -> Array | None:
    """`given` is 1 where the line is known to run, -1 where it is known not to, and otherwise 0.

    Only the looks of `usable` links count. None if those include no example.
    """
    spots = _spots(looks)
    odds, weights = np.where(given > 0, MOST, LEAST), np.where(given == 0, 1, EXAMPLE)
    if not (usable & (given > 0)).any():
        return None
    for caution in CAUTION:
        present, absent = (odds > 0) & usable, (odds <= 0) & usable
        if not absent.any():
            break
        likeness = _likeness(spots, weights * present, weights * absent, caution)
        evidences = [_evidence(likeness - border, given, usable) for border in BORDERS]
        readings = [network.weighed(evidence) for evidence in evidences]
        before, after = (np.array([network.tidiness(each > 0) for each in stage]) for stage in (evidences, readings))
        tidiness = UNAIDED * before + (1 - UNAIDED) * after
        say = np.exp((tidiness - tidiness.max()) / CLOSE_CALL)
        odds = np.average(np.clip(readings, -MOST, MOST), axis=0, weights=say)
    return odds


def odds_between(looks: Array, one: Array, other: Array) -> Array:
    """For a link that has either of two lines, the log odds of the first, from where each is known to run."""
    return np.asarray(SLOPE * (_likeness(_spots(looks), one * 1.0, other * 1.0, CAUTION[0]) - 0.5))


def _spots(looks: Array) -> Array:
    """A strong line varies more than a faint one, and the root evens that out."""
    return np.asarray(np.sqrt(np.maximum(looks.astype(float), 0) + 0.002))


def _likeness(spots: Array, present: Array, absent: Array, caution: float) -> Array:
    """By Fisher's discriminant between two sets of weights: 1 for the usual link of the first, 0 for the other's."""
    line, ground = (np.average(spots, axis=0, weights=weights) for weights in (present, absent))
    spread = np.cov(spots.T, aweights=present, bias=True) + np.cov(spots.T, aweights=absent, bias=True)
    spread += (caution * np.trace(spread) / len(spread) + 1e-9) * np.eye(len(spread))
    axis = np.linalg.solve(spread, line - ground)
    return np.asarray((spots - ground) @ axis / max((line - ground) @ axis, 1e-9))


def _evidence(excess: Array, given: Array, usable: Array) -> Array:
    return np.where(given == 0, np.where(usable, np.clip(SLOPE * excess, LEAST, MOST), 0), given * CERTAIN)
