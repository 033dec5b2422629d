"""Lay a picture over the reference, to a fiftieth of a hex."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from assistant.errors import BadInput
from calibration.arrays import Array, Mask, lengths, sampled
from calibration.calibration import Calibration
from calibration.pictures import Picture, as_picture, shrunk
from calibration.pyramid import Pyramid
from calibration.quality import TOO_FAR, poor_quality
from calibration.warp import Flattener, Warp, coverage
from vision.landmarks import Landmarks
from vision.signposts import Signposts
from vision.window import Window

SCALE = 32  # pixels a hex at which pictures are compared: the least that keeps faint hex lines
SMALLEST_PITCH = 20  # pixels a hex; a counter is then 16 wide, and its numbers are gone
WINDOW = 32  # pixels that are tracked together; one hex always holds lines of every direction
MOST_PASSES = 4
SETTLED = 0.04  # in hexes, a correction after which another pass would change nothing
FLAT_CONTRAST = 3.0  # in grey levels, the detail that is only noise
AGREES = 0.3  # a patch's weight when it clearly shows the reference's artwork
LEAST_AGREEMENT = 0.2  # of the patches in view; counters and hands may cover the rest
NOT_THE_MAP = "the calibrated map cannot be found: check that it is the same map, hold still, and show more of it"


@dataclass(frozen=True, eq=False)
class Registered:
    """A picture, flattened onto the sheet at `SCALE`."""

    pyramid: Pyramid
    warp: Warp
    flat: Picture
    visible: Mask


class Registrar:
    def __init__(self, calibration: Calibration) -> None:
        self._signposts, self._landmarks = Signposts(calibration), Landmarks(calibration)
        self._size = calibration.sheet.size
        self._points = calibration.sheet.centres
        self._detail = _detail(_grey(shrunk(calibration.reference, SCALE * self._size[0] / calibration.known.shape[1])))
        energy = cv2.blur(np.abs(self._detail - np.float32(128)), (WINDOW, WINDOW))
        self._energy = sampled(energy, self._points, SCALE) + 1

    def register(self, picture: Picture) -> Registered:
        pyramid = Pyramid(picture)
        for homography in self._guesses(pyramid):
            if registered := self._refined(pyramid, Warp.flat(homography, self._size)):
                return registered
        raise BadInput(poor_quality(picture) or NOT_THE_MAP)

    def unmoved(self, pyramid: Pyramid, warp: Warp, window: Window) -> Registered | None:
        """One window of the picture, if the map still lies there as `warp` says."""
        local, inside = window.warp(warp), window.holds(self._points)
        points = self._points[inside] - window.low
        flat = Flattener.of(pyramid, local.pitch(points), SCALE).flatten(local)
        offsets, errors = _tracked(window.cut(self._detail), _detail(_grey(flat)), points, levels=1)
        agreeing = 1 - errors / self._energy[inside] > AGREES
        if not agreeing.any() or lengths(np.median(offsets[agreeing], axis=0)) > SETTLED:
            return None
        return Registered(pyramid, local, flat, coverage(local, pyramid.picture, SCALE))

    def _guesses(self, pyramid: Pyramid) -> Iterator[Array]:
        """Homographies from the sheet to the picture, the cheapest first."""
        if (homography := self._signposts.homography(pyramid)) is not None:
            yield homography
        yield from self._landmarks.homographies(pyramid)

    def _refined(self, pyramid: Pyramid, warp: Warp) -> Registered | None:
        picture = pyramid.picture
        shown = warp.shows(self._points, picture)
        if shown.sum() < 8:
            return None
        points, energy = self._points[shown], self._energy[shown]
        pitch = warp.pitch(points)
        if pitch < SMALLEST_PITCH:
            raise BadInput(TOO_FAR)
        flattener = Flattener.of(pyramid, pitch, SCALE)
        grey = Flattener(_grey(flattener.reduced), flattener.factor, SCALE)
        for index in range(MOST_PASSES):
            offsets, errors = _tracked(self._detail, _detail(grey.flatten(warp)), points, levels=2 if index == 0 else 1)
            weights = np.clip(1 - errors / energy, 0, 1)
            if (weights > AGREES).sum() < 4:
                return None
            before = warp.project(points)
            useful = weights > 0
            warp = warp.refitted(points[useful], warp.project(points + offsets)[useful], (2 * weights[useful]) ** 2)
            if np.percentile(lengths(warp.project(points) - before), 99) < SETTLED * pitch:
                break
        if np.mean(weights > AGREES) < LEAST_AGREEMENT:
            return None
        return Registered(pyramid, warp, flattener.flatten(warp), coverage(warp, picture, SCALE))


def _grey(picture: Picture) -> Picture:
    return as_picture(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))


def _detail(grey: Picture) -> Picture:
    """Lines and edges at one contrast everywhere, about a middle grey, whatever the light."""
    smooth = cv2.GaussianBlur(grey.astype(np.float32), (5, 5), 1.0)
    detail = smooth - cv2.blur(smooth, (9, 9))
    contrast = cv2.blur(np.abs(detail), (SCALE // 2 + 1, SCALE // 2 + 1)) + FLAT_CONTRAST / 2
    return as_picture(cv2.convertScaleAbs(detail / contrast, alpha=30, beta=128))


def _tracked(reference: Picture, flat: Picture, points: Array, levels: int) -> tuple[Array, Array]:
    """How far the artwork at each point has moved, in hexes, and the mean difference that remains there."""
    starts = (points * SCALE - 0.5).astype(np.float32)
    ends, found, errors = cv2.calcOpticalFlowPyrLK(
        reference,
        flat,
        starts,
        starts.copy(),
        winSize=(WINDOW, WINDOW),
        maxLevel=levels,
        criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.05),
    )
    return (ends - starts) / SCALE, np.where(found.ravel() > 0, errors.ravel(), np.inf)
