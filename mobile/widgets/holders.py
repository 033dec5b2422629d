"""Layouts that are filled by describing what they hold. A widget that is still wanted is kept and updated."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from kivy.factory import Factory
from kivy.properties import ObjectProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.stacklayout import StackLayout
from kivy.uix.widget import Widget

from mobile.panels.parts import Part
from mobile.widgets.controls import Tappable
from mobile.widgets.entries import Entry

Sort = tuple[str, ...]
"""A kind of widget and the names of the properties that are set on it, so that a reused one has no stale property."""

MOST_SPARES = 64
_spares: defaultdict[Sort, list[Widget]] = defaultdict(list)
"""Making a widget from its .kv rules takes milliseconds, which add up to a lag at each new prompt."""


class Holder(Widget):
    parts = ObjectProperty(())

    def __init__(self, **properties: object) -> None:
        self._held: dict[tuple[Sort, str, int], Widget] = {}
        super().__init__(**properties)

    def on_parts(self, _: object, parts: Sequence[Part]) -> None:
        wanted, seen = {}, Counter[tuple[Sort, str]]()
        for part in parts:
            sort = part.kind, *part.properties
            seen[sort, part.key] += 1
            wanted[sort, part.key, seen[sort, part.key]] = part
        for place in self._held.keys() - wanted.keys():
            self._release(place[0], self._held[place])
        self._held = {place: self._held.get(place) or _obtain(place[0]) for place in wanted}
        for place, part in wanted.items():
            for name, value in part.properties.items():
                setattr(self._held[place], name, value)
        self._arrange(list(self._held.values()))

    def widget(self, key: str) -> Widget | None:
        return next((widget for (_, its_key, _), widget in self._held.items() if its_key == key), None)

    def _release(self, sort: Sort, widget: Widget) -> None:
        self.remove_widget(widget)
        if isinstance(widget, Holder):
            widget.parts = ()
        if isinstance(widget, Tappable):
            widget.pressed = False  # a finger that is still on it must not set off its next action
        if isinstance(widget, Entry):
            widget.focus = False
        elif len(_spares[sort]) < MOST_SPARES:
            _spares[sort].append(widget)

    def _arrange(self, widgets: list[Widget]) -> None:
        # Kivy lists children last first.
        for index, widget in enumerate(reversed(widgets)):
            if index >= len(self.children) or self.children[index] is not widget:
                self.remove_widget(widget)
                self.add_widget(widget, index)


def drop_spares() -> None:
    """They keep the colours and the text size that they were made with."""
    _spares.clear()


def _obtain(sort: Sort) -> Widget:
    return _spares[sort].pop() if _spares[sort] else Factory.get(sort[0])()


class Column(Holder, BoxLayout):
    pass


class Row(Holder, BoxLayout):
    pass


class Wrap(Holder, StackLayout):
    pass
