"""A rendered video of play, from a script.

    video = Video().lay({"0902": tank, "0903": [rifles, rifles]}).hold()  # face keys; a list is a stack, top last
    video.move("0902", "1002").hold().move("0903", "0904").turn_over("1002", back).nudge().light(0.7).hold(100)
    video.write(tmp_path / "turn.mp4")  # or: for frame in video.frames()

`video.tops` is the truth at the end of the script so far. Only `hold` leaves the table still for long enough to read.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Self

import cv2
import numpy as np

from assistant.board import grid_of
from assistant.files.catalog import find_scenario
from assistant.grid import Grid
from assistant.hexes import Hex
from calibration.arrays import Array, Point, blurred, resized, transformed
from calibration.calibration import from_artwork
from calibration.pictures import Picture, as_picture, shrunk
from calibration.printkit.pictures import all_faces, face_pictures, map_artwork
from vision.live.frames import Frame
from vision.scanner import Scanner
from vision.staging import Camera, Piece, photographed, scene

SKIN = (135, 160, 215)
PENCIL = (40, 170, 230)
GESTURE = 0.3  # seconds for a hand to come, to carry or to go
GRAIN_SHIFTS = 64  # pixels each way by which one field of noise is moved, to give every frame its own


@dataclass(frozen=True, eq=False)
class Box:
    """A printed map and its counters."""

    grid: Grid
    artwork: Picture
    centres: Mapping[Hex, Point]
    faces: Mapping[str, Picture]
    counter_size: float

    @cached_property
    def scanner(self) -> Scanner:
        return Scanner(from_artwork(self.artwork, self.grid, self.centres), self.faces)


@cache
def box_of(name: str = "ossel") -> Box:
    """Of a game, or of GAME/SCENARIO."""
    game, scenario = find_scenario(name)
    artwork, faces = map_artwork(game, scenario), face_pictures(game, all_faces(game, scenario))
    return Box(grid_of(scenario.map.facts), artwork.picture, artwork.centres, faces, artwork.counter_size)


@dataclass(frozen=True, eq=False)
class Still:
    """The table between two events."""

    box: Box
    camera: Camera
    pieces: tuple[Piece, ...]
    seed: int


@dataclass(frozen=True, eq=False)
class Shot:
    """One frame, before it is drawn."""

    still: Still
    light: Array | None = None
    """Gains, in a coarse raster."""
    fingertip: Array | None = None
    carried: Piece | None = None
    pencil: Array | None = None
    spoil: Callable[[Picture], Picture] | None = None


class Video:
    def __init__(
        self,
        box: Box | None = None,
        size: tuple[int, int] = (1920, 1080),
        seed: int = 0,
        rate: int = 10,
        noise: float = 2.0,
        tilt: float = 10,
        zoom: float = 1,
    ) -> None:
        self.box, self.size, self.rate = box or box_of(), size, rate
        self._seed, self._noise, self._random = seed, noise, np.random.default_rng(seed)
        whole = Camera.over(self.box.artwork, tilt, self._random.uniform(-2, 2), size)
        lens = np.vstack([cv2.getRotationMatrix2D(np.divide(size, 2), 0, zoom), [0, 0, 1]])
        self._camera = Camera(lens @ whole.matrix, size)
        self._stacks: dict[Hex, list[tuple[str, Piece]]] = {}
        self._shots: list[Shot] = []
        self._now = Shot(self._still())

    @property
    def tops(self) -> dict[Hex, str]:
        return {label: stack[-1][0] for label, stack in self._stacks.items() if stack}

    @property
    def seconds(self) -> float:
        """The length of the script so far."""
        return len(self._shots) / self.rate

    def pixel(self, label: Hex) -> Array:
        return transformed(self._camera.plane(), np.array(self.box.centres[label], float))

    def lay(self, counters: Mapping[Hex, str | Sequence[str]]) -> Self:
        """Counters appear, with no hand."""
        for label, faces in counters.items():
            for face in [faces] if isinstance(faces, str) else faces:
                self._put(label, face)
        return self._changed()

    def hold(self, frames: int | None = None, flicker: float = 0) -> Self:
        """Nothing moves, by default for a second. A lamp that flickers rolls bands of that depth down the picture."""
        for _ in range(self.rate if frames is None else frames):
            bands = 1 + flicker * np.sin(np.linspace(0, 20, 90) + self._random.uniform(0, 7))[:, None, None]
            steady = np.ones((1, 1, 3)) if self._now.light is None else self._now.light
            self._shots.append(replace(self._now, light=bands * steady) if flicker else self._now)
        return self

    def reach(self, label: Hex) -> Self:
        """A hand comes to a hex, and stays until `withdraw`."""
        return self._glide(self.pixel(label))

    def withdraw(self) -> Self:
        self._glide(self._lap())
        self._now = replace(self._now, fingertip=None)
        return self

    def fidget(self, frames: int) -> Self:
        """The hand that is on the map trembles."""
        for _ in range(frames):
            tremor = self._random.uniform(-0.15, 0.15, 2) * self._side()
            self._shots.append(replace(self._now, fingertip=self._now.fingertip + tremor))
        return self

    def cross(self) -> Self:
        """A hand passes over the whole map, and touches nothing."""
        width, height = self.size
        return self._glide(np.array([0.2 * width, 0.2 * height]))._glide(np.array([0.8, 0.3]) * self.size).withdraw()

    def move(self, start: Hex, *path: Hex, pause: int = 0) -> Self:
        """A hand carries the top counter along the path, which splits a stack or makes one.

        At each hex on the way it rests for `pause` frames.
        """
        face = self._take(start)
        for label in path[:-1]:
            self.reach(label).hold(pause)
        return self.reach(path[-1])._release(path[-1], face)

    def enter(self, label: Hex, face: str) -> Self:
        self._now = replace(self._now, carried=self._piece(label, face))
        return self.reach(label)._release(label, face)

    def remove(self, label: Hex) -> Self:
        self._take(label)
        self.withdraw()
        self._now = replace(self._now, carried=None)
        return self

    def turn_over(self, label: Hex, face: str, hand: bool = True) -> Self:
        """The top counter shows `face`, and lies exactly as it did: the hardest case to notice."""
        if hand:
            self.reach(label)
        self._stacks[label][-1] = face, replace(self._stacks[label][-1][1], face=self.box.faces[face])
        self._changed()
        return self.withdraw() if hand else self

    def nudge(self, across: float = 0.5, down: float = 0.3, degrees: float = 1.5) -> Self:
        """The map jumps, with its counters, by this many counters' widths."""
        motion = np.eye(4)
        motion[:2, [0, 1, 3]] = cv2.getRotationMatrix2D(np.divide(self.box.artwork.shape[1::-1], 2), degrees, 1)
        motion[:2, 3] += np.array([across, down]) * self.box.counter_size
        self._camera = Camera(self._camera.matrix @ motion, self.size)
        return self._changed()

    def light(self, level: float = 0.7, tint: tuple[float, float, float] = (0.85, 1, 1.05), slope: float = 0.2) -> Self:
        """Another lamp: `level` times as bright, tinted in blue, green and red, and falling off to the right."""
        self._now = replace(self._now, light=level * np.linspace(1, 1 - slope, 16)[None, :, None] * tint)
        return self

    def pencil(self, ends: tuple[Hex, Hex] | None) -> Self:
        """A pencil lies between two hexes, until None takes it away."""
        self._now = replace(self._now, pencil=np.array([self.pixel(label) for label in ends]) if ends else None)
        return self

    def spoil(self, how: Callable[[Picture], Picture] | None) -> Self:
        """Every frame goes through `how`, until None ends that."""
        self._now = replace(self._now, spoil=how)
        return self

    def frames(self) -> Iterator[Frame]:
        random = np.random.default_rng(self._seed)
        width, height = self.size
        field = self._noise * random.standard_normal((height + GRAIN_SHIFTS, width + GRAIN_SHIFTS, 3), np.float32)
        up, down = as_picture(field), as_picture(-field)
        for index, shot in enumerate(self._shots):
            x, y = random.integers(GRAIN_SHIFTS, size=2)
            window = slice(y, y + height), slice(x, x + width)
            yield Frame(cv2.subtract(cv2.add(_drawn(shot), up[window]), down[window]), index / self.rate)

    def write(self, path: Path) -> Path:
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), self.rate, self.size)
        for frame in self.frames():
            writer.write(frame.picture)
        writer.release()
        return path

    def _piece(self, label: Hex, face: str) -> Piece:
        x, y = self.box.centres[label] + self._random.uniform(-0.06, 0.06, 2) * self.box.counter_size
        level = len(self._stacks.get(label, [])) + 1
        return Piece(self.box.faces[face], (x, y), self.box.counter_size, self._random.uniform(-8, 8), level)

    def _put(self, label: Hex, face: str) -> None:
        piece = self._piece(label, face)
        self._stacks.setdefault(label, []).append((face, piece))

    def _take(self, label: Hex) -> str:
        self.reach(label)
        face, piece = self._stacks[label].pop()
        self._now = replace(self._now, still=self._still(), carried=piece)
        return face

    def _release(self, label: Hex, face: str) -> Self:
        self._put(label, face)
        self._now = replace(self._now, still=self._still(), carried=None)
        return self.withdraw()

    def _glide(self, to: Array) -> Self:
        start = self._lap() if self._now.fingertip is None else self._now.fingertip
        for point in np.linspace(start, to, max(2, round(GESTURE * self.rate)) + 1)[1:]:
            self._now = replace(self._now, fingertip=point)
            self._shots.append(self._now)
        return self

    def _lap(self) -> Array:
        return np.array([0.55, 1.1]) * self.size

    def _side(self) -> float:
        return _side(self._now.still)

    def _still(self) -> Still:
        pieces = tuple(piece for stack in self._stacks.values() for _, piece in stack)
        return Still(self.box, self._camera, pieces, self._seed)

    def _changed(self) -> Self:
        self._now = replace(self._now, still=self._still())
        return self


