"""Every counter in a registered picture, whether its face is known or not."""

from dataclasses import dataclass

import numpy as np

from calibration.arrays import Array, Mask
from vision.cover import covered, filled, footprints, out_of_view, unvouched
from vision.difference import Difference
from vision.finding import CERTAIN, SIDES, find_counters, plausible
from vision.fitting import fitted_squares
from vision.gallery import Gallery
from vision.matches import Matches, clear_of, leaders
from vision.naming import UNKNOWN, Naming, Norms, name_counters
from vision.parallax import Viewpoint
from vision.registration import Registered
from vision.squares import find_squares, measured_side


@dataclass(frozen=True, eq=False)
class Reading:
    """Counters on the sheet, not yet given to hexes."""

    poses: Array
    namings: list[Naming]
    leans: Array
    explained: Mask
    """The pixels that they hide."""
    side: float
    norms: Norms | None


def read_counters(
    registered: Registered, difference: Difference, centres: Array, gallery: Gallery | None, like: Reading | None = None
) -> Reading:
    """Faces are looked for first. Edges, which cost more and say less, are looked for wherever that leaves a gap.

    A small part of a map has too few counters to measure their size and colours, so it is read `like` the whole.
    """
    known_side, norms = (like.side, like.norms) if like else (None, None)
    viewpoint = Viewpoint.of(registered.warp, registered.pyramid.picture.shape)
    found, side = find_counters(difference, gallery, known_side) if gallery else (Matches.none(), SIDES[0])
    certain = found[found.scores > CERTAIN]
    explained = footprints(certain.poses, difference.visible, viewpoint.lean(certain.centres, side))
    gaps = covered(difference, explained, centres) | unvouched(difference, explained, centres)
    places = centres[gaps & ~out_of_view(difference.visible, centres)]
    places = places + viewpoint.lean(places, side)
    if not len(certain):
        side = known_side or measured_side(difference.evened, places, SIDES)
    squares = find_squares(difference.evened, places, side)

    poses = found.poses
    namings: list[Naming] = []
    if gallery:
        found += plausible(fitted_squares(difference.evened, squares, gallery), side)
        found = found[(found.scores > CERTAIN) | filled(difference, found.centres)].one_a_place(side)
        namings, norms = name_counters(registered, difference, found, gallery, norms)
        poses = found.poses[[naming.recognised for naming in namings]]
        namings = [naming for naming in namings if naming.recognised]
    squares = squares[clear_of(squares[:, :, 2], poses[:, :, 2], side)]
    squares = squares[filled(difference, squares[:, :, 2])]
    squares = squares[leaders(squares[:, :, 2], side)]
    poses = np.concatenate([poses, squares])
    leans = viewpoint.lean(poses[:, :, 2], side)
    explained = footprints(poses, difference.visible, leans)
    return Reading(poses, namings + [UNKNOWN] * len(squares), leans, explained, side, norms)
