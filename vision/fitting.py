"""Move a rough pose to the exact one, and choose the face that suits it."""

import numpy as np

from calibration.arrays import Array
from calibration.pictures import Picture
from vision.batches import in_batches
from vision.gallery import MEDIUM, SHIFTS, Gallery
from vision.matches import Matches
from vision.patches import cut_out, in_raster, nudged, stepped
from vision.registration import SCALE

STEPS = 3
BATCH = 60
HOPELESS = 0.5  # a correlation from which no change of face recovers
QUARTER_TURNS = np.array([np.linalg.matrix_power([[0, -1, 0], [1, 0, 0], [0, 0, 1]], count) for count in range(4)])


def fitted(evened: Picture, guesses: Matches, gallery: Gallery) -> Matches:
    """Align each patch with its face, choose the face again now that it is nearly straight, and align with that."""

    def fit(part: slice) -> Matches:
        rough = aligned(evened, guesses[part], gallery)
        rough = rough[rough.scores > HOPELESS]
        return aligned(evened, _chosen(evened, rough.poses, gallery), gallery) if len(rough) else rough

    return sum(in_batches(fit, len(guesses), BATCH), Matches.none())


def fitted_squares(evened: Picture, squares: Array, gallery: Gallery) -> Matches:
    """The face and quarter turn that suit each square best."""
    if not len(squares):
        return Matches.none()
    turned = _chosen(evened, (squares[:, None] @ QUARTER_TURNS).reshape(-1, 2, 3), gallery)
    return fitted(evened, turned[turned.scores.reshape(-1, 4).argmax(axis=1) + 4 * np.arange(len(squares))], gallery)


def medium_vectors(evened: Picture, poses: Array) -> Array:
    return MEDIUM.unit(cut_out(evened, in_raster(poses, SCALE), MEDIUM.size))


def _chosen(evened: Picture, poses: Array, gallery: Gallery) -> Matches:
    likeness = gallery.likeness(medium_vectors(evened, poses)).reshape(len(poses), -1)
    shifts, faces = np.divmod(likeness.argmax(axis=1), len(gallery.names))
    return Matches(nudged(poses, -SHIFTS[shifts]), faces, likeness.max(axis=1))


def aligned(evened: Picture, matches: Matches, gallery: Gallery) -> Matches:
    """Gauss-Newton steps towards the pose at which each patch correlates best with its face."""
    poses, solver, expected = matches.poses, gallery.medium_solvers[matches.faces], gallery.medium[matches.faces]
    for _ in range(STEPS):
        poses = stepped(poses, solver, cut_out(evened, in_raster(poses, SCALE), MEDIUM.size))
    return Matches(poses, matches.faces, np.einsum("ij,ij->i", medium_vectors(evened, poses), expected))
