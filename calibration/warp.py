"""Where each point of a sheet lies in a picture: a homography, and a smooth bend for creases and the lens."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
from numpy.polynomial.polynomial import polyvander2d

from calibration.arrays import Array, Mask, cell_centres, grown, lengths, sampled, transformed
from calibration.pictures import Picture, as_picture
from calibration.pyramid import Pyramid

CUBIC = np.add.outer(range(4), range(4)).ravel() <= 3  # which products of powers of x and y belong to a cubic
REACHES = (2.5, 1.2, 0.9)  # in hexes, of each round of local averaging: from a bulge in the paper down to a crease
OUTLIERS = (0.15, 0.05)  # in hexes, the miss that quarters a point's weight in each round of fitting
DAMPING = 0.3  # the weight of "no bend", which wins where there are no points
MESH = 4  # exact points a hex when a whole raster is mapped; it is linear between them
OVERSAMPLING = 1.1  # the fewest picture pixels kept for each raster pixel, so that interpolation does not blur
ALIASING = 1.5  # and the most that need no smoothing first


@dataclass(frozen=True, eq=False)
class Warp:
    homography: Array
    bend: Array
    """Added to a point before the homography. One vector for each unit square of the sheet."""

    @classmethod
    def flat(cls, homography: Array, size: tuple[int, int]) -> Self:
        return cls(homography, np.zeros((size[1], size[0], 2), np.float32))

    def refitted(self, points: Array, pixels: Array, weights: Array) -> Self:
        """The warp that takes `points` to `pixels`, ignoring those that disagree with their neighbours."""
        homography = cv2.findHomography(points, pixels, cv2.RANSAC, 0.3 * self.pitch(points))[0]
        if homography is None:
            return self
        offsets = transformed(np.linalg.inv(homography), pixels) - points
        trust = weights / (1 + (lengths(offsets) / (3 * OUTLIERS[0])) ** 2) ** 2
        smoother = _Smoother(points, self.size)
        for outlier in OUTLIERS:
            misses = lengths(offsets - sampled(smoother.field(offsets, trust), points, 1))
            trust = weights / (1 + (misses / outlier) ** 2) ** 2
        return type(self)(homography, smoother.field(offsets, trust))

    @property
    def size(self) -> tuple[int, int]:
        return self.bend.shape[1], self.bend.shape[0]

    def project(self, points: Array) -> Array:
        """The pixels at which points of the sheet lie."""
        return transformed(self.homography, points + sampled(self.bend, points, 1))

    def locate(self, pixels: Array) -> Array:
        """The points of the sheet that lie at these pixels."""
        bent = transformed(np.linalg.inv(self.homography), pixels)
        return np.asarray(bent - sampled(self.bend, bent, 1))

    def axes(self, points: Array) -> Array:
        """At each point, the 2 x 2 matrix that turns a short step on the sheet into pixels."""
        steps = np.eye(2) / 2
        return np.stack([self.project(points + step) - self.project(points - step) for step in steps], axis=-1)

    def pitch(self, points: Array) -> float:
        """The typical width of a hex near these points, in pixels."""
        return float(np.median(np.sqrt(np.abs(np.linalg.det(self.axes(points))))))

    def shows(self, points: Array, picture: Picture) -> Mask:
        """Which points fall inside the picture."""
        pixels = self.project(points)
        return np.asarray(((pixels >= 0) & (pixels <= np.array(picture.shape[1::-1]) - 1)).all(axis=-1))


@dataclass(frozen=True, eq=False)
class Flattener:
    """A picture, reduced once, from which the sheet can be cut out under one warp after another."""

    reduced: Picture
    factor: float
    scale: int

    @classmethod
    def of(cls, pyramid: Pyramid, pitch: float, scale: int) -> Self:
        """For rasters of `scale` pixels a hex, from a picture that has `pitch`."""
        reduced, factor = pyramid.at_least(OVERSAMPLING * scale / pitch)
        stride = pitch * factor / scale
        if stride > ALIASING:
            reduced = as_picture(cv2.GaussianBlur(reduced, (3, 3), 0.3 * stride))
        return cls(reduced, factor, scale)

    def flatten(self, warp: Warp) -> Picture:
        mesh = (warp.project(cell_centres(warp.size, MESH)) + 0.5) * self.factor - 0.5
        xs, ys = (cv2.resize(mesh[..., axis], self._pixels(warp)) for axis in (0, 1))
        return as_picture(cv2.remap(self.reduced, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE))

    def _pixels(self, warp: Warp) -> tuple[int, int]:
        return warp.size[0] * self.scale, warp.size[1] * self.scale


def coverage(warp: Warp, picture: Picture, scale: int) -> Mask:
    """The part of the sheet that the picture shows, as a raster."""
    outside = grown(~warp.shows(cell_centres(warp.size, 2 * MESH), picture), 1)
    size = warp.size[0] * scale, warp.size[1] * scale
    return np.asarray(cv2.resize(outside.view(np.uint8), size, interpolation=cv2.INTER_NEAREST) == 0)


class _Smoother:
    """Fields through vectors at scattered points: a cubic for the lens, then local averages of what that leaves."""

    def __init__(self, points: Array, size: tuple[int, int]) -> None:
        self._points = points
        middle, reach = (points.max(axis=0) + points.min(axis=0)) / 2, np.ptp(points, axis=0) / 2 + 1
        self._terms, self._cell_terms = (_cubic_terms((at - middle) / reach) for at in (points, cell_centres(size)))
        across, down = (np.arange(size[axis])[:, None] + 0.5 - points[:, axis] for axis in (0, 1))
        self._windows = [(_window(across / reach), _window(down / reach)) for reach in REACHES]

    def field(self, values: Array, weights: Array) -> Array:
        weighted = self._terms.T * weights
        cubic = np.linalg.solve(weighted @ self._terms + DAMPING * np.eye(len(weighted)), weighted @ values)
        field = np.asarray(self._cell_terms @ cubic, np.float32)
        for across, down in self._windows:
            left = np.vstack([(values - sampled(field, self._points, 1)).T * weights, weights]).astype(np.float32)
            x, y, total = (down * left[:, None]) @ across.T
            field += np.dstack([x, y]) / (total[..., None] + DAMPING)
        return field


def _cubic_terms(places: Array) -> Array:
    """Level beyond the points that it is fitted to, where a cubic would run away."""
    x, y = np.moveaxis(np.clip(places, -1, 1), -1, 0)
    return np.asarray(polyvander2d(x, y, (3, 3))[..., CUBIC])


def _window(distances: Array) -> Array:
    return np.asarray(np.exp(-0.5 * distances**2) * (np.abs(distances) < 4), np.float32)
