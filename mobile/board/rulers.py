"""Column and row numbers along the edges of the view, for when those in the hexes are too small to read."""

from kivy.graphics import Canvas, Color, Rectangle
from kivy.metrics import dp

from mobile import theme
from mobile.board.pannable import Pannable
from mobile.board.ticks import Ticks, thinned, ticks_of
from mobile.widgets.lettering import lettering
from protocol.drawing import BoardDrawing

READABLE_HEX = 54
"""In dp, as are the rest. In a hex this large, the printed number can be read."""
HEIGHT, WIDTH, ROOM = 14, 17, 20


class Rulers:
    def __init__(self) -> None:
        self.canvas = Canvas()
        self._columns: Ticks = {}
        self._rows: Ticks = {}

    def measure(self, board: BoardDrawing) -> None:
        self._columns, self._rows = ticks_of(board.centres)

    def draw(self, surface: Pannable) -> None:
        self.canvas.clear()
        if self._columns and surface.viewport.scale < dp(READABLE_HEX):
            with self.canvas:
                self._draw(surface)

    def _draw(self, surface: Pannable) -> None:
        # They keep to the map's own edges while those are in view.
        (west, north), (east, south) = surface.on_screen((0, 0)), surface.on_screen(surface.extent)
        left, top = max(surface.x, west - dp(WIDTH)), min(surface.y + surface.height, north + dp(HEIGHT))
        right, bottom = left + dp(WIDTH), top - dp(HEIGHT)
        Color(*theme.RULER)
        Rectangle(pos=(left, bottom), size=(east - left, dp(HEIGHT)))
        Rectangle(pos=(left, south), size=(dp(WIDTH), bottom - south))
        Color(*theme.MUTED)
        room = dp(ROOM) / surface.viewport.scale
        for number, place in thinned(self._columns, room).items():
            if right + dp(4) < (x := surface.on_screen((place, 0))[0]) < surface.x + surface.width:
                _write(number, x, (top + bottom) / 2)
        for number, place in thinned(self._rows, room).items():
            if surface.y < (y := surface.on_screen((0, place))[1]) < bottom - dp(4):
                _write(number, (left + right) / 2, y)


def _write(number: str, x: float, y: float) -> None:
    texture = lettering(number, 11, bold=False)
    Rectangle(texture=texture, pos=(round(x - texture.width / 2), round(y - texture.height / 2)), size=texture.size)
