"""Lines of text that the player types, and the way from one to the next."""

from kivy.properties import ObjectProperty, StringProperty
from kivy.uix.textinput import TextInput
from kivy.uix.widget import Widget

from mobile.widgets.scroller import Scroller


class Entry(TextInput):
    """A line of text. It shows what is typed while it has the keyboard, and otherwise the `value` in force."""

    value = StringProperty()
    edited = ObjectProperty(None, allownone=True)
    """Called with the text after each key."""
    entered = ObjectProperty(None, allownone=True)
    """Called with the text on Enter."""

    def on_value(self, *_: object) -> None:
        if not self.focus:
            self.text = self.value

    def on_focus(self, *_: object) -> None:
        self.on_value()

    def on_text(self, _: object, text: str) -> None:
        if self.focus and self.edited:
            self.edited(text)

    def on_text_validate(self) -> None:
        if self.entered:
            self.entered(self.text)
        else:
            self._move_on(1)

    def keyboard_on_key_down(self, window: object, key: tuple[int, str], text: str, modifiers: list[str]) -> bool:
        if key[1] == "tab" and not self.entered:
            self._move_on(-1 if "shift" in modifiers else 1)
            return True
        return bool(super().keyboard_on_key_down(window, key, text, modifiers))

    def _move_on(self, step: int) -> None:
        """Hand the keyboard to the next row of the panel. It is put away where that is not a question to type in."""
        self.focus = False
        scroller, row = _row_of(self)
        if not scroller:
            return
        rows = row.parent.children[::-1]
        if 0 <= (index := rows.index(row) + step) < len(rows):
            scroller.reveal(rows[index], upwards_too=True)
            start_typing(rows[index])


class Pasteboard(Entry):
    """Text of many lines."""


def start_typing(row: Widget | None) -> None:
    """Give the keyboard to the first entry in a row."""
    for entry in _entries(row)[:1] if row else ():
        entry.focus = True
        entry.select_all()


def typing_in(screen: Widget) -> bool:
    return any(entry.focus for entry in _entries(screen))


def _entries(holder: Widget) -> list[Entry]:
    return [widget for widget in holder.walk(restrict=True) if isinstance(widget, Entry)]


def _row_of(widget: Widget) -> tuple[Scroller | None, Widget]:
    """The scroller that a widget is in, and the row of its content that holds the widget."""
    line = [widget]
    while isinstance(line[-1].parent, Widget) and not isinstance(line[-1], Scroller):
        line.append(line[-1].parent)
    # Between the two are the scroller's carriage and its content.
    return (line[-1], line[-4]) if isinstance(line[-1], Scroller) and len(line) >= 4 else (None, widget)
