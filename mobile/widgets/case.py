"""A case number, as a button that opens the rule."""

from kivy.properties import ObjectProperty, StringProperty
from kivy.uix.widget import Widget

from mobile.panels.cases import cited
from mobile.widgets.controls import Tappable


class Case(Tappable):
    """It asks the screen that it is on to `explain`."""

    line = ObjectProperty(("", ""))
    """The case and the text of the line that it stands beside."""
    text = StringProperty()

    def on_line(self, _: object, line: tuple[str, str]) -> None:
        case, text = (each or "" for each in line)  # a .kv rule's properties start as None
        self._cases = cited(case, text)
        self.text, self.action = (self._cases[0], self._open) if self._cases else (case, None)

    def _open(self) -> None:
        holder = self.parent
        while isinstance(holder, Widget) and not hasattr(holder, "explain"):
            holder = holder.parent
        if isinstance(holder, Widget):
            holder.explain(self._cases)
