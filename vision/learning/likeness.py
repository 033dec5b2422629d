"""Whether two pictures show the same face, whichever way each is turned."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibration.arrays import Array
from calibration.pictures import Picture
from vision.fitting import QUARTER_TURNS
from vision.gallery import FINE, MEDIUM, MEDIUM_BLUR, SHIFTS
from vision.misfits import misfit_products
from vision.naming import soft_hues
from vision.patches import aligners, cut_out, motions, nudged, shifted, softened, stepped

RELATED = 0.6  # the correlation of medium patches below which two faces are not worth aligning
NEAREST = 8  # rivals with which each picture is aligned
SAME = 0.07  # a blemish: twins differ by a third of this, and faces with one other digit by twice this
STEPS = 4
BLURS = (0.5, 0.8, 1.1, 1.5)  # pixels, tried on the sharper of two


@dataclass(frozen=True, eq=False)
class Likeness:
    first: int
    second: int
    blemish: float

    @property
    def is_same(self) -> bool:
        return self.blemish < SAME


def likenesses(firsts: Sequence[Picture], seconds: Sequence[Picture] | None = None) -> list[Likeness]:
    """Of the pairs that are at all alike, the closest first. With no `seconds`, of the `firsts` among themselves."""
    others = firsts if seconds is None else seconds
    if not firsts or not others:
        return []
    fit, poses = rough_fits(firsts, others)
    if seconds is None:
        np.fill_diagonal(fit, -1)
    near = (fit > RELATED) & (fit >= np.sort(fit, axis=1)[:, -NEAREST:][:, :1])
    pairs = np.argwhere(np.triu(near | near.T) if seconds is None else near).tolist()
    found = [Likeness(a, b, _compared(firsts[a], others[b], poses[a, b])) for a, b in pairs]
    return sorted(found, key=lambda likeness: likeness.blemish)


def in_pixels(poses: Array, picture: Picture) -> Array:
    size = np.array(picture.shape[1::-1])[:, None]
    return np.asarray(np.add(poses, [0, 0, 0.5]) * size - [0, 0, 0.5])


def _patches(picture: Picture, poses: Array, size: int) -> Array:
    return cut_out(picture, in_pixels(poses, picture), size, 1 + len(picture) // size)


def rough_fits(firsts: Sequence[Picture], seconds: Sequence[Picture]) -> tuple[Array, Array]:
    """For each pair, the best correlation at any quarter turn and small shift, and that pose."""
    turns = QUARTER_TURNS[:, :2].astype(float)
    faces = np.concatenate([_patches(picture, turns[:1], MEDIUM.size) for picture in firsts])
    seen = np.concatenate([_patches(picture, turns, MEDIUM.size) for picture in seconds])
    vectors = MEDIUM.unit(softened(seen, MEDIUM_BLUR))
    fits = np.stack([MEDIUM.unit(shifted(faces, by, np.array(MEDIUM_BLUR))) @ vectors.T for by in SHIFTS], axis=-1)
    fits = fits.reshape(len(firsts), len(seconds), -1)
    turn, shift = np.divmod(fits.argmax(axis=-1).ravel(), len(SHIFTS))
    return fits.max(axis=-1), nudged(turns[turn], -SHIFTS[shift]).reshape(*fits.shape[:2], 2, 3)


def exact_pose(first: Picture, second: Picture, pose: Array) -> Array:
    """The exact pose of the first face within the second picture, in sides from its middle."""
    face, poses = _patches(first, np.eye(2, 3)[None], FINE.size), pose[None]
    bright = FINE.unit(softened(face[:, :1], 1.0))
    changes = motions(bright.reshape(1, 1, FINE.size, FINE.size), affine=True)
    solver = aligners(bright, changes.reshape(1, 6, -1), 0.02)
    for _ in range(STEPS):
        poses = stepped(poses, solver, FINE.unit(softened(_patches(second, poses, FINE.size)[:, :1], 1.0)))
    return np.asarray(poses[0])


def _compared(first: Picture, second: Picture, pose: Array) -> float:
    face, other = _patches(first, np.eye(2, 3)[None], FINE.size), exact_pose(first, second, pose)[None]
    pair = soft_hues(np.concatenate([face, _patches(second, other, FINE.size)]))
    # Either may be the sharper.
    softer = np.stack([softened(pair, blur) for blur in BLURS], axis=1)
    seen = np.repeat(softer[::-1, 0], len(BLURS), axis=0)
    faces = softer.reshape(-1, *pair.shape[1:])
    best = np.einsum("ij,ij->i", FINE.unit(seen[:, :1]), FINE.unit(faces[:, :1])).argmax(keepdims=True)
    _, blemishes = misfit_products(seen[best], faces[best, None], np.zeros_like(seen[best, :1]))
    return float(blemishes[0, 0])
