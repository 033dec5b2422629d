"""The known faces, prepared once at each of the three sizes at which they are compared."""

from collections.abc import Mapping
from functools import cached_property

import cv2
import numpy as np

from calibration.arrays import Array
from calibration.looks import face_of
from calibration.pictures import Picture, as_picture
from vision.patches import INNER, OPPONENTS, Band, aligners, motions, recoloured, shifted, softened
from vision.thumbnails import Thumbnails

MEDIUM = Band(size=22, shading=2.5, kept=0.3, rim=(0.3, 0.75))  # for finding the exact pose
MEDIUM_BLUR = 0.9  # pixels: between what flattening leaves of a sharp photo and of a webcam frame
# Two faces often carry the same print a little out of register, so each has to be tried at its own best shift.
SHIFT_STEP, SHIFT_STEPS = 0.04, 5  # in sides, about one pixel of a medium patch; and how many each way
SHIFTS = (np.indices((SHIFT_STEPS, SHIFT_STEPS))[::-1].reshape(2, -1).T - SHIFT_STEPS // 2) * SHIFT_STEP

FINE = Band(size=40, shading=4.0, kept=0.35)  # for telling faces apart: a unit's name is 5 pixels high
BLURS = np.array([0.35, 0.55, 0.8, 1.1, 1.5, 2.0, 2.6])  # pixels; the last is too blurred to be sure of a figure
FINE_BLUR = 1.0  # pixels, for the shortlist: between a phone and a webcam

SOURCE = 100  # pixels across, so that the rim which is left out is a whole number of them


class Gallery:
    def __init__(self, faces: Mapping[str, Picture]) -> None:
        self._faces = faces
        self.names = np.array([face_of(look) for look in faces], object)
        """The looks of one face share its name."""
        # A lens mixes light, not grey levels: blurred, white figures with a black outline are pale and not grey.
        lights = [_reduced(face.astype(np.float32) ** 2, SOURCE) for face in faces.values()]
        self._fine = _inner_patches(lights, FINE.size)
        self._levels = _inner_patches([np.sqrt(light) for light in lights], FINE.size)
        self.colours = recoloured(self._levels, OPPONENTS).mean(axis=(2, 3))
        """The mean brightness and hues of each face."""
        self.fine_vectors = FINE.unit(_developed(softened(self._fine, FINE_BLUR)))
        bright = [FINE.unit(_developed(softened(self._fine, blur))[:, :1]) for blur in BLURS.tolist()]
        self.at_each_blur = np.stack(bright, axis=1)
        """The brightness of every face at each of `BLURS`, as unit vectors."""

        sharp = _developed(_inner_patches(lights, MEDIUM.size))
        self._shifted = np.concatenate([MEDIUM.unit(shifted(sharp, by, np.array(MEDIUM_BLUR))) for by in SHIFTS])
        medium = softened(sharp, MEDIUM_BLUR)
        self.medium = MEDIUM.unit(medium)
        """One unit vector for each face."""
        self.medium_solvers = _solvers(medium, self.medium)
        """For `stepped`, on patches as they are cut out."""
        self.thumbnails = Thumbnails(lights)

    @cached_property
    def in_grey(self) -> "Gallery":
        """The same faces as a black-and-white printer makes them."""
        greys = (cv2.cvtColor(face, cv2.COLOR_BGR2GRAY) for face in self._faces.values())
        return Gallery({name: as_picture(cv2.merge([grey] * 3)) for name, grey in zip(self._faces, greys, strict=True)})

    def likeness(self, vectors: Array) -> Array:
        """The correlation of medium patches with every face at each of `SHIFTS`, indexed by patch, shift and face."""
        return np.asarray(vectors @ self._shifted.T).reshape(len(vectors), len(SHIFTS), -1)

    def fine(self, faces: Array, shifts: Array, blurs: Array) -> Array:
        """Fine patches of these faces, as a camera with this much blur would show them."""
        return _developed(shifted(self._fine[faces], shifts, blurs))

    def fine_brightness(self, faces: Array, blurs: Array) -> Array:
        """As a program would blur these faces, by mixing grey levels. A camera's pictures have some of both."""
        return shifted(recoloured(self._levels[faces], OPPONENTS)[:, :1], np.zeros(2), blurs)


def _reduced(light: Array, size: int) -> Array:
    return cv2.resize(light, (size, size), interpolation=cv2.INTER_AREA)


def _inner_patches(lights: list[Array], size: int) -> Array:
    rim = round(SOURCE * (1 - INNER) / 2)
    return np.stack([_reduced(light[rim:-rim, rim:-rim], size).transpose(2, 0, 1) for light in lights])


def _developed(light: Array) -> Array:
    return recoloured(np.sqrt(light), OPPONENTS)


def _solvers(patches: Array, vectors: Array) -> Array:
    """The band is applied here, once, so that aligning need not apply it to every patch at every step."""
    changes = MEDIUM.of(motions(patches, affine=False))
    changes -= changes.mean(axis=(3, 4), keepdims=True)
    norms = np.einsum("ij,ij->i", MEDIUM.of(patches).reshape(vectors.shape), vectors) + 1e-3
    solvers = aligners(vectors, changes.reshape(len(patches), 4, -1) / norms[:, None, None])
    return MEDIUM.folded_into(solvers.reshape(len(patches), -1, *patches.shape[1:])).reshape(solvers.shape)
