"""A surface that is dragged, pinched and wheeled. Doing so changes one matrix and rebuilds nothing."""

import math

from kivy.animation import Animation
from kivy.clock import Clock
from kivy.graphics import InstructionGroup, PopMatrix, PushMatrix, Scale, Translate
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty
from kivy.uix.stencilview import StencilView

from mobile import theme
from mobile.board.viewport import Viewport
from mobile.widgets.scroller import wandered
from protocol.drawing import Point

WHEEL = {"scrolldown": 1.2, "scrollup": 1 / 1.2}
"""Kivy names the wheel's directions after the way that a page would move."""
SLACK = 56
"""How far, in dp, an edge can be dragged in: enough to clear the button in the corner."""
LONG_PRESS = 0.5
"""In seconds."""
ZOOMS = {"+": 1.25, "=": 1.25, "add": 1.25, "-": 0.8, "substract": 0.8}  # as Kivy spells it
ARROWS = {"left": (1, 0), "right": (-1, 0), "up": (0, -1), "down": (0, 1)}


class Pannable(StencilView):
    fitted = BooleanProperty(True)
    """All of it is shown, and stays so when the widget changes size."""
    progress = NumericProperty(1.0)
    """Of a glide from one viewport to another."""

    def __init__(self, **properties: object) -> None:
        super().__init__(**properties)
        self.extent: Point = (1, 1)
        self.closest = 1.0
        self.viewport = Viewport(0, 0, 1)
        self.content = InstructionGroup()
        self._glide = self.viewport, self.viewport
        self._fingers: dict[int, Point] = {}
        self._tapping: MotionEvent | None = None
        """The touch that may yet turn out to be a tap or a long press."""
        self._long_press = Clock.create_trigger(self._hold, LONG_PRESS)
        self._origin, self._scale = Translate(), Scale(1, 1, 1)
        for instruction in (PushMatrix(), self._origin, self._scale, self.content, PopMatrix()):
            self.canvas.add(instruction)
        self.bind(pos=self._place, size=self._place)

    @property
    def whole(self) -> Viewport:
        return Viewport.around([(0, 0), self.extent], max(self.extent) / 100, self.size)

    def tapped(self, point: Point) -> None:
        """Called with the point of the content under a touch that did not move."""

    def held(self, point: Point) -> None:
        """Likewise for a touch that stayed down, or a click of the right button."""

    def looked(self) -> None:
        """Called whenever the content has moved on the screen."""

    def on_screen(self, point: Point) -> Point:
        x, y = self.viewport.to_screen(point)
        return self.x + self.width / 2 + x, self.y + self.height / 2 + y  # `center` lags in a resize

    def set_extent(self, extent: Point, closest: float) -> None:
        """`closest` is the largest scale that is of any use."""
        self.extent, self.closest, self.fitted = extent, closest, True
        self._place()

    def reshape(self, extent: Point, viewport: Viewport) -> None:
        """For the same content in another shape, where `viewport` shows what was in view before."""
        if extent != self.extent or viewport != self.viewport:
            self._stop_gliding()
            self.extent, self.viewport = extent, viewport
            self._place()

    def key(self, name: str) -> bool:
        if name in ARROWS:
            self.pan(*(dp(80) * step for step in ARROWS[name]))
        elif name in ZOOMS:
            self.zoom(ZOOMS[name])
        elif name == "0":
            self.fit()
        else:
            return False
        return True

    def fit(self) -> None:
        self._glide_to(self.whole)
        self.fitted = True

    def zoom(self, factor: float) -> None:
        self._drag((0, 0), (0, 0), factor)

    def pan(self, dx: float, dy: float) -> None:
        self._drag((0, 0), (dx, dy), 1)

    def glide(self, goal: Viewport) -> None:
        self._glide_to(goal.within(self.extent, self.size, slack=0))

    def _glide_to(self, goal: Viewport) -> None:
        Animation.cancel_all(self)
        self._glide, self.fitted = (self.viewport, goal), False
        self.progress = 0.0
        Animation(progress=1.0, duration=theme.MOTION, transition="out_quad").start(self)

    def on_progress(self, _: object, share: float) -> None:
        self._look(self._glide[0].towards(self._glide[1], share))

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        at = self._from_middle(touch)
        if touch.is_mouse_scrolling:
            self._drag(at, at, WHEEL.get(touch.button, 1))
        else:
            button = touch.button if "button" in touch.profile else "left"
            touch.grab(self)
            self._tapping = None if self._fingers or button in ("right", "middle") else touch
            self._fingers[touch.uid] = at
            self._long_press()
            if button == "right":
                self.held(self.under(touch))
        return True

    def on_touch_move(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return False
        before, now = self._fingers[touch.uid], self._from_middle(touch)
        others = [point for finger, point in self._fingers.items() if finger != touch.uid]
        if others:
            spread = max(math.dist(now, others[0]), dp(8)) / max(math.dist(before, others[0]), dp(8))
            self._drag(_midway(before, others[0]), _midway(now, others[0]), spread)
        elif wandered(touch):
            self._drag(before, now, 1)
        else:
            return True
        self._fingers[touch.uid] = now
        return True

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        del self._fingers[touch.uid]
        self._long_press.cancel()
        if point := self.claim_tap():
            self.tapped(point)
        return True

    def _hold(self, _: float) -> None:
        if point := self.claim_tap():
            self.held(point)

    def under(self, touch: MotionEvent) -> Point:
        return self.viewport.to_map(self._from_middle(touch))

    def note_finger(self, touch: MotionEvent) -> None:
        """It has moved, and has not dragged anything."""
        self._fingers[touch.uid] = self._from_middle(touch)

    def may_be_tap(self, touch: MotionEvent) -> bool:
        return touch is self._tapping

    def claim_tap(self) -> Point | None:
        """Where the touch is that has stayed still. From now on it can only drag."""
        touch, self._tapping = self._tapping, None
        return self.under(touch) if touch and not wandered(touch) else None

    def _drag(self, start: Point, end: Point, factor: float) -> None:
        self._stop_gliding()
        whole = self.whole.scale
        scale = min(max(self.viewport.scale * factor, whole), max(self.closest, whole))
        self.fitted = scale == whole
        self._look(self.whole if self.fitted else self._bounded(self.viewport.dragged(start, end, scale)))

    def _stop_gliding(self) -> None:
        Animation.cancel_all(self)
        self._glide = self.viewport, self.viewport
        self.progress = 1.0

    def _place(self, *_: object) -> None:
        self.fitted = self.fitted or (self.progress == 1 and self.viewport.scale <= self.whole.scale)
        if self.fitted:
            self._stop_gliding()
        self._look(self.whole if self.fitted else self._bounded(self.viewport))

    def _look(self, viewport: Viewport) -> None:
        self.viewport = viewport
        self._origin.xy = self.on_screen((0, 0))
        self._scale.xyz = viewport.scale, -viewport.scale, 1
        self.looked()

    def _bounded(self, viewport: Viewport) -> Viewport:
        return viewport.within(self.extent, self.size, slack=dp(SLACK))

    def _from_middle(self, touch: MotionEvent) -> Point:
        return touch.x - self.center_x, touch.y - self.center_y


def _midway(a: Point, b: Point) -> Point:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
