"""Layouts that are filled by describing what they hold. A widget that is still wanted is kept and updated."""

from collections import Counter
from collections.abc import Sequence

from kivy.factory import Factory
from kivy.properties import ObjectProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.stacklayout import StackLayout
from kivy.uix.widget import Widget

from mobile.panels.parts import Part


class Holder(Widget):
    parts = ObjectProperty(())

    def __init__(self, **properties: object) -> None:
        self._held: dict[object, Widget] = {}
        super().__init__(**properties)

    def on_parts(self, _: object, parts: Sequence[Part]) -> None:
        held: dict[object, Widget] = {}
        seen = Counter[object]()
        for part in parts:
            # The properties' names are part of a widget's identity, so none is left over from an earlier part.
            identity = part.kind, part.key, *part.properties
            seen[identity] += 1
            place = identity, seen[identity]
            held[place] = widget = self._held.get(place) or Factory.get(part.kind)()
            for name, value in part.properties.items():
                setattr(widget, name, value)
        self._arrange(list(held.values()))
        self._held = held

    def _arrange(self, widgets: list[Widget]) -> None:
        for widget in set(self.children) - set(widgets):
            self.remove_widget(widget)
        # Kivy lists children last first.
        for index, widget in enumerate(reversed(widgets)):
            if index >= len(self.children) or self.children[index] is not widget:
                self.remove_widget(widget)
                self.add_widget(widget, index)


class Column(Holder, BoxLayout):
    pass


class Row(Holder, BoxLayout):
    pass


class Wrap(Holder, StackLayout):
    pass
