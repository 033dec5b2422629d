"""Seeded maps and counters of no real game."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from assistant.grid import Grid
from assistant.hexes import Hex
from calibration.arrays import Array, Point
from calibration.pictures import Picture

Colour = tuple[int, int, int]
PAPERS: tuple[Colour, ...] = ((215, 235, 240), (150, 205, 230), (235, 235, 235), (165, 215, 195))
TERRAINS: tuple[Colour, ...] = ((95, 160, 110), (120, 160, 195), (225, 190, 140))
ARMIES: tuple[tuple[Colour, Colour], ...] = (
    ((70, 80, 190), (250, 250, 250)),
    ((215, 180, 140), (20, 20, 20)),
    ((185, 190, 190), (20, 20, 20)),
    ((80, 140, 110), (245, 245, 245)),
    ((130, 195, 220), (25, 25, 25)),
)


@dataclass(frozen=True, eq=False)
class Map:
    grid: Grid
    picture: Picture
    centres: dict[Hex, Point]
    pitch: int


@cache
def printed_map(grid: Grid, seed: int = 0, pitch: int = 80, ink: Colour = (70, 70, 70), broken: float = 0) -> Map:
    """Terrain, roads and names under a grid drawn in `ink`, with the share `broken` of its hexsides left out."""
    random = np.random.default_rng(seed)
    points = np.array([grid.centre(label) for label in grid.cubes]) * pitch + 1.2 * pitch
    width, height = (points.max(axis=0) + 1.2 * pitch).astype(int)
    picture = np.full((height, width, 3), PAPERS[seed % len(PAPERS)], np.uint8)
    for colour in TERRAINS:
        noise = random.standard_normal((height // pitch, width // pitch))
        picture[cv2.resize(noise, (width, height), interpolation=cv2.INTER_CUBIC) > 1.1] = colour
    for _ in range(len(points) // 25):
        heading = random.uniform(0, 7) + np.cumsum(random.normal(0, 0.35, 24))
        road = random.choice(points) + np.cumsum(np.column_stack([np.cos(heading), np.sin(heading)]), 0) * pitch / 3
        _line(picture, road, (50, 80, 130), pitch // 25)
        _text(picture, "".join(random.choice(list("abdeghkmnorsu"), 6)).title(), road[0], pitch / 4, (30, 30, 30))
    turns = np.radians(np.arange(0, 181, 60))
    for label, centre in zip(grid.cubes, points, strict=True):
        for sign in (1, -1):
            rim = centre + sign * np.column_stack([np.cos(turns), np.sin(turns)]) * pitch / np.sqrt(3)
            for start in np.flatnonzero(random.random(3) >= np.sqrt(broken)):
                _line(picture, rim[start : start + 2], ink, max(1, pitch // 60))
        _text(picture, label, centre - [0, 0.36 * pitch], pitch / 9, ink)
    return Map(grid, picture, {label: (x, y) for label, (x, y) in zip(grid.cubes, points, strict=True)}, pitch)


@cache
def printed_faces(count: int, seed: int = 0) -> dict[str, Picture]:
    """Five armies, in which many counters differ only by one digit of a unit's number."""
    random = np.random.default_rng(seed)
    faces = {}
    for number in range(count):
        ground, ink = ARMIES[number % len(ARMIES)]
        face = np.full((128, 128, 3), ground, np.uint8)
        cv2.rectangle(face, (38, 36), (90, 70), ink, 2)
        if random.random() < 0.5:
            cv2.ellipse(face, (64, 53), (19, 10), 0, 0, 360, ink, 2, cv2.LINE_AA)
        else:
            _line(face, np.array([[38, 36], [90, 70], [90, 36], [38, 70]]), ink, 2)
        _text(face, str(number // len(ARMIES) + 1), np.array([64, 20]), 24, ink)
        _text(face, "{}-{}-{}".format(*random.integers([2, 2, 6], [5, 4, 8])), np.array([64, 98]), 36, ink)
        faces[f"unit-{number}"] = face
    return faces


def _line(picture: Picture, points: Array, colour: Colour, width: int) -> None:
    cv2.polylines(picture, [np.rint(points * 16).astype(np.int32)], False, colour, width, cv2.LINE_AA, 4)


def _text(picture: Picture, text: str, middle: Array, height: float, colour: Colour) -> None:
    font, size, weight = cv2.FONT_HERSHEY_SIMPLEX, height / 30, 1 + (height > 20)
    (width, tall), _ = cv2.getTextSize(text, font, size, weight)
    origin = int(middle[0] - width / 2), int(middle[1] + tall / 2.6)
    cv2.putText(picture, text, origin, font, size, colour, weight, cv2.LINE_AA)
