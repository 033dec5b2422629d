"""The histogram of a side's dice, and the chart of the score. Lines differ in dash and marker, and are named."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, dist

from kivy.clock import Clock
from kivy.graphics import Color, Ellipse, Line, Rectangle, Triangle
from kivy.metrics import dp, sp
from kivy.properties import NumericProperty, ObjectProperty
from kivy.uix.widget import Widget

from mobile import theme
from mobile.widgets.lettering import lettering

Point = tuple[float, float]

SIZE, LINE = 12, 18
"""Of the lettering, and of a line of it, in sp."""
DASHES = (0, 7, 2.5)
"""The length of each side's dashes, in dp."""


class Chart(Widget):
    def __init__(self, **properties: object) -> None:
        super().__init__(size_hint_y=None, **properties)
        self.redraw = Clock.create_trigger(self._draw, -1)
        self.bind(pos=self.redraw, size=self.redraw)

    def paint(self) -> None:
        raise NotImplementedError

    def _draw(self, _: float) -> None:
        self.canvas.clear()
        with self.canvas:
            self.paint()


class Histogram(Chart):
    counts = ObjectProperty(())

    def on_counts(self, *_: object) -> None:
        self.height = dp(52) + sp(LINE)
        self.redraw()

    def paint(self) -> None:
        slot, unit = self.width / len(self.counts), (self.height - sp(LINE)) / max(*self.counts, 1)
        Color(*theme.FAINT)
        even = self.y + unit * sum(self.counts) / len(self.counts)
        _stroke((self.x, even), (self.right, even), dp(4), 1)
        for index, count in enumerate(self.counts):
            middle, height = self.x + (index + 0.5) * slot, max(count * unit, dp(1))
            Color(*theme.TONES["info"])
            Rectangle(pos=(middle - min(0.3 * slot, dp(24)), self.y), size=(min(0.6 * slot, dp(48)), height))
            if count:
                _write(str(count), (middle, self.y + height + sp(LINE) / 2), theme.INK)


class ScoreChart(Chart):
    series = ObjectProperty(())
    turns = NumericProperty(1)

    def on_series(self, *_: object) -> None:
        self.height = dp(130) + sp(LINE) * (len(self.series) + 2)
        self.redraw()

    def paint(self) -> None:
        figures = [figure for line in self.series for _, figure in line.points]
        self._low, self._high = min([0, *figures]), max([2, *figures])
        self._axes()
        inks = (theme.ACCENT, theme.TONES["info"], theme.TONES["good"])
        for index, line in enumerate(self.series):
            y = self.top - sp(LINE) * (index + 0.5)
            key, points = [(self.x + dp(2), y), (self.x + dp(40), y)], [self._at(*each) for each in line.points]
            Color(*inks[index % len(inks)])
            for start, end in (*pairwise(key), *pairwise(points)):
                _stroke(start, end, dp(DASHES[index % len(DASHES)]), dp(1.2))
            for point in ((self.x + dp(21), y), *points):
                _marker(index, point)
            name = f"{line.name}: {line.points[-1][1]}" if line.points else f"{line.name}: not known"
            _write(name, (self.x + dp(48), y), theme.INK, align=0)

    def _axes(self) -> None:
        for figure in {self._low, (self._low + self._high) // 2, self._high}:
            _, y = self._at(1, figure)
            Color(*theme.RULE)
            Rectangle(pos=(self.x + sp(28), y), size=(self.width - sp(28), dp(1)))
            _write(str(figure), (self.x + sp(23), y), theme.MUTED, align=1)
        every = ceil(self.turns * sp(24) / max(self.width - sp(52), 1))
        for turn in range(1, self.turns + 1, max(every, 1)):
            _write(str(turn), (self._at(turn, 0)[0], self.y + sp(LINE) / 2), theme.MUTED)

    def _at(self, turn: int, figure: int) -> Point:
        across, up = (turn - 1) / max(self.turns - 1, 1), (figure - self._low) / (self._high - self._low)
        return self.x + sp(40) + across * (self.width - sp(52)), self.y + sp(LINE) + dp(6) + up * dp(124)


def _stroke(start: Point, end: Point, dash: float, width: float) -> None:
    """Kivy dashes only lines that are one pixel wide."""
    pieces = 2 * round(dist(start, end) / dash / 2) + 1 if dash else 1
    cuts = [[a + (b - a) * step / pieces for a, b in zip(start, end, strict=True)] for step in range(pieces + 1)]
    for begin, finish in zip(cuts[::2], cuts[1::2], strict=True):
        Line(points=(*begin, *finish), width=width, cap="none")


def _marker(index: int, at: Sequence[float]) -> None:
    """A disc, an open square that a disc shows through where they tie, and a triangle."""
    (x, y), radius = at, dp(4)
    if index % 3 == 0:
        Ellipse(pos=(x - radius, y - radius), size=(2 * radius, 2 * radius))
    elif index % 3 == 1:
        Line(rectangle=(x - 1.3 * radius, y - 1.3 * radius, 2.6 * radius, 2.6 * radius), width=dp(1.1))
    else:
        Triangle(points=(x - radius, y - radius, x + radius, y - radius, x, y + radius))


def _write(text: str, at: Point, ink: theme.Rgba, align: float = 0.5) -> None:
    texture = lettering(text, SIZE, bold=False)
    Color(*ink)
    corner = round(at[0] - align * texture.width), round(at[1] - texture.height / 2)
    Rectangle(texture=texture, pos=corner, size=texture.size)
