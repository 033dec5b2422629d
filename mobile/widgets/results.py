"""A combat results table, with the column lit and the rolled cell marked."""

from kivy.clock import Clock
from kivy.graphics import Color, Line, Rectangle, RoundedRectangle
from kivy.metrics import dp, sp
from kivy.properties import ObjectProperty
from kivy.uix.widget import Widget

from mobile import theme
from mobile.headings import broken
from mobile.widgets.lettering import lettering
from protocol.prompts import Working

HEADING, ROW, DIE = 30, 20, 16
"""The height of the headings and of a row, and the width of the column of die faces, in sp."""


class ResultsTable(Widget):
    working = ObjectProperty()

    def __init__(self, **properties: object) -> None:
        super().__init__(size_hint_y=None, **properties)
        redraw = Clock.create_trigger(self._draw, -1)
        self.bind(pos=redraw, size=redraw, working=redraw)

    def on_working(self, _: object, working: Working) -> None:
        self.height = sp(HEADING + ROW * len(working.rows))

    def _draw(self, _: float) -> None:
        self.canvas.clear()
        with self.canvas:
            self._light(self.working)
            for face in range(1, len(self.working.rows) + 1):
                _, y, _, height = self._cell(0, face)
                _write(str(face), (self.x, y, sp(DIE) * 0.7, height), theme.MUTED, bold=True)
            for row, cells in enumerate((self.working.columns, *self.working.rows)):
                self._row(self.working, row, cells)

    def _light(self, working: Working) -> None:
        Color(*theme.RULE)
        Rectangle(pos=(self.x, self.top - sp(HEADING)), size=(self.width, dp(1)))
        if working.unshifted is not None and working.unshifted != working.column:
            Color(*theme.MUTED)
            x, y, width, height = self._cell(working.unshifted, 0)
            Line(rounded_rectangle=(x, y + dp(2), width, height - dp(3), dp(4)))
        if working.column is not None:
            x, _, width, _ = self._cell(working.column, 0)
            Color(*theme.ACCENT_WASH)
            RoundedRectangle(pos=(x, self.y), size=(width, self.height), radius=[dp(4)])
            Color(*theme.ACCENT)
            Line(rounded_rectangle=(x, self.y, width, self.height, dp(4)))
            if working.die and working.die <= len(working.rows):
                x, y, width, height = self._cell(working.column, working.die)
                RoundedRectangle(pos=(x, y), size=(width, height), radius=[dp(4)])

    def _row(self, working: Working, row: int, cells: tuple[str, ...]) -> None:
        for column, text in enumerate(cells):
            lit = column == working.column
            ink = theme.MUTED if not lit else theme.ON_ACCENT if row == working.die else theme.INK
            _write(text, self._cell(column, row), ink, bold=lit, may_break=row == 0)

    def _cell(self, column: int, row: int) -> tuple[float, float, float, float]:
        """Row 0 holds the headings."""
        width = (self.width - sp(DIE)) / len(self.working.columns)
        return self.x + sp(DIE) + column * width, self.top - sp(HEADING + ROW * row), width, sp(ROW if row else HEADING)


def _write(text: str, box: tuple[float, ...], ink: theme.Rgba, *, bold: bool, may_break: bool = False) -> None:
    x, y, width, height = box
    if not text.strip():
        return
    # The columns cannot widen with the text size, so the type is the largest that fits.
    tries = [(text, 12), *((broken(text) if may_break else text, size) for size in (10, 9, 8, 7, 6))]
    for lines, size in tries:
        if (texture := lettering(lines, size, bold=bold)).width <= width - dp(3):
            break
    Color(*ink)
    position = round(x + (width - texture.width) / 2), round(y + (height - texture.height) / 2)
    Rectangle(texture=texture, pos=position, size=texture.size)
