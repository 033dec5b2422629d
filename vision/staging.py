"""A rendered picture of a game on a table, for the demo and for tests."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Array, Point, blurred, lengths, resized, transformed
from calibration.pictures import Picture, as_picture, shrunk
from vision.parallax import THICKNESS, USUAL_FOCAL_LENGTH

SIZE = (2048, 1536)
FILL = 0.9  # of the picture, taken by the map
WOOD = np.array([58, 92, 134], np.float32)
CARDBOARD = (118, 132, 142)
SHADOW = np.array([0.7, 1.0])  # how far a shadow falls for each unit of height
SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])


@dataclass(frozen=True, eq=False)
class Camera:
    """Takes x and y in the artwork's pixels, and a height above it in the same unit, to the picture."""

    matrix: Array
    size: tuple[int, int]

    @classmethod
    def over(cls, artwork: Picture, tilt: float, turn: float, size: tuple[int, int] = SIZE) -> "Camera":
        """Looking at the middle of the map from as near as shows it all. Angles are in degrees."""
        rotation = cv2.Rodrigues(np.radians([-tilt, 0, 0]))[0] @ cv2.Rodrigues(np.radians([0, 0, turn]))[0]
        focal, half = USUAL_FOCAL_LENGTH * max(size), np.divide(size, 2)
        outline = _outline(artwork)
        reach = (outline - outline.mean(axis=0)) @ rotation[:, :2].T
        distance = (np.abs(reach[:, :2]) * focal / (FILL * half) - reach[:, 2:]).max()
        origin = [0, 0, distance] - rotation[:, :2] @ outline.mean(axis=0)
        lens = np.array([[focal, 0, half[0]], [0, focal, half[1]], [0, 0, 1]])
        return cls(lens @ np.column_stack([rotation * [1, 1, -1], origin]), size)

    def plane(self, height: float = 0) -> Array:
        """The homography of the level plane at this height."""
        return np.column_stack([self.matrix[:, :2], self.matrix[:, 3] + height * self.matrix[:, 2]])


@dataclass(frozen=True, eq=False)
class Piece:
    face: Picture
    at: Point
    side: float
    degrees: float = 0
    level: int = 1
    """1 for a counter on the map, 2 for one on top of that."""

    def outline(self, camera: Camera, level: float, shift: Array | float = 0) -> Array:
        cos, sin = math.cos(math.radians(self.degrees)), math.sin(math.radians(self.degrees))
        square = SQUARE @ np.array([[cos, sin], [-sin, cos]]) * self.side + self.at + shift
        return transformed(camera.plane(level * THICKNESS * self.side), square)


def table_picture(
    artwork: Picture, counters: Sequence[tuple[Picture, Point]], counter_size: float, seed: int
) -> Picture:
    """Faces lie at pixels of the artwork, `counter_size` of them wide. Those at one place stack, the last on top."""
    random = np.random.default_rng(seed)
    camera = Camera.over(artwork, tilt=random.uniform(9, 15), turn=random.uniform(-3, 3))
    pieces: list[Piece] = []
    for index, (face, at) in enumerate(counters):
        level = 1 + sum(math.dist(at, other) < counter_size / 2 for _, other in counters[:index])
        x, y = at + random.uniform(-0.04, 0.04, 2) * counter_size
        pieces.append(Piece(face, (x, y), counter_size, random.uniform(-7, 7), level))
    return photographed(scene(artwork, pieces, camera, random), random)


def scene(artwork: Picture, pieces: Sequence[Piece], camera: Camera, random: np.random.Generator) -> Picture:
    """The table under even light, through a perfect lens."""
    canvas = _table(camera.size, random)
    sheet = transformed(camera.plane(), _outline(artwork))
    _shade(canvas, [sheet + 3 * SHADOW], softness=5)
    _paste(canvas, artwork, sheet)
    if pieces:
        shadows = [_shadow(piece, camera) for piece in pieces]
        _shade(canvas, shadows, softness=math.dist(*pieces[0].outline(camera, 0)[:2]) / 16)
    for piece in sorted(pieces, key=lambda piece: piece.level):
        top = piece.outline(camera, piece.level)
        _fill(canvas, np.vstack([top, piece.outline(camera, piece.level - 1)]), CARDBOARD)
        _paste(canvas, piece.face, top)
    return canvas


def photographed(canvas: Picture, random: np.random.Generator, noise: float = 2.0) -> Picture:
    """With a warm lamp to one side, a little softness and a sensor's noise."""
    places = np.stack(np.meshgrid(*[np.linspace(0, 1, 16)] * 2), axis=-1)
    lamp = 1 - 0.22 * lengths(places - random.uniform(0.2, 0.5, 2)) ** 2
    light = resized((lamp[..., None] * [0.9, 0.95, 0.99]).astype(np.float32), canvas)
    grain = noise * random.standard_normal((*canvas.shape[:2], 1), np.float32)
    return as_picture(blurred(canvas, 0.6) * light + grain)


def _outline(picture: Picture) -> Array:
    return np.asarray((SQUARE + 0.5) * picture.shape[1::-1] - 0.5)


def _table(size: tuple[int, int], random: np.random.Generator) -> Picture:
    """Wood: noise that is stretched along the grain."""
    grain = sum(
        strength * cv2.resize(random.standard_normal(shape, np.float32), size, interpolation=cv2.INTER_CUBIC)
        for shape, strength in (((14, 3), 0.05), ((110, 7), 0.035), ((500, 24), 0.025))
    )
    return as_picture(cv2.merge([cv2.convertScaleAbs(np.add(grain, 1), alpha=float(level)) for level in WOOD]))


def _shadow(piece: Piece, camera: Camera) -> Array:
    fall = SHADOW * piece.level * THICKNESS * piece.side
    return np.vstack([piece.outline(camera, 0), piece.outline(camera, 0, fall)])


def _shade(canvas: Picture, shapes: list[Array], softness: float) -> None:
    light = np.full_like(canvas, 255)
    for shape in shapes:
        _fill(light, shape, (150, 145, 140))
    cv2.multiply(canvas, blurred(light, softness), canvas, 1 / 255)


def _fill(canvas: Picture, points: Array, colour: tuple[int, int, int]) -> None:
    cv2.fillConvexPoly(canvas, cv2.convexHull(np.rint(points * 16).astype(np.int32)), colour, cv2.LINE_AA, shift=4)


def _paste(canvas: Picture, picture: Picture, corners: Array) -> None:
    left, top = np.maximum(corners.min(axis=0).astype(int) - 2, 0)
    right, bottom = np.maximum(corners.max(axis=0).astype(int) + 3, 0)
    region = canvas[top:bottom, left:right]
    if not region.size:
        return
    source = shrunk(picture, 1.2 * math.dist(corners[0], corners[1]) / picture.shape[1])
    matrix = cv2.getPerspectiveTransform(
        _outline(source).astype(np.float32), (corners - [left, top]).astype(np.float32)
    )
    size = region.shape[1], region.shape[0]
    colours = cv2.warpPerspective(source, matrix, size, borderMode=cv2.BORDER_REPLICATE)
    share = cv2.warpPerspective(np.ones(source.shape[:2], np.float32), matrix, size)
    region[:] = cv2.blendLinear(colours, region, share, 1 - share)
