"""Places where a known face may lie."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from calibration.arrays import Array, Mask

APART = 0.68  # in sides, the least distance of two counters' centres; a tall stack leans over its neighbour


@dataclass(frozen=True, eq=False)
class Matches:
    """Poses, each with the face that suits it best and their correlation."""

    poses: Array
    faces: Array
    scores: Array

    @classmethod
    def none(cls) -> "Matches":
        return cls(np.zeros((0, 2, 3)), np.zeros(0, int), np.zeros(0))

    def __len__(self) -> int:
        return len(self.poses)

    def __getitem__(self, which: Array | slice) -> "Matches":
        return Matches(self.poses[which], self.faces[which], self.scores[which])

    def __add__(self, other: "Matches") -> "Matches":
        pairs = (self.poses, other.poses), (self.faces, other.faces), (self.scores, other.scores)
        return Matches(*map(np.concatenate, pairs))

    @property
    def centres(self) -> Array:
        return self.poses[:, :, 2]

    def best_first(self) -> "Matches":
        return self[np.argsort(-self.scores, kind="stable")]

    def one_a_place(self, side: float) -> "Matches":
        ranked = self.best_first()
        return ranked[leaders(ranked.centres, side)]


def leaders(centres: Array, side: float) -> Mask:
    """Going down the list, the counters that leave room for those already taken."""
    taken, free = np.zeros(len(centres), bool), np.ones(len(centres), bool)
    points = centres[:, 0] + 1j * centres[:, 1]
    while free.any():
        index = free.argmax()
        taken[index] = True
        free[index:] &= np.abs(points[index:] - points[index]) > APART * side
    return taken


def clear_of(centres: Array, others: Array, side: float) -> Mask:
    """Which counters leave room for all the `others`."""
    return np.asarray(cdist(centres, others).min(axis=1, initial=np.inf) > APART * side)
