"""The behaviour of the controls in controls.kv."""

import time

from kivy.graphics import InstructionGroup, PopMatrix, PushMatrix, Scale, Translate
from kivy.input import MotionEvent
from kivy.properties import BooleanProperty, ObjectProperty
from kivy.uix.widget import Widget

from mobile import theme
from mobile.board.paint import paint
from protocol.drawing import Drawing


class Tappable(Widget):
    """It calls `action()` when a touch ends on it, unless that touch scrolled. Its children have the first claim."""

    action = ObjectProperty(None, allownone=True)
    pressed = BooleanProperty(False)
    selected = BooleanProperty(False)
    answers = ObjectProperty(None, allownone=True)
    """A question that has to be read first. Taps are ignored for a moment after it appears."""
    _asked_at = 0.0

    def on_answers(self, *_: object) -> None:
        self._asked_at = time.monotonic()

    def on_parent(self, *_: object) -> None:
        self._asked_at = time.monotonic()  # a widget that is used again may be given the same question again

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if super().on_touch_down(touch):
            return True
        if not self.action or touch.is_mouse_scrolling or not self.collide_point(*touch.pos):
            return False
        if not self.answers or time.monotonic() - self._asked_at >= theme.DOUBLE_TAP:
            touch.grab(self)
            self.pressed = True
        return True

    def on_touch_move(self, touch: MotionEvent) -> bool:
        if touch.grab_current is self and ("wandered" in touch.ud or not self.collide_point(*touch.pos)):
            self.pressed = False
        return False

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        meant, self.pressed = self.pressed and "wandered" not in touch.ud, False
        if meant and self.action and not self.disabled:
            self.action()
        return True


class Figure(Widget):
    """A drawing, as large as fits."""

    drawing = ObjectProperty(None, allownone=True)

    def __init__(self, **properties: object) -> None:
        self._origin, self._scale, self._picture = Translate(), Scale(1, 1, 1), InstructionGroup()
        super().__init__(**properties)
        for instruction in (PushMatrix(), self._origin, self._scale, self._picture, PopMatrix()):
            self.canvas.add(instruction)
        self.bind(pos=self._place, size=self._place)

    def on_drawing(self, _: object, drawing: Drawing | None) -> None:
        self._picture.clear()
        if drawing and drawing.shapes:
            self._picture.add(paint(drawing.shapes))
            self._place()

    def _place(self, *_: object) -> None:
        if drawing := self.drawing:
            scale = min(self.width / drawing.width, self.height / drawing.height)
            left, top = (self.width - scale * drawing.width) / 2, (self.height + scale * drawing.height) / 2
            self._origin.xy = self.x + left, self.y + top
            self._scale.xyz = scale, -scale, 1


class Thumbnail(Tappable):
    texture = ObjectProperty(None, allownone=True)
    """None while a new picture is on its way."""


def longest(text: str, separator: str) -> int:
    """The letters in a text's longest word or line. A .kv rule would not follow `self.text` through a method call."""
    return max(map(len, text.split(separator)))
