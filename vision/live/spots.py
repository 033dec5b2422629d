"""Read a few hexes of a frame with the registration of an earlier one, at a tenth of the cost of a whole scan."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from assistant.hexes import Hex
from calibration.arrays import Array, cell_centres, lengths
from calibration.pictures import shrunk
from calibration.pyramid import Pyramid
from calibration.warp import Flattener, Warp, coverage
from vision.cover import covered, footprints, out_of_view
from vision.difference import MASK_SCALE, Background
from vision.live.board import Board, Change
from vision.patches import CORNERS, sides
from vision.reading import read_counters
from vision.registration import AGREES, SCALE, Registered, _detail, _grey, _tracked
from vision.scanner import Scanner
from vision.sightings import Scan, Sighting

MOST_HEXES = 12
MOST_SPOTS = 6
TOGETHER = 2.1
MARGIN = 2.5
NEAR = 0.9
SLIP = 0.03


@dataclass(frozen=True, eq=False)
class Survey:
    scan: Scan
    warp: Warp
    side: float | None


def survey(scanner: Scanner, pyramid: Pyramid) -> Survey:
    sheet = scanner._sheet
    warp, _, reading, unseen = scanner._read(pyramid.picture)
    counters = scanner._sightings(warp, reading)
    labels = frozenset(sheet.labels[index] for index in np.flatnonzero(unseen))
    side = float(np.median(sides(reading.poses))) if len(reading.poses) else None
    return Survey(Scan(counters, labels.difference(counters), {}), warp, side)


def read_spots(scanner: Scanner, survey: Survey, known: Board, change: Change) -> Scan | None:
    sheet, survey = scanner._sheet, replace(survey, warp=known.warp)
    pyramid = change.looker.pyramid
    hexes = np.flatnonzero(change.hexes)
    if len(hexes) > MOST_HEXES:
        return None
    count, spots = connected_components(cdist(sheet.centres[hexes], sheet.centres[hexes]) < TOGETHER)
    if count > MOST_SPOTS:
        return None
    labels = {sheet.labels[index] for index in hexes}
    counters: dict[Hex, Sighting] = {}
    outlines = np.reshape([seen.corners for label, seen in known.counters.items() if label not in labels], (-1, 4, 2))
    poses = (np.linalg.pinv(CORNERS) @ outlines).transpose(0, 2, 1)
    flattener = Flattener.of(pyramid, survey.warp.pitch(sheet.centres), SCALE)
    for spot in range(count):
        found = _read(scanner, survey, pyramid, flattener, hexes[spots == spot], poses)
        if found is None or not all(seen.sure and label in labels for label, seen in found.items()):
            return None
        counters |= found
    return Scan(counters, frozenset(), {})


def _read(
    scanner: Scanner, survey: Survey, pyramid: Pyramid, flattener: Flattener, wanted: Array, others: Array
) -> dict[Hex, Sighting] | None:
    sheet, warp = scanner._sheet, survey.warp
    points = sheet.centres[wanted]
    low = np.maximum(np.rint(points.min(axis=0) - MARGIN), 0).astype(int)
    high = np.minimum(np.rint(points.max(axis=0) + MARGIN), sheet.size).astype(int)

    def cut(raster: Array) -> Array:
        s = len(raster) // sheet.size[1]
        return raster[low[1] * s : high[1] * s, low[0] * s : high[0] * s]

    shift = np.array([[0, 0, low[0]], [0, 0, low[1]]])
    local = Warp(warp.homography @ (np.eye(3) + np.vstack([shift, [0, 0, 0]])), cut(warp.bend))
    inside = np.flatnonzero(((sheet.centres > low + 0.5) & (sheet.centres < high - 0.5)).all(axis=1))
    flat = flattener.flatten(local)
    registered = Registered(pyramid, local, flat, coverage(local, pyramid.picture, SCALE))
    offsets, errors = _tracked(cut(scanner._registrar._detail), _detail(_grey(flat)), sheet.centres[inside] - low, 1)
    agree = 1 - errors / scanner._registrar._energy[inside] > AGREES
    if not agree.any() or lengths(np.median(offsets[agree], axis=0)) > SLIP:
        return None
    bg = scanner._background
    reference = shrunk(cut(scanner._calibration.reference), 0.5)
    difference = Background(reference, cut(bg._in_view), cut(bg._unknown)).compare(registered)
    centres = points - low
    near = lengths(cell_centres(local.size, MASK_SCALE)[:, :, None] - centres).min(axis=2) < NEAR
    taken = footprints(others[cdist(others[:, :, 2], points).min(axis=1) < MARGIN] - shift, near)
    difference = replace(difference, changed=difference.changed & near & ~taken)
    reading = read_counters(registered, difference, centres, scanner._gallery)
    counters = scanner._sightings(warp, replace(reading, poses=reading.poses + shift))
    unseen = out_of_view(difference.visible, centres) | covered(difference, reading.explained | taken, centres)
    return counters if all(sheet.labels[index] in counters for index in wanted[unseen]) else None
