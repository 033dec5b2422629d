"""The known faces, prepared once at each of the three sizes at which they are compared."""

from collections.abc import Mapping

import cv2
import numpy as np

from calibration.arrays import Array
from calibration.pictures import Picture
from vision.patches import INNER, OPPONENTS, Band, aligning_steps, motions, recoloured, shifted, softened, unit_vectors

THUMB = 13  # pixels across a counter in the search: one pixel of shift then still correlates
THUMB_BLUR = 0.6  # pixels
DISC = np.asarray(np.hypot(*np.mgrid[:THUMB, :THUMB] - THUMB // 2) < THUMB / 2 - 0.7)  # clear of the rim at any angle
ANGLES = np.linspace(0, 2 * np.pi, 32, endpoint=False)  # half a step moves the rim by half a pixel
DIMENSIONS = 80  # principal components of the thumbnails
PROTOTYPES = 40  # typical faces that stand in for all, so that the search costs the same for any number

MEDIUM = Band(size=22, shading=3.0, kept=0.4)  # for finding the exact pose
MEDIUM_BLUR = 0.75  # pixels: what flattening and cutting out do to a sharp picture
# Two faces often carry the same print a little out of register, so each has to be tried at its own best shift.
SHIFT_STEP, SHIFT_STEPS = 0.04, 5  # in sides, about one pixel of a medium patch; and how many each way
SHIFTS = (np.indices((SHIFT_STEPS, SHIFT_STEPS))[::-1].reshape(2, -1).T - SHIFT_STEPS // 2) * SHIFT_STEP

FINE = Band(size=40, shading=4.0, kept=0.35)  # for telling faces apart: a unit's name is 5 pixels high
BLURS = np.array([0.35, 0.55, 0.8, 1.1, 1.5, 2.0])  # pixels: from a sharp photo to the far side of a webcam frame
FINE_BLUR = 1.0  # pixels, for the shortlist: between a phone and a webcam

SOURCE = 100  # pixels across, so that the rim which is left out is a whole number of them


class Gallery:
    def __init__(self, faces: Mapping[str, Picture]) -> None:
        self.names = tuple(faces)
        # A lens mixes light, not grey levels: blurred, white figures with a black outline are pale and not grey.
        lights = [_reduced(face.astype(np.float32) ** 2, SOURCE) for face in faces.values()]
        self._fine = _inner_patches(lights, FINE.size)
        self.fine_vectors = FINE.unit(_developed(softened(self._fine, FINE_BLUR)))
        bright = [FINE.unit(_developed(softened(self._fine, blur))[:, :1]) for blur in BLURS.tolist()]
        self.at_each_blur = np.stack(bright, axis=1)
        """The brightness of every face at each of `BLURS`, as unit vectors."""

        sharp = _developed(_inner_patches(lights, MEDIUM.size))
        self._shifted = np.concatenate([MEDIUM.unit(shifted(sharp, by, np.array(MEDIUM_BLUR))) for by in SHIFTS])
        medium = softened(sharp, MEDIUM_BLUR)
        self.medium = MEDIUM.unit(medium)
        """One unit vector for each face."""
        self.medium_solvers = aligning_steps(_unit_motions(medium, self.medium))
        """What turns a difference from those vectors into a shift, a growth and a turn."""

        thumbs = np.stack([_turned_thumbs(light) for light in lights])
        typical = thumbs[_typical(thumbs[:, 0])].reshape(-1, thumbs.shape[-1])
        self.basis = np.ascontiguousarray(np.linalg.eigh(typical.T @ typical)[1][:, -DIMENSIONS:])
        self.prototypes = typical @ self.basis
        self.thumbs = thumbs.reshape(-1, thumbs.shape[-1]) @ self.basis
        """Every face at every one of `ANGLES`, in the `basis`."""

    def likeness(self, vectors: Array) -> Array:
        """The correlation of medium patches with every face at each of `SHIFTS`, indexed by patch, shift and face."""
        return np.asarray(vectors @ self._shifted.T).reshape(len(vectors), len(SHIFTS), -1)

    def fine(self, faces: Array, shifts: Array, blurs: Array) -> Array:
        """Fine patches of these faces, as a camera with this much blur would show them."""
        return _developed(shifted(self._fine[faces], shifts, blurs))


def _reduced(light: Array, size: int) -> Array:
    return cv2.resize(light, (size, size), interpolation=cv2.INTER_AREA)


def _inner_patches(lights: list[Array], size: int) -> Array:
    rim = round(SOURCE * (1 - INNER) / 2)
    return np.stack([_reduced(light[rim:-rim, rim:-rim], size).transpose(2, 0, 1) for light in lights])


def _developed(light: Array) -> Array:
    return recoloured(np.sqrt(light), OPPONENTS)


def _unit_motions(patches: Array, vectors: Array) -> Array:
    changes = MEDIUM.of(motions(patches, affine=False))
    changes -= changes.mean(axis=(3, 4), keepdims=True)
    norms = np.einsum("ij,ij->i", MEDIUM.of(patches).reshape(vectors.shape), vectors) + 1e-3
    return np.asarray(changes.reshape(len(patches), 4, -1) / norms[:, None, None])


def _turned_thumbs(light: Array) -> Array:
    small = softened(_developed(_reduced(light, 2 * THUMB).transpose(2, 0, 1)), 2.4 * THUMB_BLUR)
    ys, xs = (steps[DISC] * 2.0 for steps in np.mgrid[:THUMB, :THUMB] - THUMB // 2)
    cos, sin = np.cos(ANGLES)[:, None], np.sin(ANGLES)[:, None]
    across, down = ((axis + THUMB - 0.5).astype(np.float32) for axis in (cos * xs + sin * ys, cos * ys - sin * xs))
    return unit_vectors(np.stack([cv2.remap(channel, across, down, cv2.INTER_LINEAR) for channel in small], axis=1))


def _typical(vectors: Array) -> list[int]:
    """Faces chosen one by one so that every face has a close likeness among them, the odd ones out included."""
    distances = (1 - vectors @ vectors.T) ** 2
    chosen: list[int] = []
    nearest = np.full(len(vectors), np.inf)
    for _ in range(min(PROTOTYPES, len(vectors))):
        chosen.append(int(np.minimum(distances, nearest).sum(axis=1).argmin()))
        nearest = np.minimum(nearest, distances[chosen[-1]])
    return chosen
