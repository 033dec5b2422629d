"""What opens on the map: its menu, a stack that is fanned out, and the box in which a hex's number is typed."""

from collections.abc import Callable, Iterable, Sequence

from kivy.clock import Clock
from kivy.input import MotionEvent
from kivy.properties import NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from mobile.board.finding import HEADINGS, find
from mobile.panels.parts import Part


class MapPopup(BoxLayout):
    close = ObjectProperty()

    def key(self, name: str) -> bool:
        return False

    def on_touch_down(self, touch: MotionEvent) -> bool:
        return bool(super().on_touch_down(touch) or self.collide_point(*touch.pos))


class Chooser(MapPopup):
    """A grid of choices, which the arrow keys and Enter reach too."""

    title = StringProperty()
    columns = NumericProperty(1)
    current = NumericProperty(-1)
    """The choice that the keyboard is on, once it has been used."""
    choices = ObjectProperty(())

    def key(self, name: str) -> bool:
        if name in HEADINGS:
            across, down = HEADINGS[name]
            goal = self.current + across + down * self.columns if self.current >= 0 else 0
            self.current = min(max(goal, 0), len(self.choices) - 1)
            self.ids.scroller.reveal(self.ids.grid.widget(self.choices[self.current].key), upwards_too=True)
        elif name in ("enter", "spacebar") and 0 <= self.current < len(self.choices):
            self.ids.grid.widget(self.choices[self.current].key).action()
        return name in (*HEADINGS, "enter", "spacebar")


class MapMenu(Chooser):
    pass


class Fan(Chooser):
    hex = StringProperty()
    beside = ObjectProperty((0, 0))
    """Where its hex is on the screen."""
    clearance = NumericProperty(0)
    """From there to the edge of the hex."""


class Finder(MapPopup):
    trouble = StringProperty()

    def __init__(self, labels: Iterable[str], found: Callable[[str], None], **properties: object) -> None:
        super().__init__(**properties)
        self._labels, self._found = list(labels), found
        self.ids.entry.input_type = "number" if all(label.isdecimal() for label in self._labels) else "text"
        Clock.schedule_once(self._listen)  # or the key that opened it would be typed into it

    def search(self, typed: str) -> None:
        if label := find(typed, self._labels):
            Clock.schedule_once(lambda _: self._found(label))  # or the same Enter would go on to pick the hex
        elif typed.strip():
            self.trouble = f"This map has no hex “{typed.strip()[:12]}”."
            self.ids.entry.select_all()

    def on_parent(self, _: object, parent: object) -> None:
        if not parent:
            self.ids.entry.focus = False

    def _listen(self, _: float) -> None:
        if self.parent:
            self.ids.entry.focus = True
            self.ids.entry.bind(focus=self._left)

    def _left(self, *_: object) -> None:
        Clock.schedule_once(lambda _: self.parent and self.close())


def in_grid(choices: Sequence[Part], columns: int, current: int) -> tuple[Part, ...]:
    return tuple(
        Part(each.kind, each.key, each.properties | {"size_hint_x": 1 / columns, "current": index == current})
        for index, each in enumerate(choices)
    )
