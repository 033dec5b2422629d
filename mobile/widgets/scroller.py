"""A scrolling area. Kivy's own holds every tap back for a fifth of a second, in case it becomes a drag."""

import math

from kivy.animation import Animation
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty
from kivy.uix.relativelayout import RelativeLayout
from kivy.uix.stencilview import StencilView
from kivy.uix.widget import Widget

from mobile import theme

SLOP = 10
WHEEL = {"scrolldown": -64, "scrollup": 64, "scrollright": -64, "scrollleft": 64}
FLING = 14
"""A released list coasts this many times as far as it moved in the last frame."""


def wandered(touch: MotionEvent) -> bool:
    """Whether a touch, in the window's coordinates, has ever been far enough from its start to be a drag."""
    if math.dist(touch.opos, touch.pos) > dp(SLOP):
        touch.ud["wandered"] = True
    return "wandered" in touch.ud


class Scroller(StencilView):
    """It holds one widget, which sets its own length."""

    sideways = BooleanProperty(False)
    offset = NumericProperty(0)
    """Pixels from the start, so that what is in view stays put when the content grows."""
    length = NumericProperty(0)

    def __init__(self, **properties: object) -> None:
        self._carriage = RelativeLayout()
        super().__init__(**properties)
        super().add_widget(self._carriage)
        self.bind(pos=self._place, size=self._place, offset=self._place)

    def add_widget(self, widget: Widget, *_: object) -> None:
        self._carriage.add_widget(widget)
        widget.bind(size=self._place)

    def scroll_to(self, offset: float) -> None:
        Animation.cancel_all(self)
        self.offset = self._bounded(offset)

    def reveal(self, widget: Widget | None, *, upwards_too: bool = False) -> None:
        """Scroll just far enough to show a child of the content, or the top of one that is too tall."""
        if not widget:
            return
        top = self.length - widget.top - dp(theme.GAP)
        bottom = self.length - widget.y - self.height + dp(theme.GAP)
        goal = self._bounded(min(max(self.offset, bottom), top))
        if goal > self.offset or upwards_too:
            Animation.cancel_all(self)
            Animation(offset=goal, duration=theme.MOTION, transition="out_quad").start(self)

    def bring(self, widget: Widget) -> None:
        """Scroll either way to a small widget at any depth, and a little beyond, to show what comes next."""
        (x, y), (left, bottom) = widget.to_window(*widget.pos), self.to_window(*self.pos)
        start = x - left if self.sideways else bottom + self.height - y - widget.height
        length, room = (widget.width, self.width) if self.sideways else (widget.height, self.height)
        spare = min(length * 0.75, max(room - length, 0) / 2)
        self.scroll_to(self.offset + min(start - spare, 0) + max(start + length + spare - room, 0))

    def key(self, name: str) -> bool:
        if way := {"pageup": -1, "pagedown": 1}.get(name):
            self.scroll_to(self.offset + way * 0.8 * self.height)
        return bool(way)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        if touch.is_mouse_scrolling:
            self.scroll_to(self.offset + dp(WHEEL.get(touch.button, 0)))
        else:
            Animation.cancel_all(self)
            touch.grab(self)
            super().on_touch_down(touch)
        return True

    def on_touch_move(self, touch: MotionEvent) -> bool:
        if touch.grab_current is self and wandered(touch):
            self.scroll_to(self.offset + self._travel(touch))
        return False

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is self:
            touch.ungrab(self)
            if wandered(touch):
                goal = self._bounded(self.offset + FLING * self._travel(touch))
                Animation(offset=goal, duration=0.6, transition="out_cubic").start(self)
        return False

    def _travel(self, touch: MotionEvent) -> float:
        return float(-touch.dx if self.sideways else touch.dy)

    def _bounded(self, offset: float) -> float:
        return float(max(0, min(offset, self.length - (self.width if self.sideways else self.height))))

    def _place(self, *_: object) -> None:
        self.length = sum(child.width if self.sideways else child.height for child in self._carriage.children)
        self.offset = self._bounded(self.offset)
        if self.sideways:
            self._carriage.size = self.length, self.height
            self._carriage.pos = round(self.x - self.offset), self.y
        else:
            self._carriage.size = self.width, self.length
            self._carriage.pos = self.x, round(self.y + self.height - self.length + self.offset)
