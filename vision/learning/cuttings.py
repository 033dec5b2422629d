"""Every counter of a picture, cut out."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import cv2
import numpy as np

from assistant.hexes import Hex
from calibration.arrays import Array, sampled
from calibration.pictures import Picture, as_picture
from vision.cover import out_of_view
from vision.difference import CELL_SCALE, fine_detail
from vision.gallery import Gallery
from vision.learning.outlines import Outliner
from vision.learning.upright import upright
from vision.matches import clear_of, leaders
from vision.naming import FEW
from vision.parallax import Viewpoint
from vision.patches import corners
from vision.placing import place_counters
from vision.reading import read_counters
from vision.scanner import Survey
from vision.sightings import Scan, Sighting

SIZE = 100  # pixels across a cutting
RIM = 3  # of those, into which the counter's sides and the map are blurred
SQUARE = 0.2  # the least rating of an outline, where something hides the map
PLAIN_SQUARE = 0.35  # and where nothing seems to: a printed town rates a little less
FAINT = 0.8  # times the median rating of a picture's outlines
LETTERED = 1.0  # the least energy of detail on a face; a fingernail has less


@dataclass(frozen=True, eq=False)
class Cutting:
    """The top of one counter, square on and under the light of the calibration."""

    picture: Picture
    clarity: float
    """How plainly its edges showed. Blur, glare and a neighbour that leans over it all lower this."""
    placed: bool
    """Whether it is plain which hex it stands in."""


def cut_counters(
    survey: Survey, expected: Collection[Hex] = (), settled: Collection[Hex] = ()
) -> tuple[Scan, dict[Hex, Cutting]]:
    """The scan, with the faint counters that it missed, and a cutting of each counter that is not `settled`.

    Faint ones are looked for wherever the map is hidden, and in the `expected` hexes, where they may have stood ever
    since the calibration.
    """
    scan, sheet, reading, outliner = survey.scan, survey.sheet, survey.reading, Outliner(survey.registered)
    viewpoint = Viewpoint.of(survey.warp, survey.registered.pyramid.picture.shape)
    wanted = np.isin(sheet.labels, list((scan.unseen | set(expected)) - scan.counters.keys()))
    wanted &= ~out_of_view(survey.difference.visible, sheet.centres)
    gaps = sheet.centres[wanted] + viewpoint.lean(sheet.centres[wanted], reading.side)
    poses, ratings, side = reading.poses.copy(), np.zeros(len(reading.poses)), reading.side
    if not len(poses) + len(gaps):
        return scan, {}
    if sum(naming.sure for naming in reading.namings) < FEW:  # known faces measure it better, and for nothing
        side = outliner.measured_side(poses[:, :, 2] if len(poses) else gaps, side)
    places = place_counters(poses[:, :, 2], reading.leans, sheet.centres)
    rough = [place.counter for place in places if sheet.labels[place.hex] not in settled]
    poses[rough], ratings[rough] = outliner.outlines(poses[rough, :, 2], side)
    least = np.where(np.isin(sheet.labels, list(scan.unseen)), SQUARE, PLAIN_SQUARE)[wanted]
    more = _missed(outliner, gaps, least, side, poses)
    poses, ratings = np.concatenate([poses, more[0]]), np.concatenate([ratings, more[1]])

    poses = _by_their_kin(outliner, survey, poses, ratings)

    counters, cuttings = dict(scan.counters), {}
    outlines = survey.warp.project(corners(poses)).tolist() if len(poses) else []
    for place in place_counters(poses[:, :, 2], viewpoint.lean(poses[:, :, 2], side), sheet.centres):
        label = sheet.labels[place.hex]
        if place.counter >= len(reading.poses):
            counters.setdefault(label, Sighting(None, False, (), tuple(map(tuple, outlines[place.counter]))))
        if label in counters and label not in settled:
            picture = _cut(outliner, survey, poses[place.counter])
            cuttings[label] = Cutting(picture, float(ratings[place.counter]), place.sure)
    return replace(scan, counters=counters, unseen=scan.unseen.difference(counters)), cuttings


def _by_their_kin(outliner: Outliner, survey: Survey, poses: Array, ratings: Array) -> Array:
    """A faint outline may be that of the stack below. Print that is laid out as on a plainer counter tells better."""
    outlined = ratings != 0  # a settled counter was not
    least = FAINT * np.median(ratings[outlined]) if outlined.any() else 0
    faint, plain = np.flatnonzero(outlined & (ratings < least)), np.flatnonzero(outlined & (ratings >= least))
    if not (len(faint) and len(plain)):
        return poses
    gallery = Gallery({str(index): _cut(outliner, survey, poses[index]) for index in plain})
    reading, poses = read_counters(survey.registered, survey.difference, survey.sheet.centres, gallery), poses.copy()
    for pose, naming in zip(reading.poses, reading.namings, strict=True):
        gaps = np.linalg.norm(poses[faint, :, 2] - pose[:, 2], axis=1)
        if naming.recognised and gaps.min() < reading.side / 2:
            poses[faint[gaps.argmin()]] = pose
    return poses


def _missed(outliner: Outliner, gaps: Array, least: Array, side: float, found: Array) -> tuple[Array, Array]:
    lettered = np.array([_is_lettered(outliner, gap, side) for gap in gaps], bool)
    poses, ratings = outliner.outlines(gaps[lettered], side)
    best = np.argsort(-ratings, kind="stable")
    best = best[(ratings > least[lettered])[best] & clear_of(poses[best, :, 2], found[:, :, 2], side)]
    best = best[leaders(poses[best, :, 2], side)]
    return poses[best], ratings[best]


def _is_lettered(outliner: Outliner, place: Array, side: float) -> bool:
    middle = outliner.patch(np.column_stack([np.eye(2) * side * 0.8, place]), 24)
    return bool(np.median(fine_detail(middle) ** 2) > LETTERED)


def _cut(outliner: Outliner, survey: Survey, pose: Array) -> Picture:
    gain = sampled(survey.difference.lighting.gain, pose[None, :, 2], CELL_SCALE)[0]
    inner = as_picture(outliner.patch(pose, SIZE) / gain)[RIM:-RIM, RIM:-RIM]
    return upright(as_picture(cv2.copyMakeBorder(inner, RIM, RIM, RIM, RIM, cv2.BORDER_REPLICATE)))
