"""How far a long step has got."""

from kivy.clock import Clock
from kivy.properties import NumericProperty, ObjectProperty
from kivy.uix.widget import Widget

SWEEP_SECONDS = 1.6


class Meter(Widget):
    share = ObjectProperty(None, allownone=True)
    """Of 1. While it is None, a short bar goes to and fro."""
    sweep = NumericProperty(0)

    def __init__(self, **properties: object) -> None:
        self._ticking = Clock.create_trigger(self._tick, 1 / 20, interval=True)
        super().__init__(**properties)

    def on_parent(self, _: object, parent: Widget | None) -> None:
        self._ticking() if parent else self._ticking.cancel()

    def _tick(self, _: float) -> None:
        if self.share is None and self.get_root_window():
            self.sweep = abs(Clock.get_time() / SWEEP_SECONDS % 2 - 1)
