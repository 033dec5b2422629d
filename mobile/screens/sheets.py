"""What opens over the table, one on top of another, and the plainest of them."""

import io
from collections.abc import Callable, Sequence
from functools import partial

from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture
from kivy.input import MotionEvent
from kivy.properties import ObjectProperty, StringProperty
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.floatlayout import FloatLayout
from PIL import Image

from mobile.board.pannable import Pannable
from mobile.panels.cases import wordings
from mobile.panels.parts import words
from mobile.panels.set_up import set_up
from mobile.screens.fetched import Fetched
from mobile.tasks import Tasks
from protocol.client import Host
from protocol.codec import loads
from protocol.views import Rulebook, View

CLOSEST_PIXEL = 4


class Overlay(AnchorLayout):
    """It takes every touch, and one beside its frame closes it. Its `tasks` end when it closes."""

    title = StringProperty()
    close = ObjectProperty()

    def __init__(self, **properties: object) -> None:
        self.tasks = Tasks()
        super().__init__(**properties)

    def key(self, name: str) -> bool:
        """Whether the key was used."""
        return False

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not super().on_touch_down(touch) and not self.children[0].collide_point(*touch.pos):
            self.close()
        return True


class Covers(FloatLayout):
    @property
    def uppermost(self) -> Overlay | None:
        return self.children[0] if self.children else None

    def open(self, overlay: Overlay) -> None:
        overlay.close, overlay.pos_hint = partial(self._close, overlay), {"x": 0, "y": 0}
        self.add_widget(overlay)

    def close_all(self) -> None:
        for overlay in list(self.children):
            self._close(overlay)

    def _close(self, overlay: Overlay) -> None:
        overlay.tasks.cancel()
        self.remove_widget(overlay)


class Sheet(Overlay):
    parts = ObjectProperty(())

    def key(self, name: str) -> bool:
        return bool(self.ids.scroller.key(name))


class SetUpSheet(Sheet):
    def __init__(self, view: View) -> None:
        super().__init__(title="Where the counters go")
        self._view = view
        self._turn_to(0)

    def _turn_to(self, page: int) -> None:
        self.parts = tuple(set_up(self._view, page, self._turn_to))
        self.ids.scroller.scroll_to(0)


class Rules:
    """Makes the sheets that word a rule. The rulebook is fetched for the first of them, and kept."""

    def __init__(self, host: Host, tasks: Tasks) -> None:
        self._books = Fetched(host, partial(loads, shape=Rulebook), tasks, lambda: self._fill())
        self._fill: Callable[[], None] = lambda: None

    def sheet(self, rulebook: str, cases: Sequence[str]) -> Sheet:
        sheet = Sheet(title=f"Rule{'s' * (len(cases) > 1)} {', '.join(cases)}")

        def fill() -> None:
            book = self._books.get(rulebook) if rulebook else Rulebook()
            sheet.parts = tuple(wordings(book, cases) if book else words("Explanation", "Asking the host…"))

        self._fill = fill
        fill()
        return sheet


class PictureSheet(Overlay):
    texture = ObjectProperty(None, allownone=True)
    caption = StringProperty()

    def key(self, name: str) -> bool:
        return bool(self.texture and self.ids.picture.key(name))


class Picture(Pannable):
    texture = ObjectProperty(None, allownone=True)
    _extent_set = (0, 0)

    def on_texture(self, _: object, texture: Texture) -> None:
        self.content.clear()
        self.content.add(Color(1, 1, 1))
        # Bottom up, since a pannable's y grows downwards.
        self.content.add(Rectangle(texture=texture, pos=(0, texture.height), size=(texture.width, -texture.height)))
        if tuple(texture.size) != self._extent_set:  # a camera's next frame keeps the zoom
            self._extent_set = tuple(texture.size)
            self.set_extent(self._extent_set, CLOSEST_PIXEL)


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
