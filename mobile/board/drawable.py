"""A surface that one finger draws on, while two move it. A mouse draws with its left button and drags with another."""

import math
from collections.abc import Sequence

from kivy.graphics import InstructionGroup
from kivy.input import MotionEvent
from kivy.metrics import dp

from mobile import theme
from mobile.board.finding import HEADINGS
from mobile.board.ink import inked
from mobile.board.pannable import Pannable
from mobile.board.viewport import Viewport
from mobile.widgets.scroller import wandered
from protocol.drawing import Point

GRAIN, PEN_STEP, PEN_MARGIN = 3, 10, 30
"""In dp: the least gap between a stroke's points, a step of the keyboard's pen, and how near the edge it goes."""


class Drawable(Pannable):
    def __init__(self, **properties: object) -> None:
        self.most = 0
        """How many points a stroke may have. With 1 only a tap gives one, and with 0 nothing is drawn."""
        self.pen: Point | None = None
        """Where the keyboard draws."""
        self._stroke: list[Point] = []
        self._drawing: MotionEvent | None = None
        self._kept: Sequence[Sequence[Point]] = ()
        self._colour = theme.MAP_PICKED
        self._ink = InstructionGroup()
        super().__init__(**properties)
        self.canvas.add(self._ink)

    def drawn(self, points: list[Point]) -> None:
        """Called with a finished stroke."""

    def offer(self, most: int, colour: str, kept: Sequence[Sequence[Point]]) -> None:
        """`kept` are earlier strokes that are still to be shown."""
        if (most, colour, kept) != (self.most, self._colour, self._kept):
            self.most, self._colour, self._kept = most, colour, kept
            if most < 2:
                self._drop()
            self._show_ink()

    def pen_key(self, name: str) -> bool:
        """C takes up the pen and arrows move it. Space puts it down to draw, and Enter or Space ends the stroke."""
        if not self.most or not (self.pen or name == "c"):
            return False
        if name == "c" or not self.pen:
            self.pen = self.viewport.x, self.viewport.y
        elif name in HEADINGS:
            self._move_pen(self.pen, HEADINGS[name])
        elif name == "spacebar" and self.most > 1 and not self._stroke:
            self._stroke = [self.pen]
        elif name in ("enter", "spacebar"):
            self.drawn(self._drop() or [self.pen])
        elif name == "escape":
            self.pen = self.pen if self._drop() else None
        else:
            return False
        self._show_ink()
        return True

    def looked(self) -> None:
        self._show_ink()

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not super().on_touch_down(touch):
            return False
        self._drop()  # a second finger means that the first was the start of a pinch
        self.pen = None
        if self.most > 1 and self.may_be_tap(touch):
            self._drawing, self._stroke = touch, [self.under(touch)]
        self._show_ink()
        return True

    def on_touch_move(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self or touch is not self._drawing:
            return super().on_touch_move(touch)
        self.note_finger(touch)
        point = self.under(touch)
        if wandered(touch) and self.collide_point(*touch.pos) and self._is_a_step(point):
            self._stroke.append(point)
            self._show_ink()
        return True

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is self and touch is self._drawing:
            points = self._drop()
            if wandered(touch) or not self.may_be_tap(touch):  # a tap goes its usual way, however long it was held
                self.drawn(points)
            self._show_ink()
        return super().on_touch_up(touch)

    def _is_a_step(self, point: Point) -> bool:
        return bool(math.dist(point, self._stroke[-1]) * self.viewport.scale >= dp(GRAIN))

    def _drop(self) -> list[Point]:
        points, self._stroke, self._drawing = self._stroke, [], None
        return points

    def _move_pen(self, pen: Point, heading: Point) -> None:
        scale = self.viewport.scale
        x, y = (
            min(max(at + way * dp(PEN_STEP) / scale, 0), end)
            for at, way, end in zip(pen, heading, self.extent, strict=True)
        )
        self.pen = x, y
        self._stroke += [self.pen] * bool(self._stroke)
        if not self.fitted and not self.viewport.shows(self.pen, dp(PEN_MARGIN) / scale, self.size):
            self.glide(Viewport(x, y, scale))

    def _show_ink(self) -> None:
        self._ink.clear()
        strokes = [*self._kept, self._stroke, [self.pen] if self.pen and self.most else []]
        if any(strokes):
            self._ink.add(inked(([*map(self.on_screen, points)] for points in strokes if points), self._colour))
