"""How much of a fine patch each of a few faces leaves unexplained.

A patch is explained as a face, in the colours that this picture gives to faces, plus what light, blur and a slightly
wrong pose can add. Parts that no face explains are taken to be covered, and count for little.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from calibration.arrays import Array, lengths
from vision.gallery import FINE
from vision.patches import blur_matrix, face_points, least_squares, motions, recoloured, softened, unit_vectors

OUTLIER = 6.0  # times the patch's typical misfit, beyond which a part of it is taken to be covered
RIM = 6  # pixels of a patch that a neighbouring stack or its shadow often covers
UNSEEN_HUES = 0.002  # the weight of "unchanged" for hues that the counters in view do not have


@dataclass(frozen=True, eq=False)
class Colouring:
    """What the printer, the lamp and the camera together do to a face's colours."""

    matrix: Array
    offset: Array

    @classmethod
    def fitted(cls, seen: Array, faces: Array) -> Self:
        target, source = (
            np.moveaxis(batch[..., ::2, ::2], 1, 0).reshape(3, -1).astype(float) for batch in (seen, faces)
        )
        target_mean, source_mean = target.mean(axis=1), source.mean(axis=1)
        source = source - source_mean[:, None]
        gram, cross = source @ source.T, source @ target.T
        prior = (UNSEEN_HUES * gram[0, 0] + 1) * np.eye(3)
        matrix = np.linalg.solve(gram + prior, cross + prior * cross[0, 0] / (gram[0, 0] + 1)).T
        return cls(matrix, (target_mean - matrix @ source_mean).astype(np.float32))

    def of(self, faces: Array) -> Array:
        return np.asarray(recoloured(faces, self.matrix) + self.offset[:, None, None])

    def distances(self, seen: Array, colours: Array) -> Array:
        """Of each patch's mean from each of these, in grey levels. Brightness, which shade alters, counts little."""
        return lengths((seen.mean(axis=(2, 3))[:, None] - colours @ self.matrix.T - self.offset) * [0.15, 1, 1])


def misfit_products(seen: Array, faces: Array, mixing: Array) -> tuple[Array, Array]:
    """For each patch, the dot products of what its faces leave unexplained, as shares of the patch's own energy.

    The diagonal has each face's misfit. The first face must be the one that the patch is aligned with, and
    `mixing` is how its brightness depends on the way in which it was blurred. Also gives each face's blemish: its
    misfit at the worst spot away from the rim, which is where another face's digit would show.
    """
    count, rivals = faces.shape[:2]
    patches = FINE.of(np.concatenate([seen[:, None], faces], axis=1))
    vectors, nuisances = patches.reshape(count, rivals + 1, 3, -1), _nuisances(patches[:, 1, :1], FINE.of(mixing))
    residuals, whole = _unexplained(vectors, nuisances)
    squares = np.einsum("nrcp,nrcp->nrp", residuals, residuals).reshape(count, rivals, FINE.size, FINE.size)
    local = softened(squares, 2.0)
    blemishes = local[..., RIM:-RIM, RIM:-RIM].max(axis=(2, 3)) * FINE.size**2 / whole[:, None]
    misfit = local.min(axis=1)
    typical = np.median(misfit[:, ::3, ::3], axis=(1, 2), keepdims=True) + np.float32(1e-3)
    weights = (1 / np.hypot(1, misfit / (OUTLIER * typical))).reshape(count, 1, -1)
    residuals, energy = _unexplained(vectors * weights[:, None], nuisances * weights)
    residuals = residuals.reshape(count, rivals, -1)
    return residuals @ residuals.transpose(0, 2, 1) / energy[:, None, None], blemishes


def _nuisances(bright: Array, mixing: Array) -> Array:
    """The ways in which the brightness of a patch may differ from its face's without being another face."""
    x, y = np.moveaxis(face_points(FINE.size), -1, 0)
    detail = bright - bright.mean(axis=(2, 3), keepdims=True)
    soft = blur_matrix(FINE.size, 1.0)
    light = [np.ones_like(bright), detail * x, detail * y, detail**2]
    focus = [mixing, soft @ bright - bright, bright @ soft.T - bright]
    nuisances = np.concatenate([motions(bright, affine=True), np.stack(light + focus, axis=1)], axis=1)
    nuisances, own = nuisances.reshape(*nuisances.shape[:2], -1), unit_vectors(bright)[:, None]
    return np.asarray(nuisances - (nuisances @ own.transpose(0, 2, 1)) * own)  # none may stand in for the face itself


def _unexplained(vectors: Array, nuisances: Array) -> tuple[Array, Array]:
    """The first of `vectors` is the patch. Each of the others is scaled to fit it, once the nuisances are out."""
    vectors = vectors.copy()
    vectors[:, :, 0] -= (vectors[:, :, 0] @ least_squares(nuisances, 1e-5).transpose(0, 2, 1)) @ nuisances
    rows = vectors.reshape(*vectors.shape[:2], -1)
    energies = np.einsum("nij,nij->ni", rows, rows) + np.float32(1e-3)
    gains = np.maximum(np.einsum("nij,nj->ni", rows[:, 1:], rows[:, 0]), 0) / energies[:, 1:]
    return vectors[:, :1] - gains[..., None, None] * vectors[:, 1:], energies[:, 0]
