"""Square cut-outs of counters, handled many at a time.

A pose is the 2 x 3 matrix that takes a face, from -0.5 to 0.5 each way, onto the sheet. A batch of patches has the
shape (patch, channel, row, column), and its channels are brightness, red over green, and blue over yellow.
"""

from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from calibration.arrays import Array, cell_centres, lengths
from calibration.pictures import Picture

INNER = 0.92  # the share of a face's width that is compared: its rim is rounded, worn and blurred into the map
LARGEST_STEP = 0.08  # of a side: slopes say nothing about what lies farther away
OPPONENTS = np.array([[0.15, 0.55, 0.3], [0, -0.5, 0.5], [0.45, -0.25, -0.2]], np.float32)
CORNERS = np.array([[-0.5, -0.5, 1], [0.5, -0.5, 1], [0.5, 0.5, 1], [-0.5, 0.5, 1]])
FREEDOMS = np.array(  # of a pose, each as the nine entries of a matrix
    [
        [0, 0, 1, 0, 0, 0, 0, 0, 0],  # shift across
        [0, 0, 0, 0, 0, 1, 0, 0, 0],  # shift down
        [1, 0, 0, 0, 1, 0, 0, 0, 0],  # grow
        [0, -1, 0, 1, 0, 0, 0, 0, 0],  # turn
        [1, 0, 0, 0, -1, 0, 0, 0, 0],  # stretch
        [0, 1, 0, 1, 0, 0, 0, 0, 0],  # shear
    ]
)


@dataclass(frozen=True)
class Band:
    """Which details of a patch count. Lengths are in pixels of the patch."""

    size: int
    shading: float
    """Variation broader than this is mostly light and shadow..."""
    kept: float
    """...so only this share of it counts."""
    rim: tuple[float, ...] = ()
    """The weights of the outermost rings of pixels, where the map's colour bleeds in."""

    def of(self, patches: Array) -> Array:
        return self._tapered(patches - np.float32(1 - self.kept) * softened(patches, self.shading))

    def folded_into(self, weights: Array) -> Array:
        """Weights that give on a plain patch what these give on its band."""
        matrix = blur_matrix(self.size, self.shading)
        weights = _centred(weights * self._taper) if self.rim else weights
        return np.asarray(weights - np.float32(1 - self.kept) * (matrix.T @ weights @ matrix))

    def unit(self, patches: Array) -> Array:
        """Vectors whose dot product is the correlation of two patches."""
        return unit_vectors(self.of(patches))

    def _tapered(self, patches: Array) -> Array:
        return np.asarray(_centred(patches) * self._taper) if self.rim else patches

    @cached_property
    def _taper(self) -> Array:
        weights = np.array([*self.rim, *[1] * (self.size - 2 * len(self.rim)), *self.rim[::-1]], np.float32)
        return np.outer(weights, weights)


def _centred(patches: Array) -> Array:
    return np.asarray(patches - patches.mean(axis=(-2, -1), keepdims=True))


def unit_vectors(patches: Array) -> Array:
    """Without each channel's mean, and of length one."""
    vectors = _centred(patches).reshape(len(patches), -1)
    return np.asarray(vectors / (lengths(vectors)[:, None] + np.float32(1e-3)))


def opponents(colours: Array) -> Array:
    return cv2.transform(colours.astype(np.float32), OPPONENTS)


def recoloured(patches: Array, matrix: Array) -> Array:
    rows = patches.reshape(*patches.shape[:-2], -1)
    return np.asarray(matrix.astype(np.float32) @ rows).reshape(patches.shape)


def softened(patches: Array, sigma: float) -> Array:
    matrix = blur_matrix(patches.shape[-1], sigma)
    return np.asarray(matrix @ (patches.reshape(-1, len(matrix)) @ matrix.T).reshape(patches.shape))


@cache
def blur_matrix(size: int, sigma: float) -> Array:
    return _blur_matrices(size, np.array(sigma), np.array(0))


def shifted(patches: Array, shifts: Array, sigmas: Array) -> Array:
    """Patches moved by an x and y in sides, and blurred, in one step. Their rims continue into the gaps."""
    size = patches.shape[-1]
    across, down = (_blur_matrices(size, sigmas, shifts[..., axis] * size / INNER)[..., None, :, :] for axis in (0, 1))
    return np.asarray(down @ patches @ across.swapaxes(-1, -2))


