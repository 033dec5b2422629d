"""Taking an owner's picture into the pool of faces: first its cuts, and then what they are to each other."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from assistant.errors import BadInput
from assistant.progress import report
from calibration.arrays import Array, blurred
from calibration.counters.pool import Cut, Pool, Shows
from calibration.cutting.alike import first_alike, ground
from calibration.cutting.finding import find_counters
from calibration.cutting.pairing import Layout, Pairs, across_a_fold, between_pictures
from calibration.cutting.views import cut_out
from calibration.pictures import Picture, as_picture, decode_picture, encode_picture

SIZE = 96
SLIP = 10  # pixels, by which two cuts may be out
PLAINLY = 0.05  # how much better the backs must match the fronts when turned


def cut_faces(picture: Picture) -> list[tuple[Picture, Array]]:
    """Each face and its place, in reading order."""
    found = find_counters(picture)
    if not len(found.corners):
        raise BadInput("no counters were found in it: picture them from above, so that they fill the frame")
    return [
        (cut_out(picture, corners, SIZE), place) for corners, place in zip(found.corners, found.places, strict=True)
    ]


def cuts_of(picture: Picture, number: int) -> dict[Cut, bytes]:
    """For `Pool.add`."""
    cuts = {}
    for index, (face, (x, y)) in enumerate(cut_faces(picture), 1):
        name = f"picture-{number}-{index:03}.png"
        cuts[Cut(name, name, number, (round(float(x), 2), round(float(y), 2)))] = encode_picture(face, ".png")
    return cuts


def sorted_out(pool: Pool, shows: Shows) -> tuple[list[Cut], dict[Cut, bytes]]:
    """For `Pool.sort`: the unsorted cuts, paired and grouped, and the pictures of backs that lay another way up."""
    report("Comparing the faces")
    earlier = pool.fronts if shows in (Shows.SHEET_BACKS, Shows.TURNED_OVER) else []
    cuts = [*earlier, *pool.unsorted]
    faces = [decode_picture(pool.content(cut)) for cut in cuts]
    pairs = _pairs(cuts, faces, len(earlier), shows)
    turns = _turns([faces[front] for front in pairs.values()], [faces[back] for back in pairs])
    for back in pairs:
        faces[back] = as_picture(np.rot90(faces[back], turns))
    order = [*(index for index in range(len(cuts)) if index not in pairs), *sorted(pairs, key=pairs.__getitem__)]
    likes = dict(zip(order, (order[first] for first in first_alike([faces[index] for index in order])), strict=True))
    done = {
        index: replace(
            cuts[index], like=cuts[likes[index]].like, front=cuts[pairs[index]].file if index in pairs else ""
        )
        for index in order
        if index >= len(earlier)
    }
    # What looks the same as a named face is named, which spares the backs of guns a second question.
    done = {
        index: replace(cut, face=cuts[likes[index]].face, other=cuts[likes[index]].other) for index, cut in done.items()
    }
    return list(done.values()), {done[back]: encode_picture(faces[back], ".png") for back in pairs if turns}


def _pairs(cuts: Sequence[Cut], faces: Sequence[Picture], earlier: int, shows: Shows) -> Pairs:
    if shows is Shows.FRONTS:
        return {}
    places, tints = np.array([cut.place for cut in cuts]), np.array([ground(face) for face in faces])
    if shows is Shows.BOTH:
        if pairs := across_a_fold(Layout(places, tints)):
            return pairs
        raise BadInput("the counters do not lie alike on the two sides of any fold")
    if not earlier:
        raise BadInput("there is no picture of fronts for these backs to belong to")
    fronts, backs = (Layout(places[part], tints[part]) for part in (slice(earlier), slice(earlier, None)))
    if pairs := between_pictures(fronts, backs, mirrored=shows is Shows.SHEET_BACKS):
        return {earlier + back: front for back, front in pairs.items()}
    raise BadInput("these counters do not lie as those of the last picture of fronts did")


def _turns(fronts: Sequence[Picture], backs: Sequence[Picture]) -> int:
    """The quarter turns that stand the backs as the fronts stand: a counter has its symbol in one place on both."""
    if not backs:
        return 0
    fits = np.mean([_fits(_print(front), _print(back)) for front, back in zip(fronts, backs, strict=True)], axis=0)
    return int(fits.argmax()) if fits.max() > fits[0] + PLAINLY else 0


def _fits(front: Array, back: Array) -> list[float]:
    middles = (np.rot90(back[SLIP:-SLIP, SLIP:-SLIP], turns).copy() for turns in range(4))
    return [float(cv2.matchTemplate(front, middle, cv2.TM_CCOEFF_NORMED).max()) for middle in middles]


def _print(face: Picture) -> Array:
    """Its edges, whether the ink is dark or light."""
    return np.asarray(np.hypot(*np.gradient(blurred(face.mean(axis=2, dtype=np.float32), 1))))
