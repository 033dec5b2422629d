"""Faces laid out in rows for the owner to look over, each with its label. A face is one unit wide."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from assistant.drawing.geometry import rectangle
from assistant.game import Game
from assistant.units import Face
from calibration.counters.pool import Answer
from protocol.codec import content_hash
from protocol.drawing import Drawing, Point, Polygon, Shape, Text, Tile

PIXELS = 96
WIDTH, HEIGHT, GAP = 1.5, 2.0, 0.25  # of a face's cell, and from its top left corner to the face's
MOST_ACROSS, ROWS_TO_A_TILE = 14, 10  # which keep a tile within 2048 pixels
CLOSE_UP = 4, 2  # faces across and down
PAPER, INK, PROPOSED, PICKED = "#f4f1e8", "#1d1b17", "#8a4b00", "#d0208a"


@dataclass(frozen=True)
class Tray:
    count: int

    @property
    def across(self) -> int:
        return min(MOST_ACROSS, math.ceil(math.sqrt(self.count * HEIGHT / WIDTH)))

    @property
    def drawing(self) -> Drawing:
        width, height = self.across * WIDTH, math.ceil(self.count / self.across) * HEIGHT
        return Drawing(width, height, (Polygon(rectangle(0, 0, width, height), PAPER),))

    def index_at(self, point: Point) -> int | None:
        column, row = math.floor(point[0] / WIDTH), math.floor(point[1] / HEIGHT)
        index = row * self.across + column
        return index if 0 <= column < self.across and 0 <= index < self.count else None

    def corner(self, index: int) -> Point:
        """The top left of a face."""
        row, column = divmod(index, self.across)
        return column * WIDTH + GAP, row * HEIGHT + GAP

    def picture(self, faces: Sequence[Image.Image]) -> Image.Image:
        picture = Image.new("RGB", (round(self.drawing.width * PIXELS), round(self.drawing.height * PIXELS)), PAPER)
        for index, face in enumerate(faces):
            x, y = self.corner(index)
            picture.paste(face.resize((PIXELS, PIXELS)), (round(x * PIXELS), round(y * PIXELS)))
        return picture

    def numbered(self, faces: Sequence[Image.Image]) -> Image.Image:
        pen = ImageDraw.Draw(picture := self.picture(faces))
        for index in range(len(faces)):
            x, y = self.corner(index)
            pen.text(((x + 0.5) * PIXELS, (y + 1.1) * PIXELS), str(index + 1), INK, anchor="ma", font_size=PIXELS / 3)
        return picture

    def tiles(self, faces: Sequence[Image.Image]) -> dict[Tile, bytes]:
        picture, step, tiles = self.picture(faces), round(ROWS_TO_A_TILE * HEIGHT * PIXELS), {}
        for top in range(0, picture.height, step):
            content = as_jpeg(strip := picture.crop((0, top, picture.width, min(picture.height, top + step))))
            tiles[Tile(content_hash(content), (0, top / PIXELS), strip.width / PIXELS, strip.height / PIXELS)] = content
        return tiles

    def label(self, index: int, count: int, lines: Sequence[str], is_proposed: bool) -> list[Shape]:
        """A proposal has a question mark as well as its colour."""
        (x, y), ink = self.corner(index), PROPOSED if is_proposed else INK
        shapes: list[Shape] = [Text((x + 0.5, y - 0.12), f"{index + 1}" + f"  (×{count})" * (count > 1), 0.16, INK)]
        for row, line in enumerate(lines):
            is_last = row == len(lines) - 1
            text = line + " ?" * (is_last and is_proposed)
            size = min(0.25 if is_last else 0.18, 2.5 / len(text))
            shapes.append(Text((x + 0.5, y + 1.14 + 0.21 * row), text, round(size, 3), ink, bold=is_last))
        return shapes

    def close_up(self, index: int) -> tuple[Point, Point]:
        """Corners round a face and those after it, close enough for a phone to show their labels."""
        row, column = divmod(index, self.across)
        across = min(CLOSE_UP[0], self.across)
        left, top = max(0, min(column - 1, self.across - across)) * WIDTH, row * HEIGHT
        top = max(0, min(top, self.drawing.height - CLOSE_UP[1] * HEIGHT))
        return (left, top), (left + across * WIDTH, top + CLOSE_UP[1] * HEIGHT)

    def frame(self, index: int) -> Shape:
        x, y = self.corner(index)
        return Polygon(rectangle(x - GAP + 0.03, y - GAP, x - GAP + WIDTH - 0.03, y - GAP + HEIGHT), "", PICKED, 0.06)


def lines_of(game: Game, answer: Answer) -> list[str]:
    if isinstance(answer, Face):
        return [game.nations[answer.nation].name, f"{answer.formation} {answer.type}".strip(), str(answer.factors)]
    return [answer] if answer else []


def side_by_side(faces: Sequence[Image.Image]) -> bytes:
    across, pitch = math.ceil(math.sqrt(len(faces))), PIXELS + 4
    picture = Image.new("RGB", (across * pitch, math.ceil(len(faces) / across) * pitch), PAPER)
    for index, face in enumerate(faces):
        picture.paste(face.resize((PIXELS, PIXELS)), (index % across * pitch + 2, index // across * pitch + 2))
    return as_jpeg(picture)


def as_jpeg(picture: Image.Image) -> bytes:
    picture.save(file := io.BytesIO(), "JPEG", quality=90)
    return file.getvalue()
