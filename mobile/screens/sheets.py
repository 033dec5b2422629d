"""What opens over the table: the menu, the picture files, and a picture at full size."""

import io
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture
from kivy.input import MotionEvent
from kivy.properties import ObjectProperty, StringProperty
from kivy.uix.anchorlayout import AnchorLayout
from PIL import Image

from mobile import theme
from mobile.board.pannable import Pannable
from mobile.folders import contents, is_file, typed_path
from mobile.panels.parts import Part, group, part

CLOSEST_PIXEL = 4


class Overlay(AnchorLayout):
    """It takes every touch, and one beside its frame closes it."""

    title = StringProperty()
    close = ObjectProperty()

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not super().on_touch_down(touch) and not self.children[0].collide_point(*touch.pos):
            self.close()
        return True


class Sheet(Overlay):
    parts = ObjectProperty(())


class PhotoSheet(Sheet):
    def __init__(self, folder: Path, send: Callable[[Path], None]) -> None:
        super().__init__(title="Send a photo of the map")
        self._send = send
        self._visit(folder)

    def _visit(self, path: Path) -> None:
        if is_file(path):
            self._send(path)
            return
        above = partial(self._visit, path.parent)
        place = [
            part("IconButton", icon="up", look="plain", hint="Folder above", action=above),
            part("Entry", value=str(path), hint_text="Folder or file", entered=self._typed),
        ]
        self.parts = (group("Row", place), group("Listing", self._items(path)))
        self.ids.scroller.scroll_to(0)

    def _typed(self, text: str) -> None:
        self._visit(typed_path(text))

    def _items(self, folder: Path) -> Iterator[Part]:
        try:
            pictures, folders = contents(folder)
        except OSError as error:
            yield part("Item", text=f"Cannot open it: {error.strerror}", icon="warning", tint=theme.TONES["warn"])
            return
        for picture in pictures:
            yield part(
                "Item", text=picture.name, icon="picture", tint=theme.ACCENT, action=partial(self._send, picture)
            )
        for inner in folders:
            yield part("Item", text=inner.name, icon="folder", action=partial(self._visit, inner))
        if not pictures and not folders:
            yield part("Item", text="There are no pictures here.")


class PictureSheet(Overlay):
    texture = ObjectProperty()


class Picture(Pannable):
    texture = ObjectProperty(None, allownone=True)

    def on_texture(self, _: object, texture: Texture) -> None:
        self.content.clear()
        self.content.add(Color(1, 1, 1))
        # Bottom up, since a pannable's y grows downwards.
        self.content.add(Rectangle(texture=texture, pos=(0, texture.height), size=(texture.width, -texture.height)))
        self.set_extent(tuple(texture.size), CLOSEST_PIXEL)


def texture_of(jpeg: bytes) -> Texture | None:
    try:
        picture = Image.open(io.BytesIO(jpeg)).convert("RGBA")
    except OSError:
        return None
    texture = Texture.create(size=picture.size, mipmap=True)
    texture.min_filter = "linear_mipmap_linear"
    texture.blit_buffer(picture.tobytes(), colorfmt="rgba")
    texture.flip_vertical()
    return texture
