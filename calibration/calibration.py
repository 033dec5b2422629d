"""What one copy's map looks like, hex by hex, and the file that keeps it."""

import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from assistant.errors import BadInput, reading
from assistant.files.archives import Archive
from assistant.files.writing import replace_file
from assistant.grid import Grid
from assistant.hexes import Hex
from calibration.arrays import Mask, Point
from calibration.board_file import FACTS, FORMAT, grid_facts, opened, read_grid
from calibration.fitting.lattice import FEWEST_HEXES, settle_lattice
from calibration.fitting.taps import as_seen, fit_taps
from calibration.markers import Markers, markers_beside
from calibration.pictures import Picture, decode_picture, encode_picture
from calibration.pyramid import Pyramid
from calibration.sheet import Sheet
from calibration.warp import Flattener, Warp, coverage

SCALE = 64  # pixels a hex in the reference: twice what scanning uses, and enough to show a person its terrain


@dataclass(frozen=True, eq=False)
class Calibration:
    sheet: Sheet
    reference: Picture
    """The sheet, flattened, at `SCALE` pixels a hex."""
    known: Mask
    """Which pixels of the reference were in view."""
    centres: Mapping[Hex, Point]
    """Where the hexes lay in the picture that this was made from."""
    markers: Markers = field(default_factory=dict)
    """Those that lay beside the map, in the units of the sheet."""

    @property
    def grid(self) -> Grid:
        return self.sheet.grid


def calibrate(picture: Picture, grid: Grid, taps: Mapping[Hex, Point]) -> Calibration:
    """Fit `grid` to a photo from a point inside each of three or more hexes. The taps may change its column parity."""
    return from_warp(picture, *fit_taps(picture, grid, taps))


def from_artwork(picture: Picture, grid: Grid, centres: Mapping[Hex, Point]) -> Calibration:
    """The calibration of a flat drawing whose hex centres are known exactly. They say if it is mirrored."""
    labels, pixels = list(centres), np.array(list(centres.values()), float)
    sheet = as_seen(grid, labels, pixels)
    affine = cv2.estimateAffine2D(sheet.centres_of(labels), pixels)[0]
    return from_warp(picture, sheet, Warp.flat(np.vstack([affine, [0, 0, 1]]), sheet.size))


def from_centres(picture: Picture, grid: Grid, centres: Mapping[Hex, Point]) -> Calibration:
    """The calibration of a photo in which the centres of most hexes have been found."""
    sheet = Sheet(grid)
    points, pixels = sheet.centres_of(list(centres)), np.array(list(centres.values()), float)
    if len(centres) < FEWEST_HEXES or (homography := cv2.findHomography(points, pixels)[0]) is None:
        raise BadInput("too few hexes are left to make a map")
    warp = Warp.flat(homography, sheet.size).refitted(points, pixels, np.ones(len(points)))
    return from_warp(picture, sheet, settle_lattice(picture, sheet, warp) or warp)


def from_warp(picture: Picture, sheet: Sheet, warp: Warp) -> Calibration:
    """The calibration of a picture on which the sheet has already been found."""
    pyramid, centres = Pyramid(picture), sheet.named(warp.project(sheet.centres))
    reference = Flattener.of(pyramid, warp.pitch(sheet.centres), SCALE).flatten(warp)
    return Calibration(sheet, reference, coverage(warp, picture, SCALE), centres, markers_beside(pyramid, sheet, warp))


def save(calibration: Calibration, path: Path) -> None:
    """Whatever was at `path` stays until the new file is whole."""
    with reading(path):
        replace_file(path, packed(calibration))


def packed(calibration: Calibration) -> bytes:
    """A zip of one JSON file and two PNGs."""
    facts = {
        "format": FORMAT,
        **grid_facts(calibration.grid),
        "centres": dict(calibration.centres),
        "markers": {number: outline.tolist() for number, outline in calibration.markers.items()},
    }
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(FACTS, json.dumps(facts))
        archive.writestr("reference.png", encode_picture(calibration.reference, ".png"))
        archive.writestr("known.png", encode_picture(calibration.known.astype(np.uint8) * np.uint8(255), ".png"))
    return file.getvalue()


def load(path: Path, content: bytes | None = None) -> Calibration:
    with opened(path, content) as (archive, facts):
        return _unpacked(archive, facts)


def _unpacked(archive: Archive, facts: dict[str, Any]) -> Calibration:
    sheet = Sheet(read_grid(facts))
    reference, known = (decode_picture(archive.read(name)) for name in ("reference.png", "known.png"))
    if not reference.shape[:2] == known.shape[:2] == (sheet.size[1] * SCALE, sheet.size[0] * SCALE):
        raise ValueError("the pictures are not the size of the grid")
    centres = sheet.named(np.array([facts["centres"][label] for label in sheet.labels], float))
    markers = {int(key): np.array(outline, float).reshape(4, 2) for key, outline in facts.get("markers", {}).items()}
    return Calibration(sheet, reference, known[..., 0] > 0, centres, markers)
