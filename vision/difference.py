"""Where a registered picture differs from the bare map."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Array, Mask, blurred, resized
from calibration.pictures import Picture, as_picture
from vision.lighting import BLACK, Lighting, measure_lighting
from vision.registration import SCALE, Registered

MASK_SCALE = SCALE // 2  # pixels a hex in the masks
CELL_SCALE = 4  # cells a hex for what varies slowly
SLACK = np.ones((3, 3), np.uint8)  # a pixel may match any of these neighbours, for blur and misregistration
LOG_UNIT = 80  # byte levels to one natural-log unit of brightness
LOGARITHM = as_picture(LOG_UNIT * np.log(1 + np.arange(256) / BLACK))
BRIGHTNESS, HUE = 0.16, 0.11  # log units by which a pixel must differ; noise and uneven light stay below them
NEW_DETAIL = 3.0  # log-byte levels, or 4% of brightness: above the noise of a dim picture
FAINTEST = 0.15  # squared log-byte levels: the energy of detail that is only noise


@dataclass(frozen=True, eq=False)
class Difference:
    lighting: Lighting
    evened: Picture
    """The flattened picture under the reference's light, at `SCALE`."""
    changed: Mask
    """Pixels of another brightness or hue, at `MASK_SCALE`. Hard shadows are among them."""
    recoloured: Mask
    """The changed pixels that a shadow does not explain."""
    detail: Array
    reference_detail: Array
    """Lines and edges, in log brightness, at `SCALE`."""


class Background:
    """The reference, prepared for comparison."""

    def __init__(self, reference: Picture, known: Mask) -> None:
        self.reference, self.known = reference, known
        self._detail = _detail(reference)
        self._envelope = cv2.dilate(np.abs(self._detail), SLACK) * 1.3 + NEW_DETAIL
        self._energy = _local(self._detail**2)
        self._cells = _cells(reference).astype(np.float32)

    def compare(self, registered: Registered) -> Difference:
        detail = _detail(registered.flat)
        agreement = _local(detail * self._detail) / np.sqrt((_local(detail**2) + FAINTEST) * (self._energy + FAINTEST))
        usable = _cells((registered.visible & self.known).view(np.uint8) * np.uint8(255)) == 255
        bare = np.clip((agreement - 0.5) / 0.3, 0, 1) * usable
        lighting = measure_lighting(_cells(registered.flat).astype(np.float32), self._cells, bare, CELL_SCALE)
        evened = lighting.evened(registered.flat)
        changed, recoloured = _changes(evened, lighting.toned(self.reference))
        changed |= _new_print(detail, self._envelope)
        return Difference(lighting, evened, changed, recoloured, detail, self._detail)


def _changes(evened: Picture, reference: Picture) -> tuple[Mask, Mask]:
    seen, expected = (_log_opponents(picture) for picture in (evened, reference))
    above, below = seen - cv2.dilate(expected, SLACK), cv2.erode(expected, SLACK) - seen
    beyond = np.maximum(above, below)
    recoloured = (np.maximum(beyond[..., 1], beyond[..., 2]) > HUE) | (above[..., 0] > BRIGHTNESS)
    return recoloured | (below[..., 0] > BRIGHTNESS), recoloured


def _new_print(detail: Array, envelope: Array) -> Mask:
    """Lines and lettering that the map does not have: all that shows of a counter in the map's own colour."""
    new = (np.abs(detail) > envelope).view(np.uint8) * np.uint8(255)
    return resized(new, new[::2, ::2]) > 0


def _log_opponents(picture: Picture) -> Array:
    """Log brightness, red over green and blue over yellow, at `MASK_SCALE`."""
    logs = cv2.LUT(resized(picture, picture[::2, ::2]), LOGARITHM).astype(np.float32)
    return cv2.transform(logs, np.array([[0.2, 0.5, 0.3], [0, -1, 1], [0.7, -0.35, -0.35]]) / LOG_UNIT)


def _detail(picture: Picture) -> Array:
    logs = cv2.LUT(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), LOGARITHM).astype(np.float32)
    smooth = cv2.GaussianBlur(logs, (5, 5), 1.0)
    return np.asarray(smooth - cv2.blur(smooth, (7, 7)))


def _cells(raster: Array) -> Array:
    return resized(raster, raster[:: SCALE // CELL_SCALE, :: SCALE // CELL_SCALE])


def _local(raster: Array) -> Array:
    """The mean over about half a hex, for each cell."""
    return blurred(_cells(raster), 0.7)
