"""Array types, and the few operations on them that every stage uses."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
"""Numbers of any type. OpenCV's annotations do not say which it returns."""

Mask = NDArray[np.bool_]
Point = tuple[float, float]


def blurred(image: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(image, (0, 0), sigma, borderType=cv2.BORDER_REFLECT)


def resized(image: Array, like: Array) -> Array:
    """`image` at the height and width of `like`."""
    method = cv2.INTER_AREA if like.shape[0] < image.shape[0] else cv2.INTER_LINEAR
    return cv2.resize(image, like.shape[1::-1], interpolation=method)


def grown(mask: Mask, radius: int) -> Mask:
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1, 2 * radius + 1))
    return np.asarray(cv2.dilate(mask.view(np.uint8), disc) > 0)


def transformed(matrix: Array, points: Array) -> Array:
    """Points, in an array of any shape, after a homography."""
    if not points.size:
        return points
    return cv2.perspectiveTransform(points.reshape(1, -1, 2), matrix).reshape(points.shape)


def cell_centres(size: tuple[int, int], scale: int = 1) -> Array:
    """The x and y at the middle of every pixel of a raster that has `scale` pixels to the unit."""
    xs, ys = ((np.arange(length * scale, dtype=np.float32) + 0.5) / scale for length in size)
    return np.stack(np.meshgrid(xs, ys), axis=-1)


def sampled(raster: Array, points: Array, scale: float) -> Array:
    """The values at `points` of a raster that has `scale` pixels to the unit. Its border continues outwards."""
    shape = points.shape[:-1] + raster.shape[2:]
    if not points.size:
        return np.zeros(shape, raster.dtype)
    pixels = (points * scale - 0.5).astype(np.float32).reshape(-1, points.shape[-2], 2)
    return cv2.remap(raster, pixels[..., 0], pixels[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE).reshape(
        shape
    )


def lengths(vectors: Array) -> Array:
    return np.asarray(np.sqrt(np.einsum("...i,...i->...", vectors, vectors)))


def peaks(surfaces: Array) -> Array:
    """The x and y of the top of each of a batch of surfaces, between pixels, by a parabola each way."""
    count, height, width = surfaces.shape
    index = np.arange(count)[:, None]
    ys, xs = np.divmod(surfaces.reshape(count, -1).argmax(axis=1)[:, None], width)
    near_x, near_y = np.clip(xs, 1, width - 2) + np.arange(-1, 2), np.clip(ys, 1, height - 2) + np.arange(-1, 2)
    before, at, after = np.stack([surfaces[index, ys, near_x], surfaces[index, near_y, xs]]).T
    vertex = (after - before) / (2 * np.maximum(2 * at - before - after, 1e-6))
    return np.asarray(np.column_stack([near_x[:, 1], near_y[:, 1]]) + np.clip(vertex, -1, 1))
