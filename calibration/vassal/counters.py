"""The faces that a module's pieces show, each as a picture of the cardboard alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PIL import Image

from assistant.errors import BadInput
from calibration.arrays import Array, Mask
from calibration.pictures import Picture, as_picture, opened_picture
from calibration.vassal.module import Module
from calibration.vassal.pieces import Layer, Piece

SOLID = 240  # of 255; a drop shadow is less opaque
SMALLEST, LARGEST = 20, 1200  # pixels a side
SQUARE = 0.8  # the least that a counter's short side is of its long one; a playing card's is 0.72
COVERS = 0.85  # of a counter's side, for a layer to be another face and not a badge on it
FILLED = 0.75  # the least of its box that a counter fills; a round one fills 0.785


@dataclass(frozen=True, eq=False)
class Side:
    source: str
    """The name of the picture in the module."""
    picture: Picture


class Counters:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._image = lru_cache(maxsize=64)(self._decoded)  # backs and symbols are shared by many pieces

    def sides(self, piece: Piece) -> list[Side]:
        """The front first. It is empty for a piece that is no counter, or whose own picture is missing."""
        base = self._image(piece.picture)
        sides = list(self._other_sides(piece))
        if base is None and piece.picture:
            return []
        shown = [(layer.pictures[layer.showing], layer) for layer in piece.layers if layer.showing is not None]
        if front := _side(piece.picture or "".join(name for name, _ in shown[:1]), self._stacked(base, shown)):
            least = COVERS * min(front.picture.shape[:2])
            sides = [front, *(side for side in sides if min(side.picture.shape[:2]) >= least)]
        elif base is not None and min(base.size) >= SMALLEST and base.getchannel("A").getbbox():
            return []  # a card or a chart, whatever is drawn over it
        return sides

    def _other_sides(self, piece: Piece) -> Iterator[Side]:
        for layer in piece.layers:
            for index, name in enumerate(layer.pictures):
                if index != layer.showing and (side := _side(name, self._stacked(None, [(name, layer)]))):
                    yield side

    def _stacked(self, base: Image.Image | None, layers: list[tuple[str, Layer]]) -> Image.Image | None:
        """VASSAL centres every picture of a piece on one point."""
        placed = [] if base is None else [(base, (0, 0))]
        for name, layer in layers:
            if image := self._image(name):
                width, height = (min(max(1, round(length * layer.scale)), LARGEST) for length in image.size)
                placed.append((image.resize((width, height)), layer.offset))
        if not placed:
            return None
        width, height = next((image.size for image, _ in placed if min(image.size) >= SMALLEST), (1, 1))
        whole = Image.new("RGBA", (width, height))
        left, top = next((offset for image, offset in placed if image.size == whole.size), (0, 0))
        for image, (x, y) in placed:
            sheet = Image.new("RGBA", whole.size)
            sheet.paste(image, (width // 2 - image.width // 2 + x - left, height // 2 - image.height // 2 + y - top))
            whole.alpha_composite(sheet)
        return whole

    def _decoded(self, name: str) -> Image.Image | None:
        """A name that begins with a slash is one of VASSAL's own icons."""
        if name.strip() and not name.startswith("/") and (content := self._module.picture(name)) is not None:
            with self._module.decoding(name), opened_picture(content) as image:
                if max(image.size) > LARGEST:
                    raise BadInput("it is too large to be a counter")
                return image.convert("RGBA")
        return None


def cropped(image: Image.Image) -> Picture | None:
    """Without margin or shadow, and with rounded corners filled in. None if it is not the shape of a counter."""
    pixels = np.asarray(image)
    solid = pixels[..., 3] >= SOLID
    if not solid.any():
        return None
    box = tuple(_thick_part(solid.sum(axis=axis)) for axis in (1, 0))
    pixels, solid = pixels[box], solid[box]
    box = _without_solid_shadow(solid)
    pixels, solid = pixels[box], solid[box]
    short, long = sorted(solid.shape)
    if short < max(SMALLEST, SQUARE * long) or solid.mean() < FILLED:
        return None
    colours = pixels[..., 2::-1]
    return as_picture(np.where(solid[..., None], colours, np.median(colours[solid], axis=0)))


def _side(source: str, image: Image.Image | None) -> Side | None:
    picture = cropped(image) if image else None
    return None if picture is None else Side(source, picture)


def _thick_part(counts: Array) -> slice:
    thick = np.flatnonzero(counts > counts.max() / 4)
    return slice(thick[0], thick[-1] + 1)


def _without_solid_shadow(solid: Mask) -> tuple[slice, slice]:
    """A GIF's shadow is opaque. It is the counter's shape moved down and aside, which notches two opposite corners."""
    height, width = solid.shape
    aside = int(solid[0, ::-1].argmax() - solid[0].argmax())
    lit_edge = solid[:, 0 if aside > 0 else -1]
    down = int(lit_edge[::-1].argmax() - lit_edge.argmax())
    if not (0 < abs(aside) < width / 4 and 0 < down < height / 4):
        return slice(None), slice(None)
    return slice(height - down), slice(max(-aside, 0), width - max(aside, 0))
