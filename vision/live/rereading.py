"""Read a frame again, whole or only where it has changed."""

import numpy as np

from calibration.pyramid import Pyramid
from calibration.warp import Warp
from vision.scanner import Scanner
from vision.sightings import Scan


def read_whole(scanner: Scanner, pyramid: Pyramid) -> tuple[Warp, Scan]:
    sheet = scanner._sheet
    warp, _, reading, unseen = scanner._read(pyramid.picture)
    counters = scanner._sightings(warp, reading)
    labels = frozenset(sheet.labels[index] for index in np.flatnonzero(unseen))
    return warp, Scan(counters, labels.difference(counters), {})
