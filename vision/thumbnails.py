"""Every face at every angle, small enough to try everywhere."""

import cv2
import numpy as np

from calibration.arrays import Array, blurred, lengths
from vision.patches import opponents

SIZE = 15  # pixels across a counter: one pixel of shift then still correlates
BLUR = 0.7  # pixels
YS, XS = np.mgrid[:SIZE, :SIZE] - SIZE // 2
DISC = np.asarray(np.hypot(YS, XS) < SIZE / 2 - 0.9)  # clear of the rim at any angle
ANGLES = np.linspace(0, 2 * np.pi, 32, endpoint=False)  # half a step moves the rim by half a pixel
DIMENSIONS = 72  # principal components; three times as many find no more counters
PROTOTYPES = 32  # typical faces that stand in for all, so that the search costs the same for any number


class Thumbnails:
    def __init__(self, lights: list[Array]) -> None:
        """From faces whose levels are proportional to light."""
        shading = _shading()
        turned = np.stack([_turned(light) for light in lights])
        turned -= turned @ shading @ shading.T
        turned /= lengths(turned)[..., None] + np.float32(1e-3)
        typical = turned[_typical(turned[:, 0])].reshape(-1, len(shading))
        _, components = np.linalg.eigh(typical.T @ typical - shading @ shading.T)  # which sorts shading last
        basis = components[:, -DIMENSIONS:]
        self._projection = np.column_stack([basis, shading])
        self.prototypes = typical @ basis
        self.all = turned.reshape(-1, len(shading)) @ basis
        """By face, and then by angle."""

    def described(self, discs: Array) -> Array:
        """Vectors whose dot product with a thumbnail is their correlation, shading aside."""
        parts = discs @ self._projection
        energy = lengths(discs) ** 2 - lengths(parts[:, DIMENSIONS:]) ** 2
        return np.asarray(parts[:, :DIMENSIONS] / np.sqrt(np.maximum(energy, DISC.sum(), dtype=np.float32))[:, None])


def _shading() -> Array:
    """Orthonormal columns for what light does to a disc: any tint, and brightness that slopes any way."""
    flat, brightness = np.ones(DISC.sum()), np.eye(3)[0]
    patterns = [np.outer(flat, channel) for channel in np.eye(3)] + [np.outer(at[DISC], brightness) for at in (XS, YS)]
    return np.asarray(np.linalg.qr(np.reshape(patterns, (len(patterns), -1)).T)[0], np.float32)


def _turned(light: Array) -> Array:
    double = blurred(opponents(np.sqrt(cv2.resize(light, (2 * SIZE,) * 2, interpolation=cv2.INTER_AREA))), 2.4 * BLUR)
    xs, ys, cos, sin = 2 * XS[DISC], 2 * YS[DISC], np.cos(ANGLES)[:, None], np.sin(ANGLES)[:, None]
    across, down = ((axis + SIZE - 0.5).astype(np.float32) for axis in (cos * xs + sin * ys, cos * ys - sin * xs))
    return cv2.remap(double, across, down, cv2.INTER_LINEAR).reshape(len(ANGLES), -1)


def _typical(vectors: Array) -> list[int]:
    """Faces chosen one by one so that every face has a close likeness among them, the odd ones out included."""
    distances = (1 - vectors @ vectors.T) ** 2
    chosen: list[int] = []
    nearest = np.full(len(vectors), np.inf)
    for _ in range(min(PROTOTYPES, len(vectors))):
        chosen.append(int(np.minimum(distances, nearest).sum(axis=1).argmin()))
        nearest = np.minimum(nearest, distances[chosen[-1]])
    return chosen
