"""Moving an author's grid onto the hexes that are printed on the artwork, and telling where those end."""

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from calibration.arrays import Array, Mask, sampled
from calibration.fitting.hexlines import NORMALS, SCALE, centre_offsets, line_strengths
from calibration.fitting.lattice import FINE_POOLING, FINE_SEARCH, POOLING, PROMINENT
from calibration.pictures import Picture
from calibration.pyramid import Pyramid
from calibration.sheet import Sheet
from calibration.warp import Flattener, Warp

FEWEST_HEXES = 12
SEARCH = 0.4  # in hexes; any farther off, and the module's own pieces would snap to the wrong hex
LINE = 0.35  # the strength of a printed hexside
USUAL_LINE = 0.25  # its mean along a line of hexes, some of which hide it
INSIDE = 0.42  # in hexes from the centre, short of the lines
BLANK = 4.0  # grey levels, the spread within a hex of bare margin


def refined(picture: Picture, sheet: Sheet, warp: Warp) -> tuple[Warp, Mask] | None:
    """The warp that fits the print, and which of the sheet's hexes are on the printed map. None if none are."""
    flattener, centres = Flattener.of(Pyramid(picture), warp.pitch(sheet.centres), SCALE), sheet.centres
    for search, pooling in ((SEARCH, POOLING), (FINE_SEARCH, POOLING), (FINE_SEARCH, FINE_POOLING)):
        offsets, prominence = centre_offsets(flattener.flatten(warp), centres, search, pooling)
        if (clear := prominence > PROMINENT).sum() < FEWEST_HEXES:
            return None
        weights = np.clip(prominence[clear] / (2 * PROMINENT), 0, 1) ** 2
        warp = warp.refitted(centres[clear], warp.project(centres + offsets)[clear], weights)
    flat = flattener.flatten(warp)
    sides = _side_strengths(flat, centres)
    drawn = (sides > LINE).sum(axis=1)
    seen = _in_groups(centres, (drawn > 3) & clear)
    if not seen.any():
        return None
    # Woods and pictures hide the lines of many a hex, so whatever lies between those that show is kept.
    around = _spanned(centres[:, 0], seen) & _spanned(centres[:, 1], seen)
    whole = seen & (drawn == 6)
    between = np.logical_and(*(_spanned(along, whole | _in_ruled_line(along, sides, around)) for along in centres.T))
    if between.sum() < FEWEST_HEXES:
        return None
    bare = (drawn < 5) & _blank(flat, centres)  # a hex in a bay of the edge borrows four sides
    return warp, between & ~_margin(centres, ~between | bare, between)


def _side_strengths(flat: Picture, centres: Array) -> Array:
    """Six for each hex."""
    sides = [
        sampled(strength, centres + np.multiply(normal, way), SCALE)
        for normal, strength in zip(NORMALS, line_strengths(flat), strict=True)
        for way in (-0.5, 0.5)
    ]
    return np.column_stack(sides)


def _spanned(along: Array, chosen: Mask) -> Mask:
    return np.asarray((along > along[chosen].min(initial=np.inf) - 0.1) & (along < along[chosen].max(initial=0) + 0.1))


def _in_ruled_line(along: Array, sides: Array, among: Mask) -> Mask:
    """A hex just off the map shares up to three sides with it, and a frame adds one. A whole line never has five."""
    ruled, lines = np.zeros(len(along), bool), along.round(2)
    for line in np.unique(lines[among]):
        members = among & (lines == line)
        ruled[members] = (sides[members].mean(axis=0) > USUAL_LINE).sum() > 4
    return ruled


def _blank(flat: Picture, centres: Array) -> Mask:
    """Out to where a hex's number would be printed."""
    span = np.arange(-INSIDE, INSIDE, 1 / SCALE)
    spots = np.stack(np.meshgrid(span, span), axis=-1).reshape(-1, 2)
    within = sampled(flat, centres[:, None] + spots[np.linalg.norm(spots, axis=1) < INSIDE], SCALE)
    return np.asarray(within.std(axis=1).max(axis=1) < BLANK)


def _in_groups(centres: Array, chosen: Mask) -> Mask:
    """Leaves out the stray hexes of a terrain key."""
    groups = _groups(centres, chosen)
    return np.asarray(chosen & (np.bincount(groups)[groups] >= FEWEST_HEXES))


def _margin(centres: Array, bare: Mask, between: Mask) -> Mask:
    """The bare hexes that reach the edge. Those that printed hexes surround are a lake, say."""
    groups = _groups(centres, bare)
    outer = ~between | (KDTree(centres).query_ball_point(centres, 1.1, return_length=True) < 7)
    return np.asarray(bare & np.isin(groups, groups[outer]))


def _groups(centres: Array, chosen: Mask) -> Array:
    """A number for each hex, shared by the chosen ones that touch."""
    tree = KDTree(centres)
    near = tree.sparse_distance_matrix(tree, 1.1, output_type="coo_matrix")
    near.data = (chosen[near.row] & chosen[near.col]).astype(float)
    near.eliminate_zeros()
    return np.asarray(connected_components(near, directed=False)[1])
