"""Which back belongs to which front, from where they lie. Places are measured in counters."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse.csgraph import connected_components

from calibration.arrays import Array, lengths

NEAR = 0.55
ABUTS = 1.2
ENOUGH = 0.6  # the share of the counters that must find a partner
TINT_WEIGHT = 2
TRIED = 6  # backs, each of which is laid on every front in turn

Pairs = dict[int, int]
"""The index of the front, by that of the back."""


@dataclass(frozen=True, eq=False)
class Layout:
    places: Array
    tints: Array
    """A regular grid fits itself in many ways, and the two sides of a counter are mostly of one hue."""


def across_a_fold(sheet: Layout) -> Pairs:
    """Each block, or else the whole sheet, folds in half. The fronts are above the fold, or to its left."""
    places = sheet.places
    blocks = connected_components(lengths(places - places[:, None]) < ABUTS)[1]
    ways = []
    for parts in (blocks, np.zeros_like(blocks)):
        for axis in (1, 0):
            along = places[:, axis]
            folds = np.array([(along[parts == part].min() + along[parts == part].max()) / 2 for part in parts])
            folded = places.copy()
            folded[:, axis] = 2 * folds - along
            pairs = _nearest(places, folded)
            ways.append({back: front for back, front in pairs.items() if along[back] > along[front] + NEAR})
    merits = [round(_merit(sheet, sheet, pairs), 0) for pairs in ways]
    best = ways[merits.index(max(merits))]
    return best if 2 * len(best) >= ENOUGH * len(places) else {}


def between_pictures(fronts: Layout, backs: Layout, mirrored: bool) -> Pairs:
    """A sheet that is turned over is mirrored. Counters that are turned over one by one are not."""
    places = backs.places * (-1 if mirrored else 1, 1)
    tried = places[np.argsort(lengths(places - places.mean(axis=0)))[:TRIED]]
    shifts = (fronts.places - tried[:, None]).reshape(-1, 2)
    ways = [_nearest(fronts.places, places + shift) for shift in shifts]
    best = max(ways, key=lambda pairs: _merit(fronts, backs, pairs))
    for _ in range(3):  # the two pictures were not measured quite alike
        known = np.column_stack([places, np.ones(len(places))])
        if len(best) > 6:
            best = _nearest(
                fronts.places, known @ np.linalg.lstsq(known[list(best)], fronts.places[list(best.values())])[0]
            )
    return best if len(best) >= ENOUGH * len(places) else {}


def _nearest(fronts: Array, backs: Array) -> Pairs:
    apart = lengths(backs[:, None] - fronts)
    theirs, nearest = apart.argmin(axis=0).tolist(), apart.argmin(axis=1).tolist()
    return {back: front for back, front in enumerate(nearest) if theirs[front] == back and apart[back, front] < NEAR}


def _merit(fronts: Layout, backs: Layout, pairs: Pairs) -> float:
    unlike = lengths(backs.tints[list(pairs)] - fronts.tints[list(pairs.values())])
    return float(np.sum(1 - np.minimum(TINT_WEIGHT * unlike, 0.5)))
