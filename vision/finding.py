"""Find each counter of a known face once, with its exact pose."""

import cv2
import numpy as np

from calibration.arrays import Array, Mask, lengths
from calibration.pictures import Picture
from vision.difference import MASK_SCALE
from vision.gallery import MEDIUM, Gallery
from vision.patches import aligning_steps, cut_out, in_raster, nudged, sides
from vision.registration import SCALE
from vision.search import Matches, guess_poses

USUAL_SIDE = 0.79  # in hexes: half-inch counters on 16 mm hexes, and much the same in larger games
OTHER_SIDES = (0.7, 0.89, 0.62, 0.55)  # aligning bridges half the step between any two
SAMPLE = 10  # of the most changed places, on which the side is measured
FILL = 0.35  # the changed share of a counter's middle: a grey face on a grey map changes little more
CERTAIN = 0.85  # a correlation that only the right pose reaches
PLAUSIBLE = 0.6  # below this it is a die, a finger or an unknown face
APART = 0.68  # in sides, the least distance of two centres; a tall stack leans over its neighbour
SIZE_TOLERANCE = 0.12
ROUNDS = 4
ALIGNING_STEPS = (3, 2)  # before and after the face is chosen again
LARGEST_STEP = 0.08  # of a side


def find_counters(evened: Picture, changed: Mask, gallery: Gallery) -> tuple[Matches, float]:
    """The counters that lie where `changed`, and the width of a counter in hexes."""
    middle = round(MASK_SCALE * 0.6) | 1
    fill = cv2.blur(changed.astype(np.float32), (middle, middle))
    side = _measured_side(evened, fill, gallery)
    return _verified(evened, guess_poses(evened, fill > FILL, side, gallery), side, gallery), side


def _measured_side(evened: Picture, fill: Array, gallery: Gallery) -> float:
    sample = _fullest_places(fill)
    best = Matches.none()
    for side in (USUAL_SIDE, *OTHER_SIDES):
        guesses = guess_poses(evened, sample, side, gallery)
        found = _aligned(evened, _one_a_place(guesses, side)[:SAMPLE], gallery).best_first()[: SAMPLE // 3]
        if found.scores.sum() > best.scores.sum():
            best = found
        if len(best) and best.scores.min() > CERTAIN:
            break
    best = best[best.scores > max(PLAUSIBLE, best.scores.max(initial=0) - 0.1)]
    return float(np.clip(np.median(sides(best.poses)), 0.5, 1)) if len(best) else USUAL_SIDE


def _fullest_places(fill: Array) -> Mask:
    """Around the middles of a few changes that are the size of one counter, or failing that of any."""
    rating = fill - cv2.blur(fill, (2 * MASK_SCALE + 1,) * 2)
    peaks = (rating == cv2.dilate(rating, np.ones((MASK_SCALE, MASK_SCALE), np.uint8))) & (fill > FILL)
    ys, xs = np.nonzero(peaks)
    places = np.zeros(fill.shape, np.uint8)
    for index in np.argsort(-rating[ys, xs])[:SAMPLE]:
        cv2.circle(places, (int(xs[index]), int(ys[index])), MASK_SCALE // 4, 1, cv2.FILLED)
    return places > 0


def _verified(evened: Picture, guesses: Matches, side: float, gallery: Gallery) -> Matches:
    """Align the best guess at each place, and go on to the next best only where that leaves doubt."""
    found = Matches.none()
    for _ in range(ROUNDS):
        leading = _leaders(guesses.centres, APART * side)
        aligned = _aligned(evened, guesses[leading], gallery)
        found += aligned[(aligned.scores > PLAUSIBLE) & (np.abs(sides(aligned.poses) / side - 1) < SIZE_TOLERANCE)]
        settled = found.centres[found.scores > CERTAIN]
        guesses = guesses[~leading & (lengths(guesses.centres[:, None] - settled) > APART * side).all(axis=1)]
    return _one_a_place(found.best_first(), side)


def _one_a_place(matches: Matches, side: float) -> Matches:
    return matches[_leaders(matches.centres, APART * side)]


def _leaders(centres: Array, distance: float) -> Mask:
    """Going down the list, the points that are not within `distance` of one already taken."""
    taken, free = np.zeros(len(centres), bool), np.ones(len(centres), bool)
    while free.any():
        index = free.argmax()
        taken[index] = True
        free &= lengths(centres - centres[index]) > distance
    return taken


def _aligned(evened: Picture, matches: Matches, gallery: Gallery) -> Matches:
    """Gauss-Newton steps towards the pose at which each patch correlates best with its face."""
    if not len(matches):
        return matches
    poses, faces = matches.poses, matches.faces
    seen = _described(evened, poses)
    for count in ALIGNING_STEPS:
        solver, expected = aligning_steps(gallery.medium_motions(faces)), gallery.medium[faces]
        for _ in range(count):
            scores = np.maximum(np.einsum("ij,ij->i", seen, expected), 0.3)
            steps = (solver @ (seen / scores[:, None] - expected)[..., None])[..., 0]
            poses = nudged(poses, np.clip(steps, -LARGEST_STEP, LARGEST_STEP))
            seen = _described(evened, poses)
        likeness = seen @ gallery.medium.T
        faces = likeness.argmax(axis=1)
    return Matches(poses, faces, likeness.max(axis=1))


def _described(evened: Picture, poses: Array) -> Array:
    return MEDIUM.unit(cut_out(evened, in_raster(poses, SCALE), MEDIUM.size))
