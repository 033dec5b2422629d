"""Rendered photos of games in progress, with what is truly in them."""

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from assistant.hexes import Hex
from calibration.arrays import Array, Point, cell_centres, resized, sampled, transformed
from calibration.pictures import Picture, as_picture, decode_picture, encode_picture
from tests.vision.artwork import Map
from vision.sightings import Scan
from vision.staging import Camera, Piece, photographed, scene

SKIN = (135, 160, 215)


@dataclass(frozen=True)
class Shot:
    size: tuple[int, int] = (1400, 1050)
    tilt: float = 10
    turn: float = 2
    lens: float = 0.01
    """How far the lens and the creases move a point, as a share of the picture."""
    lamp: tuple[float, float, float] = (1, 1, 1)
    glare: float = 0
    noise: float = 2
    side: float = 0.79
    """Of a counter, in hexes."""


@dataclass(frozen=True, eq=False)
class Photo:
    picture: Picture
    centres: dict[Hex, Point]

    def taps(self, *labels: Hex, miss: float = 0.2) -> dict[Hex, Point]:
        """Each about `miss` of a hex from the centre, in a different direction."""
        radius = miss * self.pitch
        return {
            label: (
                self.centres[label][0] + radius * np.cos(2.4 * n),
                self.centres[label][1] + radius * np.sin(2.4 * n),
            )
            for n, label in enumerate(labels)
        }

    @property
    def pitch(self) -> float:
        points = np.array(list(self.centres.values()))
        return float(np.median(np.linalg.norm(np.diff(points, axis=0), axis=1)))


def position(board: Map, faces: Mapping[str, Picture], count: int, seed: int) -> dict[Hex, str]:
    """Counters bunched along a front, as in a game."""
    random = np.random.default_rng(seed)
    xs, ys = np.array(list(board.centres.values())).T
    odds = np.exp(-np.abs(ys - ys.mean() - 0.3 * (xs - xs.mean())) / (2.5 * board.pitch))
    labels = random.choice(list(board.centres), count, replace=False, p=odds / odds.sum())
    return dict(zip(labels.tolist(), random.choice(list(faces), count).tolist(), strict=True))


def photo(board: Map, counters: Mapping[Hex, Picture], shot: Shot, seed: int = 0) -> Photo:
    """Counters lie at any angle, and one in six is on top of a stack."""
    random = np.random.default_rng(seed)
    pieces = []
    for label, face in counters.items():
        for level in range(1, random.choice([1, 2, 3], p=[0.83, 0.1, 0.07]) + 1):
            x, y = board.centres[label] + random.uniform(-0.07, 0.07, 2) * board.pitch
            degrees = random.uniform(0, 360) if random.random() < 0.3 else random.normal(90 * random.integers(4), 6)
            pieces.append(Piece(face, (x, y), shot.side * board.pitch, degrees, level))
    camera = Camera.over(board.picture, shot.tilt, shot.turn, shot.size)
    canvas = scene(board.picture, pieces, camera, random)

    bend = _bend(shot, random)
    sources = cell_centres(shot.size) - 0.5 + resized(bend, canvas)
    canvas = as_picture(cv2.remap(canvas, sources[..., 0], sources[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT))
    straight = pixels = transformed(camera.plane(), np.array(list(board.centres.values())))
    for _ in range(4):
        pixels = straight - sampled(bend, pixels / shot.size * len(bend), 1)

    spot = np.exp(-30 * ((cell_centres((1, 1), 32) - [0.55, 0.45]) ** 2).sum(axis=-1))
    lit = as_picture(canvas * np.array(shot.lamp, np.float32) + shot.glare * resized(spot, canvas)[..., None])
    picture = decode_picture(encode_picture(photographed(lit, random, shot.noise)))
    return Photo(picture, {label: (x, y) for label, (x, y) in zip(board.centres, pixels.tolist(), strict=True)})


def with_arm(taken: Photo, to: Hex) -> Picture:
    """An arm, two hexes wide, from the bottom of the picture."""
    x, y = map(round, taken.centres[to])
    return as_picture(cv2.line(taken.picture.copy(), (x, y), (x, 10_000), SKIN, round(2 * taken.pitch), cv2.LINE_AA))


def faces_read(scan: Scan) -> dict[Hex, str | None]:
    return {label: seen.face for label, seen in scan.counters.items()}


def _bend(shot: Shot, random: np.random.Generator) -> Array:
    """A barrel, and a fold down the map."""
    places = cell_centres((1, 1), 64) * 2 - 1
    barrel = places * (places**2).sum(axis=-1, keepdims=True)
    fold = 0.25 * np.maximum(0, 1 - 4 * np.abs(places[..., :1] - random.uniform(-0.3, 0.3)))
    return np.asarray((barrel + fold) * shot.lens * np.array(shot.size), np.float32)
