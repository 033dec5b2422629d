"""The chance of each result, as one stacked bar. It is true to scale, so labels that do not fit in it go below it."""

from itertools import accumulate, pairwise

from kivy.clock import Clock
from kivy.graphics import Color, Line, Rectangle, RoundedRectangle
from kivy.metrics import dp, sp
from kivy.properties import ObjectProperty
from kivy.uix.widget import Widget

from mobile import theme
from mobile.panels.working import Segment
from mobile.widgets.lettering import lettering
from mobile.widgets.spacing import spread

LINE, SIZE = 15, 12
"""The height of each of a label's two lines, and the size of their type, in sp."""
THIN, LEADER, AIR = 12, 12, 5
"""The height of a bar with no labels in it, the drop to its labels, and the least room round a label, in dp."""


class OddsBar(Widget):
    segments = ObjectProperty(())

    def __init__(self, **properties: object) -> None:
        super().__init__(size_hint_y=None, **properties)
        redraw = Clock.create_trigger(self._draw, -1)
        self.bind(pos=redraw, size=redraw, segments=redraw)

    def _draw(self, _: float) -> None:
        total = sum(segment.share for segment in self.segments)
        spans = list(pairwise(accumulate((each.share / total * self.width for each in self.segments), initial=0)))
        needs = [_label_width(segment) + dp(AIR) for segment in self.segments]
        roomy = all(right - left >= need for (left, right), need in zip(spans, needs, strict=True))
        self.height = sp(2 * LINE) + dp(AIR if roomy else THIN + LEADER)
        self.canvas.clear()
        with self.canvas:
            self._bar(spans, self.height if roomy else dp(THIN))
            centres = [(left + right) / 2 for left, right in spans]
            if roomy:
                for segment, x in zip(self.segments, centres, strict=True):
                    _label(segment, self.x + x, self.center_y, theme.ON_ACCENT)
            else:
                self._labels_below(centres, min(max(needs), self.width / len(needs)))

    def _bar(self, spans: list[tuple[float, float]], height: float) -> None:
        for segment, (left, right) in zip(self.segments, spans, strict=True):
            width = max(right - left - dp(1.5), dp(1))  # the gap parts two results of one tone
            Color(*theme.TONES[segment.tone])
            corner = self.x + left, self.top - height
            RoundedRectangle(pos=corner, size=(width, height), radius=[min(dp(3), width / 2)])

    def _labels_below(self, centres: list[float], slot: float) -> None:
        foot = self.top - dp(THIN)
        for segment, centre, x in zip(self.segments, centres, spread(centres, slot, self.width), strict=True):
            Color(*theme.TONES[segment.tone])
            Line(points=(self.x + centre, foot, self.x + x, foot - dp(LEADER)))
            _label(segment, self.x + x, self.y + sp(LINE), theme.TONES[segment.tone])


def _label_width(segment: Segment) -> float:
    return float(
        max(lettering(segment.result, SIZE, bold=True).width, lettering(segment.percent, SIZE, bold=False).width)
    )


def _label(segment: Segment, x: float, y: float, ink: theme.Rgba) -> None:
    Color(*ink)
    for text, bold, rise in ((segment.result, True, 0.5), (segment.percent, False, -0.5)):
        texture = lettering(text, SIZE, bold=bold)
        corner = round(x - texture.width / 2), round(y + rise * sp(LINE) - texture.height / 2)
        Rectangle(texture=texture, pos=corner, size=texture.size)