def _blur_matrices(size: int, sigmas: Array, shifts: Array) -> Array:
    steps = np.arange(size, dtype=np.float32)
    sources = np.clip(steps - shifts[..., None].astype(np.float32), 0, size - 1)
    distances = ((sources[..., None] - steps) / sigmas[..., None, None].astype(np.float32)) ** 2
    weights = np.exp(-0.5 * np.minimum(distances, 30))  # any smaller would make denormal numbers, which are slow
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def face_points(size: int) -> Array:
    """The x and y, on the face, of each pixel of a patch."""
    return np.asarray((cell_centres((1, 1), size) - 0.5) * INNER, np.float32)


def poses_at(centres: Array, angles: Array, side: float) -> Array:
    cos, sin = side * np.cos(angles), side * np.sin(angles)
    return np.stack([cos, -sin, centres[:, 0], sin, cos, centres[:, 1]], axis=-1).reshape(-1, 2, 3)


def sides(poses: Array) -> Array:
    return np.asarray(np.sqrt(np.abs(np.linalg.det(poses[:, :, :2]))))


def corners(poses: Array) -> Array:
    return np.asarray(CORNERS @ poses.transpose(0, 2, 1))


def in_raster(poses: Array, scale: float) -> Array:
    """Poses in the pixels of a raster of the sheet."""
    return np.asarray(poses * scale - [0, 0, 0.5])


def cut_out(picture: Picture, poses: Array, size: int, oversampling: int = 1) -> Array:
    """Patches of `size` pixels, at poses that are given in the picture's pixels."""
    fine = size * oversampling
    first, step = (0.5 / fine - 0.5) * INNER, INNER / fine
    strip = np.empty((len(poses), fine, fine, 3), np.uint8)
    for patch, matrix in zip(strip, poses @ [[step, 0, first], [0, step, first], [0, 0, 1]], strict=True):
        cv2.warpAffine(
            picture, matrix, (fine, fine), patch, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
        )
    reduced = cv2.resize(strip.reshape(-1, fine, 3), (size, size * len(poses)), interpolation=cv2.INTER_AREA)
    return np.ascontiguousarray(opponents(reduced).reshape(-1, size, size, 3).transpose(0, 3, 1, 2))


def motions(patches: Array, affine: bool) -> Array:
    """How each patch changes with each of the `FREEDOMS`: all six, or the first four."""
    size = patches.shape[-1]
    down, across = (slope * np.float32(size / INNER) for slope in np.gradient(patches, axis=(2, 3)))
    x, y = np.moveaxis(face_points(size), -1, 0)
    a, b, c, d = across * x, across * y, down * x, down * y
    return np.stack([across, down, a + d, c - b, *((a - d, b + c) if affine else ())], axis=1)


def nudged(poses: Array, steps: Array) -> Array:
    """The poses at which patches that look moved by `steps` of shift, growth, turn and stretch look unmoved."""
    return np.asarray(poses @ np.linalg.inv(np.eye(3) + (steps @ FREEDOMS[: steps.shape[1]]).reshape(-1, 3, 3)))


def least_squares(patterns: Array, damping: float) -> Array:
    """For each set of patterns, the matrix that says how much of each a vector holds."""
    gram = patterns @ patterns.transpose(0, 2, 1)
    ridge = damping * np.einsum("nii->ni", gram)[:, :, None] + np.float32(1e-6)
    return np.asarray(np.linalg.inv(gram + ridge * np.eye(gram.shape[1], dtype=np.float32)) @ patterns)


def aligners(faces: Array, changes: Array, damping: float = 1e-3) -> Array:
    """What `stepped` needs for each face, given as a unit vector with its `motions`."""
    changes = changes - (changes @ faces[..., None]) * faces[:, None]
    return np.concatenate([faces[:, None], least_squares(changes, damping)], axis=1)


def stepped(poses: Array, solvers: Array, patches: Array) -> Array:
    """Poses after one Gauss-Newton step towards the best correlation of each patch with its face."""
    measures = (solvers @ patches.reshape(len(patches), -1, 1))[..., 0]
    steps = measures[:, 1:] / (np.abs(measures[:, :1]) + 1e-6)
    return nudged(poses, np.clip(steps, -LARGEST_STEP, LARGEST_STEP))
