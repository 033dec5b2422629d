"""Several pictures of one table, read as one. For each hex, the newest picture that shows it counts."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from assistant.hexes import Hex
from calibration.faces import MARKER
from calibration.pictures import Picture, encode_picture, shrunk
from calibration.printkit.tags import untagged
from vision.learning.study import Study
from vision.sightings import Scan, Sighting

LONGEST = 2560  # pixels kept of each picture: enough for a crop, and a dozen of them stay small
MOST_PICTURES = 12
CROP_HEXES = 2.4


@dataclass(frozen=True, eq=False)
class Shot:
    picture: Picture
    scan: Scan
    study: Study

    @classmethod
    def of(cls, picture: Picture, scan: Scan, study: Study | None = None) -> Self:
        small = shrunk(picture, LONGEST / max(picture.shape))
        scale = small.shape[1] / picture.shape[1]
        counters = {
            label: Sighting(
                seen.face and untagged(seen.face),
                seen.sure,
                tuple(dict.fromkeys(map(untagged, seen.likeliest))),
                tuple((x * scale, y * scale) for x, y in seen.corners),
            )
            for label, seen in scan.counters.items()
        }
        centres = {label: (x * scale, y * scale) for label, (x, y) in scan.centres.items()}
        return cls(small, replace(scan, counters=counters, centres=centres), study or Study())

    def crop(self, label: Hex) -> bytes:
        """A JPEG of a hex and its surroundings."""
        centre = np.array(self.scan.centres[label])
        pitch = np.sort(np.linalg.norm(np.array(list(self.scan.centres.values())) - centre, axis=1))[1]
        size = self.picture.shape[1::-1]
        left, top = np.clip(centre - pitch * CROP_HEXES / 2, 0, np.subtract(size, 1)).astype(int)
        right, bottom = np.clip(centre + pitch * CROP_HEXES / 2, 1, size).astype(int)
        return encode_picture(self.picture[top : max(bottom, top + 1), left : max(right, left + 1)])


@dataclass(frozen=True, eq=False)
class Album:
    shots: tuple[Shot, ...] = ()
    """Newest first."""

    def adding(self, shot: Shot) -> "Album":
        """An older picture is kept only for the hexes that no newer one shows."""
        kept, unseen = [shot], shot.scan.unseen
        for older in self.shots:
            if unseen - older.scan.unseen:
                kept.append(older)
                unseen &= older.scan.unseen
        return Album(tuple(kept[:MOST_PICTURES]))

    @cached_property
    def unseen(self) -> frozenset[Hex]:
        return frozenset.intersection(*(shot.scan.unseen for shot in self.shots))

    @cached_property
    def counters(self) -> dict[Hex, Sighting]:
        return {label: seen for label, seen in self._sightings.items() if label not in self.markers}

    @cached_property
    def markers(self) -> frozenset[Hex]:
        return frozenset(label for label, seen in self._sightings.items() if (seen.face or "").startswith(MARKER))

    @property
    def earlier(self) -> frozenset[Hex]:
        """The hexes that the newest picture does not show."""
        return self.shots[0].scan.unseen

    def crop(self, label: Hex) -> bytes:
        shot = self._showing(label)
        return shot.crop(label) if shot and label in shot.scan.centres else b""

    def study(self, label: Hex) -> Study:
        shot = self._showing(label)
        return shot.study if shot else Study()

    def alike(self, label: Hex) -> list[Hex]:
        """The counters that look like this one in the same picture, the clearest first."""
        return [other for other in self.study(label).alike(label) if self._showing(other) is self._showing(label)]

    @cached_property
    def _sightings(self) -> dict[Hex, Sighting]:
        return {
            label: seen
            for shot in self.shots
            for label, seen in shot.scan.counters.items()
            if self._showing(label) is shot
        }

    def _showing(self, label: Hex) -> Shot | None:
        return next((shot for shot in self.shots if label not in shot.scan.unseen), None)
