"""Read which counter is in which hex of one picture."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from assistant.errors import BadInput
from assistant.hexes import Hex
from calibration.arrays import Mask, resized, sampled
from calibration.calibration import SCALE as REFERENCE_SCALE
from calibration.calibration import Calibration
from calibration.pictures import Picture, shrunk
from calibration.pyramid import Pyramid
from calibration.quality import poor_quality
from calibration.sheet import Sheet
from calibration.warp import Flattener, Warp
from vision.cover import covered, footprints, is_another_map, out_of_view
from vision.difference import MASK_SCALE, Background, Difference, is_colourless
from vision.finding import find_left_counters
from vision.gallery import Gallery
from vision.patches import corners, poses_at
from vision.placing import place_counters
from vision.reading import Reading, read_counters
from vision.registration import NOT_THE_MAP, SCALE, Registered, Registrar
from vision.sightings import Scan, Sighting

SHADOWED = 1.6  # times a counter's side: with its sides and its shadow, whichever way they fall


@dataclass(frozen=True, eq=False)
class Survey:
    """A scan with its working, from which later frames of the same camera can be read in part, and faces learned."""

    scan: Scan
    sheet: Sheet
    registered: Registered
    difference: Difference
    reading: Reading
    gallery: Gallery | None

    @property
    def warp(self) -> Warp:
        return self.registered.warp


class Scanner:
    """Making one prepares the map and the faces, so keep it for every picture of the same copy."""

    def __init__(self, calibration: Calibration, faces: Mapping[str, Picture]) -> None:
        self._gallery = Gallery(faces) if faces else None
        self.sheet = calibration.sheet
        self._adopt(calibration)

    def scan(self, picture: Picture) -> Scan:
        """Raises `BadInput`, with advice, if the picture does not show the map well enough to read."""
        return self.survey(picture).scan

    def survey(self, picture: Picture) -> Survey:
        return self._read(picture)[0]

    def learn(self, picture: Picture) -> Calibration:
        """Take from this picture the bare hexes that counters hid at calibration. The result is for saving."""
        if not len(self._left):
            return self._calibration
        survey, unseen = self._read(picture)
        warp, difference = survey.warp, survey.difference
        blocked = survey.reading.explained | ~difference.visible
        blocked |= footprints(poses_at(self.sheet.centres[unseen], np.zeros(unseen.sum()), 1), blocked)
        spots = np.concatenate([corners(self._left * [0.8, 0.8, 1]), self._left[:, None, :, 2]], axis=1)
        cleared = ~sampled(blocked.view(np.uint8), spots, MASK_SCALE).any(axis=1)
        if cleared.any():
            fresh = footprints(self._left[cleared], blocked, rim=SHADOWED) & ~blocked
            fresh &= ~footprints(self._left[~cleared], blocked, rim=1)
            flat = Flattener.of(Pyramid(picture), warp.pitch(self.sheet.centres), REFERENCE_SCALE).flatten(warp)
            where = resized(fresh.view(np.uint8), flat)[..., None] > 0
            reference = np.where(where, difference.lighting.evened(flat), self._calibration.reference)
            self._adopt(replace(self._calibration, reference=reference))
        return self._calibration

    def _adopt(self, calibration: Calibration) -> None:
        reference = shrunk(calibration.reference, SCALE / REFERENCE_SCALE)
        in_view = calibration.known[:: REFERENCE_SCALE // MASK_SCALE, :: REFERENCE_SCALE // MASK_SCALE]
        self._calibration = calibration
        self.registrar = Registrar(calibration)
        self._left = np.zeros((0, 2, 3))
        if self._gallery:
            self._left = find_left_counters(reference, self.sheet.centres, self._gallery).poses
        self.background = Background(reference, in_view, footprints(self._left, in_view, rim=SHADOWED))

    def _read(self, picture: Picture) -> tuple[Survey, Mask]:
        centres = self.sheet.centres
        registered = self.registrar.register(picture)
        difference = self.background.compare(registered)
        gallery = self._gallery.in_grey if self._gallery and is_colourless(registered, centres) else self._gallery
        reading = read_counters(registered, difference, centres, gallery)
        away, hidden = out_of_view(difference.visible, centres), covered(difference, reading.explained, centres)
        if is_another_map(hidden[~away], centres[~away]):
            raise BadInput(poor_quality(picture) or NOT_THE_MAP)
        warp, unseen = registered.warp, away | hidden
        counters = self.sightings(warp, reading)
        labels = frozenset(self.sheet.labels[index] for index in np.flatnonzero(unseen)).difference(counters)
        scan = Scan(counters, labels, self.sheet.named(warp.project(centres)))
        return Survey(scan, self.sheet, registered, difference, reading, gallery), unseen

    def sightings(self, warp: Warp, reading: Reading) -> dict[Hex, Sighting]:
        outlines = warp.project(corners(reading.poses)).tolist()
        sightings = {}
        for place in place_counters(reading.poses[:, :, 2], reading.leans, self.sheet.centres):
            naming = reading.namings[place.counter]
            face = naming.likeliest[0] if naming.recognised else None
            outline = tuple((x, y) for x, y in outlines[place.counter])
            sightings[self.sheet.labels[place.hex]] = Sighting(
                face, naming.sure and place.sure, naming.likeliest, outline
            )
        return sightings
