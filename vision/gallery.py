"""The known faces, prepared once at each of the three sizes at which they are compared."""

from collections.abc import Mapping

import cv2
import numpy as np

from calibration.arrays import Array, blurred
from calibration.pictures import Picture, as_picture
from vision.patches import Band, cut_out, motions, opponents, poses_at, softened, unit_vectors

THUMB = 13  # pixels across a counter in the search: one pixel of shift then still correlates
THUMB_BLUR = 0.7  # pixels
DISC = np.asarray(np.hypot(*np.mgrid[:THUMB, :THUMB] - THUMB // 2) < THUMB / 2 - 0.2)  # inside the face at any angle
ANGLES = np.linspace(0, 2 * np.pi, 32, endpoint=False)  # half a step moves the rim by half a pixel
DIMENSIONS = 64  # principal components of the thumbnails; they hold over 95% of the variance
PROTOTYPES = 40  # typical faces that stand in for all, so that the search costs the same for any number
MEDIUM = Band(size=22, shading=3.0, kept=0.4)  # for finding the exact pose
MEDIUM_BLUR = 0.75  # pixels: what flattening and cutting out do to a sharp picture
FINE = Band(size=40, shading=4.0, kept=0.35)  # for telling faces apart: a unit's name is 5 pixels high
FINE_BLUR = 1.0  # pixels, for the shortlist: between a phone and a webcam
SOURCE = 8 * THUMB


class Gallery:
    def __init__(self, faces: Mapping[str, Picture]) -> None:
        self.names = tuple(faces)
        sources = [
            as_picture(cv2.resize(face, (SOURCE, SOURCE), interpolation=cv2.INTER_AREA)) for face in faces.values()
        ]
        whole = poses_at(np.full((1, 2), (SOURCE - 1) / 2), np.zeros(1), SOURCE)
        self.fine = np.concatenate([cut_out(source, whole, FINE.size, 3) for source in sources])
        medium = softened(np.concatenate([cut_out(source, whole, MEDIUM.size, 4) for source in sources]), MEDIUM_BLUR)
        self.medium = MEDIUM.unit(medium)
        """One unit vector for each face."""
        self._medium = medium
        self.fine_vectors = FINE.unit(softened(self.fine, FINE_BLUR))

        thumbs = np.stack([_turned_thumbs(source) for source in sources])
        typical = thumbs[_typical(thumbs[:, 0])].reshape(-1, thumbs.shape[-1])
        self.basis = np.ascontiguousarray(np.linalg.eigh(typical.T @ typical)[1][:, -DIMENSIONS:])
        self.prototypes = typical @ self.basis
        self.thumbs = thumbs.reshape(-1, thumbs.shape[-1]) @ self.basis
        """Every face at every one of `ANGLES`, in the `basis`."""

    def medium_motions(self, faces: Array) -> Array:
        """How the `medium` vectors of these faces change with shift, growth and turn."""
        patches = self._medium[faces]
        changes = MEDIUM.of(motions(patches, affine=False))
        changes -= changes.mean(axis=(3, 4), keepdims=True)
        norms = np.einsum("ij,ij->i", MEDIUM.of(patches).reshape(len(faces), -1), self.medium[faces]) + 1e-3
        return np.asarray(changes.reshape(len(faces), 4, -1) / norms[:, None, None])


def _turned_thumbs(source: Picture) -> Array:
    small = blurred(
        opponents(cv2.resize(source, (2 * THUMB, 2 * THUMB), interpolation=cv2.INTER_AREA)), 2.3 * THUMB_BLUR
    )
    ys, xs = (steps[DISC] * 2.0 for steps in np.mgrid[:THUMB, :THUMB] - THUMB // 2)
    cos, sin = np.cos(ANGLES)[:, None], np.sin(ANGLES)[:, None]
    across, down = ((axis + THUMB - 0.5).astype(np.float32) for axis in (cos * xs + sin * ys, cos * ys - sin * xs))
    turned = cv2.remap(small, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return unit_vectors(turned.transpose(0, 2, 1))


def _typical(vectors: Array) -> list[int]:
    """Faces chosen one by one so that every face has a close likeness among them, the odd ones out included."""
    distances = (1 - vectors @ vectors.T) ** 2
    chosen: list[int] = []
    nearest = np.full(len(vectors), np.inf)
    for _ in range(min(PROTOTYPES, len(vectors))):
        chosen.append(int(np.minimum(distances, nearest).sum(axis=1).argmin()))
        nearest = np.minimum(nearest, distances[chosen[-1]])
    return chosen
