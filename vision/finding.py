"""Find each counter of a known face once, with its exact pose."""

from typing import NamedTuple

import cv2
import numpy as np

from calibration.arrays import Array, Mask, grown, resized
from calibration.pictures import Picture
from vision.cover import MIDDLE, PRINTED, SURELY_SAME, footprints, local_mean
from vision.difference import MASK_SCALE, Difference, correlation, fine_detail
from vision.fitting import fitted, fitted_squares
from vision.gallery import Gallery
from vision.matches import Matches, clear_of, leaders
from vision.patches import sides
from vision.search import Search
from vision.squares import find_squares

USUAL_SIDE = 0.79  # in hexes: half-inch counters on 16 mm hexes, and much the same in larger games
SIDES = (USUAL_SIDE, 0.7, 0.89, 0.62, 0.55)  # aligning bridges half the step between any two
SIZE_TOLERANCE = 0.08
SAMPLE = 8  # changes on which the side is measured, or a thorough search is spent
LETTERED = 0.4  # the share of a face that is near some print
CERTAIN = 0.85  # a correlation that only the right pose reaches
LIKELY = 0.78  # one that a counter in shadow reaches, and a town on the map does not
PLAUSIBLE = 0.65  # below this it is a die, a finger or an unknown face
OFF_CENTRE = 0.33  # in hexes, how far from a centre the reference is searched for counters
BUSIEST = 40  # hexes of the reference in which counters of an unusual size are looked for
PROMISING = 0.66  # the correlation of a thumbnail that is worth aligning where nothing says that there is a counter


class Sweep(NamedTuple):
    fill: float
    """The least changed share of a counter's middle."""
    weakest: float
    """The least correlation of a thumbnail that is worth aligning."""
    rounds: int
    thorough: bool = False


# Each looks only where those before it found nothing certain: for most counters, then for grey ones on a grey map,
# then for the few that are faint or lie in a stack's shadow.
SWEEPS = Sweep(0.9, 0.62, rounds=1), Sweep(0.4, 0.55, rounds=2), Sweep(0.7, 0.45, rounds=4, thorough=True)


def find_counters(difference: Difference, gallery: Gallery, side: float | None) -> tuple[Matches, float]:
    """The counters that lie where the picture has changed, and their `side` in hexes, measured unless it is given."""
    evened, suspect = difference.evened, difference.changed | (difference.unknown & difference.visible)
    possible = _new_print(difference)
    side = side or _measured_side(evened, _likeliest_places(suspect, possible, SAMPLE), gallery) or USUAL_SIDE
    search, found = Search(evened, side, gallery.thumbnails), Matches.none()
    for sweep in SWEEPS:
        taken = footprints(found[found.scores > CERTAIN].poses, suspect)
        left = suspect & ~taken
        wanted = (local_mean(left, MIDDLE) > sweep.fill) & possible & ~grown(taken, MASK_SCALE // 8)
        if sweep.thorough:
            wanted &= _likeliest_places(left, wanted, SAMPLE)
        guesses = search.guesses(wanted, sweep.weakest, sweep.thorough)
        found += _verified(evened, guesses, side, gallery, sweep.rounds)
    return found.one_a_place(side), side


def find_left_counters(reference: Picture, centres: Array, gallery: Gallery) -> Matches:
    """The counters that were on the map when it was calibrated, which no comparison with it can show."""
    energy = fine_detail(reference) ** 2
    energy = local_mean(resized(energy, energy[::2, ::2]), MIDDLE)
    middles = _discs(centres * MASK_SCALE, OFF_CENTRE, energy) & (energy > PRINTED)
    side = _measured_side(reference, _best_places(energy * middles, BUSIEST), gallery) or USUAL_SIDE
    search = Search(reference, side, gallery.thumbnails)
    guesses = search.guesses(middles, PROMISING)
    found = _verified(reference, guesses, side, gallery, rounds=2)
    found = found[found.scores > CERTAIN]
    if len(found):  # a game is in progress, so the faint counters are worth a closer look
        squares = find_squares(reference, centres[clear_of(centres, found.centres, side)], side)[: 2 * BUSIEST]
        wanted = _discs(squares[:, :, 2] * MASK_SCALE, OFF_CENTRE / 2, energy)
        found += _verified(reference, search.guesses(wanted, SWEEPS[-1].weakest, True), side, gallery, rounds=2)
        found += plausible(fitted_squares(reference, squares, gallery), side)
    return found[found.scores > LIKELY].one_a_place(side)


def plausible(matches: Matches, side: float) -> Matches:
    return matches[(matches.scores > PLAUSIBLE) & (np.abs(sides(matches.poses) / side - 1) < SIZE_TOLERANCE)]


def _new_print(difference: Difference) -> Mask:
    """Where there is print that is not the map's. That leaves out most of a hand, and all of its shadow."""
    energies = difference.shared_detail, difference.detail, difference.reference_detail
    other = correlation(*(local_mean(energy, MIDDLE) for energy in energies)) < SURELY_SAME
    return np.asarray((other | difference.unknown) & (local_mean(difference.detail > PRINTED, MIDDLE) > LETTERED))


def _likeliest_places(changed: Mask, allowed: Mask, count: int) -> Mask:
    """Around the changes that are nearest to one counter in size."""
    return _best_places((local_mean(changed, MIDDLE) - 0.9 * local_mean(changed, 2)) * allowed, count)


def _measured_side(evened: Picture, places: Mask, gallery: Gallery) -> float | None:
    best = Matches.none()
    for side in SIDES:
        guesses = Search(evened, side, gallery.thumbnails).guesses(places, SWEEPS[0].weakest).one_a_place(side)
        found = fitted(evened, guesses[:SAMPLE], gallery).best_first()
        if found.scores.max(initial=0) > best.scores.max(initial=CERTAIN - 0.05):
            best = found[found.scores > found.scores[0] - 0.05]
        if (best.scores > CERTAIN).sum() > 1:
            break
    return float(np.median(sides(best.poses))) if len(best) else None


def _best_places(rating: Array, count: int) -> Mask:
    """Around the highest peaks, a hex or more apart, of a raster."""
    ys, xs = np.nonzero((rating == cv2.dilate(rating, np.ones((MASK_SCALE, MASK_SCALE), np.uint8))) & (rating > 0))
    peaks = np.column_stack([xs, ys])[np.argsort(-rating[ys, xs], kind="stable")]
    return _discs(peaks[leaders(peaks, MASK_SCALE)][:count], OFF_CENTRE, rating)


def _discs(pixels: Array, radius: float, like: Array) -> Mask:
    mask = np.zeros(like.shape, np.uint8)
    for pixel in pixels.astype(int).tolist():
        cv2.circle(mask, pixel, round(radius * MASK_SCALE), 1, cv2.FILLED)
    return mask > 0


def _verified(evened: Picture, guesses: Matches, side: float, gallery: Gallery, rounds: int) -> Matches:
    """Align the best guess at each place, and go on to the next best only where that leaves doubt."""
    found = Matches.none()
    for _ in range(rounds):
        if not len(guesses):
            break
        leading = leaders(guesses.centres, side)
        found += plausible(fitted(evened, guesses[leading], gallery), side)
        guesses = guesses[~leading & clear_of(guesses.centres, found.centres[found.scores > CERTAIN], side)]
    return found
