"""Take the lamp, its shadows and the printer's colours out of the comparison of a picture with the reference."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Array, blurred, lengths, resized
from calibration.pictures import Picture, as_picture

REACHES = (4.0, 1.5, 0.6)  # in hexes, of each round of smoothing: from a lamp's fall-off to an arm's shadow
TOLERANCES = (0.25, 0.15, 0.1)  # in log units, the miss that quarters a cell's weight after each round
DAMPING = 0.03  # the share of bare map nearby below which the round before prevails
STIFFNESS = 30.0  # squared grey levels; colours that vary less than this over the map are left as they are


@dataclass(frozen=True, eq=False)
class Lighting:
    gain: Array
    """For each cell and channel, the picture's brightness over the toned reference's."""
    tone: Array
    """The 3 x 4 matrix that gives the reference the colours of the printed copy."""

    def evened(self, flat: Picture) -> Picture:
        """The picture as it would be under the reference's light."""
        return as_picture(cv2.multiply(flat, resized(1 / self.gain, flat), dtype=cv2.CV_8U))

    def toned(self, reference: Picture) -> Picture:
        return as_picture(cv2.transform(reference, self.tone))


def measure_lighting(seen: Array, reference: Array, bare: Array, scale: int) -> Lighting:
    """From coarse rasters of `scale` cells a hex. `bare` weighs each cell by how surely it shows the map."""
    tone = np.eye(3, 4, dtype=np.float32)
    weights = bare + 1e-6
    ratio = _log_ratio(seen, reference)
    light = np.zeros_like(ratio) + np.average(ratio, axis=(0, 1), weights=weights).astype(np.float32)
    for reach, tolerance in zip(REACHES, TOLERANCES, strict=True):
        spread = _spread(np.dstack([(ratio - light) * weights[..., None], weights]), reach * scale)
        light += spread[..., :3] / (spread[..., 3:] + DAMPING)
        if reach == REACHES[-1]:
            break
        tone = _tone(reference, seen / np.exp(light), weights)
        ratio = _log_ratio(seen, np.maximum(cv2.transform(reference, tone), 0))
        weights = bare / (1 + (lengths(ratio - light) / tolerance) ** 2) ** 2 + 1e-6
    return Lighting(np.exp(light), tone)


def _log_ratio(seen: Array, reference: Array) -> Array:
    return np.asarray(np.log((seen + 1) / (reference + 1)))


def _spread(raster: Array, sigma: float) -> Array:
    """A wide blur, done on fewer cells."""
    step = max(1, int(sigma / 2))
    return resized(blurred(resized(raster, raster[::step, ::step]), sigma / step), raster)


def _tone(reference: Array, seen: Array, weights: Array) -> Array:
    source, target, share = reference.reshape(-1, 3), seen.reshape(-1, 3), weights.ravel() / weights.sum()
    source_mean, target_mean = share @ source, share @ target
    weighted = (source - source_mean).T * share
    prior = STIFFNESS * np.eye(3)
    linear = np.linalg.solve(weighted @ (source - source_mean) + prior, weighted @ (target - target_mean) + prior).T
    return np.column_stack([linear, target_mean - linear @ source_mean]).astype(np.float32)
