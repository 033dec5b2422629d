"""A die that tumbles over the table and comes to rest. It takes no touch, so it never holds a player up."""

from kivy.animation import Animation
from kivy.clock import Clock
from kivy.properties import NumericProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from mobile import theme

LINGER = 3.5
"""Seconds that it stays, unless the screen is touched."""
TUMBLES = 7


class Throw(BoxLayout):
    text = StringProperty()
    result = StringProperty()
    pips = NumericProperty(0)
    unrest = NumericProperty(0)
    """It falls from 1 to 0 as the die comes to rest."""

    def __init__(self, **properties: object) -> None:
        super().__init__(**properties)
        self._leaving = Clock.create_trigger(self.hide, LINGER)

    def show(self, pips: int, text: str, result: str, *, tumbling: bool) -> None:
        self.hide()
        self.pips, self.text, self.result, self.unrest = pips, text, result, 1 if tumbling else 0
        Animation(unrest=0, duration=3 * theme.MOTION, transition="out_quad").start(self)
        self._leaving()

    def hide(self, *_: object) -> None:
        self._leaving.cancel()
        Animation.cancel_all(self)
        self.text = self.result = ""


def face(pips: int, unrest: float) -> int:
    """The faces go round, and end on the one that was rolled."""
    turns = round(unrest * TUMBLES)
    return (pips - 1 + turns) % 6 + 1 if turns else pips
