"""Read which counter is in which hex of one picture."""

from collections.abc import Mapping

import numpy as np

from calibration.arrays import lengths
from calibration.calibration import SCALE as REFERENCE_SCALE
from calibration.calibration import Calibration
from calibration.pictures import Picture, shrunk
from vision.cover import covered, footprints, out_of_view
from vision.difference import Background
from vision.finding import APART, USUAL_SIDE, find_counters
from vision.gallery import Gallery
from vision.naming import Naming, name_counters
from vision.parallax import Viewpoint
from vision.patches import corners
from vision.placing import place_counters
from vision.registration import SCALE, Registrar
from vision.search import Matches
from vision.sightings import Scan, Sighting
from vision.squares import find_squares

UNKNOWN = Naming((), recognised=False, sure=False)


class Scanner:
    """Making one prepares the map and the faces, so keep it for every picture of the same copy."""

    def __init__(self, calibration: Calibration, faces: Mapping[str, Picture]) -> None:
        self._sheet = calibration.sheet
        self._gallery = Gallery(faces) if faces else None
        self._registrar = Registrar(calibration)
        step = REFERENCE_SCALE // SCALE
        self._background = Background(shrunk(calibration.reference, 1 / step), calibration.known[::step, ::step])

    def scan(self, picture: Picture) -> Scan:
        """Raises `BadInput`, with advice, if the picture does not show the map well enough to read."""
        registered = self._registrar.register(picture)
        warp, centres, labels = registered.warp, self._sheet.centres, self._sheet.labels
        difference = self._background.compare(registered)
        visible = registered.visible[::2, ::2]
        viewpoint = Viewpoint.of(warp, picture.shape)

        found, side, namings = Matches.none(), USUAL_SIDE, []
        if self._gallery:
            found, side = find_counters(difference.evened, difference.changed & visible, self._gallery)
            namings = name_counters(picture, warp, difference.lighting, found, self._gallery)
        poses = found.poses
        away = out_of_view(visible, centres)
        explained = footprints(poses, viewpoint.lean(found.centres, side), visible)
        odd = covered(difference, explained, centres) & ~away
        places = centres[odd] + viewpoint.lean(centres[odd], side)
        for pose in find_squares(difference.evened, places, (side,)):
            if (lengths(poses[:, :, 2] - pose[:, 2]) > APART * side).all():
                poses = np.concatenate([poses, pose[None]])
                namings.append(UNKNOWN)
        leans = viewpoint.lean(poses[:, :, 2], side)
        odd = covered(difference, footprints(poses, leans, visible), centres)
        outlines = warp.project(corners(poses))
        counters = {}
        for place in place_counters(poses[:, :, 2], leans, centres):
            naming = namings[place.counter]
            counters[labels[place.hex]] = Sighting(
                naming.likeliest[0] if naming.recognised else None,
                naming.sure and place.sure,
                naming.likeliest,
                tuple(map(tuple, outlines[place.counter].tolist())),
            )
        unseen = frozenset(labels[index] for index in np.flatnonzero(odd | away)) - counters.keys()
        return Scan(counters, frozenset(unseen), self._sheet.named(warp.project(centres)))
