"""Read a few hexes of a frame on the strength of an earlier whole scan, at a tenth of the cost of another.

Anything short of a sure reading is left to a whole scan, so that speed costs no accuracy.
"""

from dataclasses import replace

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from assistant.hexes import Hex
from calibration.arrays import Array, cell_centres, lengths
from vision.cover import covered, footprints, out_of_view
from vision.difference import MASK_SCALE
from vision.live.board import Board, Change, outlines_of
from vision.naming import FEW
from vision.patches import CORNERS
from vision.reading import read_counters
from vision.scanner import Scanner, Survey
from vision.sightings import Scan, Sighting
from vision.window import Window

MOST_HEXES = 12  # more than this is a hand or a nudge, or a whole phase, for which a whole scan is no slower
TOGETHER = 2.1  # in hexes: nearer changes share a window
MARGIN = 2.5  # in hexes: enough bare map to measure the light on, even along a front
NEAR = 0.9  # in hexes from a centre: the farthest corner of a counter that is badly placed on a stack


def read_spots(scanner: Scanner, last: Survey, known: Board, change: Change) -> Scan | None:
    """A scan of the changed hexes alone, or None if it takes a whole one to be sure."""
    hexes = np.flatnonzero(change.hexes)
    if len(hexes) > MOST_HEXES or (change.hexes & known.unseen).any() or not _is_model(last, known):
        return None
    labels, centres = {known.sheet.labels[index] for index in hexes}, known.sheet.centres[hexes]
    outlines = outlines_of(counter for label, counter in known.counters.items() if label not in labels)
    untouched = (np.linalg.pinv(CORNERS) @ outlines).transpose(0, 2, 1)
    count, spots = connected_components(cdist(centres, centres) < TOGETHER)
    counters: dict[Hex, Sighting] = {}
    for spot in range(count):
        found = _read_spot(scanner, last, change, hexes[spots == spot], untouched)
        if found is None or not all(seen.sure and label in labels for label, seen in found.items()):
            return None
        counters |= found
    return Scan(counters, frozenset(), {})


def _is_model(last: Survey, known: Board) -> bool:
    """Whether its counters can stand for the present ones. While a game is being set up, they cannot."""
    return len(last.scan.counters) >= max(FEW, len(known.counters) / 2)


def _read_spot(
    scanner: Scanner, last: Survey, change: Change, hexes: Array, untouched: Array
) -> dict[Hex, Sighting] | None:
    """`untouched` has the poses of the counters that need not be found again."""
    sheet, warp = scanner.sheet, change.looker.warp
    window = Window.around(sheet.centres[hexes], MARGIN, sheet.size)
    registered = scanner.registrar.unmoved(change.looker.pyramid, warp, window)
    if registered is None:
        return None
    centres = sheet.centres[hexes] - window.low
    near = lengths(cell_centres(registered.warp.size, MASK_SCALE)[:, :, None] - centres).min(axis=2) < NEAR
    taken = footprints(untouched[window.holds(untouched[:, :, 2])] - window.shift, near)
    difference = scanner.background.within(window).compare(registered)
    difference = replace(difference, changed=difference.changed & near & ~taken)
    reading = read_counters(registered, difference, centres, last.gallery, like=last.reading)
    counters = scanner.sightings(warp, replace(reading, poses=reading.poses + window.shift))
    unseen = out_of_view(difference.visible, centres) | covered(difference, reading.explained | taken, centres)
    return counters if all(sheet.labels[index] in counters for index in hexes[unseen]) else None