@lru_cache(maxsize=1)
def _rendered(still: Still) -> Picture:
    random = np.random.default_rng(still.seed)
    return photographed(scene(still.box.artwork, still.pieces, still.camera, random), random, noise=0)


@lru_cache(maxsize=1)
def _drawn(shot: Shot) -> Picture:
    picture, side = _rendered(shot.still).copy(), _side(shot.still)
    if shot.pencil is not None:
        _stroke(picture, *shot.pencil, PENCIL, 0.55 * side)
    if shot.carried:
        _draw_carried(picture, shot.carried, shot.fingertip, side)
    if shot.fingertip is not None:
        _draw_hand(picture, shot.fingertip, side)
    if shot.light is not None:
        picture = cv2.multiply(picture, resized(shot.light.astype(np.float32), picture), dtype=cv2.CV_8U)
    return shot.spoil(picture) if shot.spoil else picture


def _side(still: Still) -> float:
    """Of a counter in the middle of the map, in pixels."""
    middle = np.divide(still.box.artwork.shape[1::-1], 2)
    ends = transformed(still.camera.plane(), middle + np.array([[0, 0], [still.box.counter_size, 0]]))
    return math.dist(*ends)


def _draw_carried(picture: Picture, piece: Piece, at: Array, side: float) -> None:
    face = blurred(shrunk(piece.face, side / len(piece.face)), 0.6)
    shift = np.column_stack([np.eye(2), at - len(face) / 2])
    cv2.warpAffine(face, shift, picture.shape[1::-1], picture, borderMode=cv2.BORDER_TRANSPARENT)


def _draw_hand(picture: Picture, at: Array, side: float) -> None:
    """A finger and thumb on either side of `at`, which leave a counter there in view, and an arm to the near edge."""
    knuckles = at + side * np.array([0.8, 3.5])
    for tip in (-1, 1):
        _stroke(picture, at + side * np.array([tip, 0.2]), knuckles, SKIN, 1.1 * side)
    _stroke(picture, knuckles, knuckles + np.array([0.3, 1]) * len(picture), SKIN, 4 * side)


def _stroke(picture: Picture, start: Array, end: Array, colour: tuple[int, int, int], width: float) -> None:
    cv2.line(picture, np.rint(start).astype(int), np.rint(end).astype(int), colour, round(width), cv2.LINE_AA)
