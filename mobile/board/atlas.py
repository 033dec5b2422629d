"""The two textures that drawings are painted from: one of colours and one of letters.

With these, a map of a thousand hexes and their numbers is a handful of meshes instead of thousands of labels.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import ascii_lowercase, digits

from kivy import kivy_data_dir
from kivy.graphics.texture import Texture
from PIL import Image, ImageDraw, ImageFont

from mobile import theme
from protocol.drawing import Point, Text

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

EM = 72
GUTTER = 8
"""Clear pixels round a letter, so that its neighbours do not bleed into it when it is painted small."""
CAP_HEIGHT = 0.711


class Palette:
    SIDE = 64

    def __init__(self) -> None:
        self.texture = Texture.create(size=(self.SIDE, self.SIDE))
        self.texture.min_filter = self.texture.mag_filter = "nearest"
        self.texture.add_reload_observer(self._upload)
        self._pixels = bytearray(4 * self.SIDE**2)
        self._swatches: dict[str, Point] = {}

    def swatch(self, colour: str) -> Point:
        """The texture coordinates of a colour."""
        if colour not in self._swatches:
            index = len(self._swatches) % self.SIDE**2
            self._pixels[4 * index : 4 * index + 4] = bytes(round(255 * channel) for channel in theme.rgba(colour))
            row, column = divmod(index, self.SIDE)
            self._swatches[colour] = (column + 0.5) / self.SIDE, (row + 0.5) / self.SIDE
            self._upload(self.texture)
        return self._swatches[colour]

    def _upload(self, texture: Texture) -> None:
        texture.blit_buffer(bytes(self._pixels), colorfmt="rgba")


@dataclass(frozen=True)
class Glyph:
    box: Box
    """In ems, from the pen on the baseline."""
    source: Box


class Letters:
    """White letters, added as they are first needed. `upload()` must follow before they are painted."""

    WIDTH, HEIGHT = 2048, 1024

    def __init__(self) -> None:
        self.texture = Texture.create(size=(self.WIDTH, self.HEIGHT), mipmap=True)
        self.texture.min_filter = "linear_mipmap_linear"
        self.texture.add_reload_observer(self._reload)
        self._coverage = Image.new("L", (self.WIDTH, self.HEIGHT))
        self._glyphs: dict[tuple[str, str], Glyph] = {}
        self._left = self._top = self._bottom = 0
        self._stale = True
        for letter in f"{digits}{ascii_lowercase}?·":  # they turn up in mid-play, when an upload would be felt
            self._glyph(letter, "Roboto-Bold")

    def set(self, text: Text) -> Iterator[tuple[Box, Box]]:
        """Where each letter goes, and where it is in the texture."""
        style = _style(text)
        advances = [_advance(text.text[index : index + 2], style) for index in range(len(text.text))]
        size = text.size
        x, y = text.at[0] - size * sum(advances) / 2, text.at[1] + size * CAP_HEIGHT / 2
        for letter, advance in zip(text.text, advances, strict=True):
            if not letter.isspace():
                glyph = self._glyph(letter, style)
                left, top, right, bottom = glyph.box
                yield (x + size * left, y + size * top, x + size * right, y + size * bottom), glyph.source
            x += size * advance

    def upload(self) -> None:
        if self._stale:
            self._reload(self.texture)

    def _reload(self, texture: Texture) -> None:
        sheet = Image.new("RGBA", self._coverage.size, "white")
        sheet.putalpha(self._coverage)
        texture.blit_buffer(sheet.tobytes(), colorfmt="rgba")
        self._stale = False

    def _glyph(self, letter: str, style: str) -> Glyph:
        if (letter, style) not in self._glyphs:
            self._glyphs[letter, style] = self._add(letter, _font(style)) or self._glyphs["?", "Roboto-Bold"]
        return self._glyphs[letter, style]

    def _add(self, letter: str, font: ImageFont.FreeTypeFont) -> Glyph | None:
        left, top, right, bottom = font.getbbox(letter, anchor="ls")
        left, top, right, bottom = left - GUTTER, top - GUTTER, right + GUTTER, bottom + GUTTER
        width, height = int(right - left), int(bottom - top)
        if self._left + width > self.WIDTH:
            self._left, self._top = 0, self._bottom
        x, y = self._left, self._top
        if y + height > self.HEIGHT:
            return None
        ImageDraw.Draw(self._coverage).text((x - left, y - top), letter, fill=255, font=font, anchor="ls")
        self._left, self._bottom, self._stale = x + width, max(self._bottom, y + height), True
        source = x / self.WIDTH, y / self.HEIGHT, (x + width) / self.WIDTH, (y + height) / self.HEIGHT
        return Glyph((left / EM, top / EM, right / EM, bottom / EM), source)


palette = cache(Palette)
letters = cache(Letters)


def _style(text: Text) -> str:
    if (font := theme.font_for(text.text)) != "Roboto":
        return Path(font).stem
    return "Roboto-" + ("Bold" * text.bold + "Italic" * text.italic or "Regular")


@cache
def _font(style: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(Path(kivy_data_dir, "fonts", f"{style}.ttf"), EM)


@cache
def _advance(pair: str, style: str) -> float:
    """How far the pen moves after the first of two letters, kerning included."""
    font = _font(style)
    return (font.getlength(pair) - font.getlength(pair[1:])) / EM
