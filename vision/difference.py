"""Where a registered picture differs from the bare map."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Array, Mask, blurred, resized, sampled
from calibration.pictures import Picture, as_picture
from vision.lighting import Lighting, measure_lighting
from vision.registration import SCALE, Registered
from vision.window import Window

MASK_SCALE = SCALE // 2  # pixels a hex in the masks
CELL_SCALE = 4  # cells a hex for what varies slowly
BLACK = 12.0  # grey levels added before a logarithm, so that noise in the dark does not count as change
LOG_UNIT = 80  # byte levels to one natural-log unit of brightness
LOGARITHM = as_picture(LOG_UNIT * np.log(1 + np.arange(256) / BLACK))
BRIGHTNESS, HUE = 0.14, 0.1  # log units by which a pixel must differ; noise and uneven light stay below them
SLACK = 0.3  # of the contrast around a pixel, allowed for blur and misregistration
FAINTEST = 0.15  # squared log-byte levels: the energy of detail that is only noise
BOLD = 2.0  # the energy of lettering, a road or an edge
LETTERING = 8.0  # the energy of a counter's print, which the soft edge of a shadow does not reach
BARE, UNRELATED = 0.65, 0.35  # correlations of detail: above the first it is the map, and below the second it is not
PALETTE_BINS = 16  # for each channel
RARE = 1e-4  # the share of the map below which a colour is not one of its own


@dataclass(frozen=True, eq=False)
class Difference:
    """Every raster but `evened` is at `MASK_SCALE`."""

    lighting: Lighting
    evened: Picture
    """The flattened picture under the reference's light, at `SCALE`."""
    visible: Mask
    changed: Mask
    """Pixels of another brightness, hue or pattern. Hard shadows are among them."""
    recoloured: Mask
    """The changed pixels that a shadow does not explain."""
    unknown: Mask
    """Where the reference does not show the map, so that only a colour foreign to it counts as change."""
    detail: Array
    reference_detail: Array
    shared_detail: Array
    """The energy of lines and edges in each picture, and their product."""


class Background:
    """The reference at `SCALE`, prepared for comparison. The masks are at `MASK_SCALE`."""

    def __init__(self, reference: Picture, in_view: Mask, unknown: Mask) -> None:
        self._reference, self._in_view, self._unknown = reference, in_view, unknown
        self._small = _halved(reference)
        self._detail = fine_detail(reference)
        self._energy = _halved(self._detail**2)
        self._nearby_energy = _nearby(self._energy)
        self._bold = self._nearby_energy > BOLD  # where the slack is so wide that only the pattern can tell
        self._most_energy = 3 * cv2.dilate(self._energy, np.ones((3, 3), np.uint8)) + LETTERING
        self._cells = _cells(self._small).astype(np.float32)

    def within(self, window: Window) -> "Background":
        return Background(*map(window.cut, (self._reference, self._in_view, self._unknown)))

    def compare(self, registered: Registered) -> Difference:
        visible, known = registered.visible[::2, ::2] & self._in_view, ~self._unknown
        detail = fine_detail(registered.flat)
        energy, shared = _halved(detail**2), _halved(detail * self._detail)
        seen, expected, both = (blurred(_cells(raster), 0.7) for raster in (energy, self._energy, shared))
        agreement = correlation(both, seen, expected)
        bare = np.clip(0.5 + (agreement - BARE) / (BARE - UNRELATED), 0, 1)
        bare *= _cells((visible & known).astype(np.float32)) > 0.99
        cells = _cells(_halved(registered.flat)).astype(np.float32)
        lighting = measure_lighting(cells, self._cells, bare, CELL_SCALE)

        evened = lighting.evened(registered.flat)
        small, toned = _halved(evened), lighting.toned(self._small)
        changed, recoloured = _changes(small, toned)
        changed |= self._bold & (correlation(_nearby(shared), _nearby(energy), self._nearby_energy) < UNRELATED)
        changed |= energy > self._most_energy  # lettering is all that shows of a counter in the map's own colour
        if self._unknown.any():
            changed[self._unknown] = recoloured[self._unknown] = _foreign(small[self._unknown], toned, known)
        return Difference(
            lighting, evened, visible, changed & visible, recoloured, self._unknown, energy, self._energy, shared
        )


def correlation(shared: Array, seen: Array, expected: Array) -> Array:
    """Of the detail in two pictures, from local means of their product and their energies. Noise alone gives 0."""
    return np.asarray(shared / np.sqrt((seen + FAINTEST) * (expected + FAINTEST)))


def is_colourless(registered: Registered, centres: Array) -> bool:
    """Whether the middle of every hex in view has the same hue, as on a black-and-white print."""
    seen = centres[sampled(registered.visible.view(np.uint8), centres, SCALE) > 0]
    hues = sampled(_log_opponents(_halved(registered.flat)), seen, MASK_SCALE)[:, 1:]
    return bool(len(hues) and np.abs(hues - np.median(hues, axis=0)).max() < 1.5 * HUE)


def fine_detail(picture: Picture) -> Array:
    """Lines and edges, in log brightness so that a shadow does not weaken them."""
    logs = cv2.LUT(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), LOGARITHM).astype(np.float32)
    smooth = cv2.GaussianBlur(logs, (5, 5), 1.0)
    return np.asarray(smooth - cv2.blur(smooth, (7, 7)))


def _changes(picture: Picture, reference: Picture) -> tuple[Mask, Mask]:
    seen, expected = _log_opponents(picture), _log_opponents(reference)
    slack = SLACK * cv2.morphologyEx(expected, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    beyond = cv2.absdiff(seen, expected) - slack
    other_hue, other_brightness = np.maximum(beyond[..., 1], beyond[..., 2]) > HUE, beyond[..., 0] > BRIGHTNESS
    return other_hue | other_brightness, other_hue | (other_brightness & (seen[..., 0] > expected[..., 0]))


def _foreign(colours: Picture, reference: Picture, known: Mask) -> Mask:
    """Which colours the map does not have, in light or in shadow."""
    palette = np.zeros((PALETTE_BINS,) * 3)
    for light in (1.1, 1.0, 0.85, 0.7, 0.55):
        shaded = as_picture(light * reference[::2, ::2][known[::2, ::2]])
        np.add.at(palette, tuple((shaded // (256 // PALETTE_BINS)).T), 1 / max(len(shaded), 1))
    return np.asarray(palette[tuple((colours // (256 // PALETTE_BINS)).T)] < RARE)


def _log_opponents(picture: Picture) -> Array:
    """Log brightness, red over green, and blue over yellow."""
    logs = cv2.LUT(cv2.GaussianBlur(picture, (3, 3), 0), LOGARITHM).astype(np.float32)
    return cv2.transform(logs, np.array([[0.2, 0.5, 0.3], [0, -1, 1], [0.7, -0.35, -0.35]]) / LOG_UNIT)


def _nearby(raster: Array) -> Array:
    return cv2.blur(raster, (5, 5))


def _halved(raster: Array) -> Array:
    return resized(raster, raster[::2, ::2])


def _cells(raster: Array) -> Array:
    return resized(raster, raster[:: MASK_SCALE // CELL_SCALE, :: MASK_SCALE // CELL_SCALE])
