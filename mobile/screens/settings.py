"""The settings page, and putting its choices in force."""

from collections.abc import Callable
from functools import partial

from kivy.core.window import Window
from kivy.metrics import Metrics
from kivy.uix.widget import Widget

from mobile import theme
from mobile.memory import Kept, Memory
from mobile.panels.parts import Part, group, part
from mobile.screens.entrance import Page
from mobile.widgets.holders import drop_spares


def dress(kept: Kept) -> None:
    """For the widgets that are made from now on."""
    theme.use(kept.theme)
    Metrics.fontscale = kept.text_size
    Window.clearcolor = theme.BACKDROP
    drop_spares()


class SettingsPage(Page):
    def __init__(self, memory: Memory, show: Callable[[Widget], None], back: Callable[[], None]) -> None:
        super().__init__(title="Settings", back=back)
        self._memory, self._show = memory, show
        self._refresh()

    def _refresh(self) -> None:
        themes = [self._option(name.capitalize(), "theme", name) for name in theme.THEMES]
        sizes = [self._option(f"{size:.0%}", "text_size", size) for size in theme.TEXT_SIZES]
        name = part("Entry", value=self._memory.kept.name, hint_text=self._memory.usual_name, edited=self._rename)
        self.parts = (
            part("Heading", text="Theme"),
            group("Row", themes),
            part("Gap"),
            part("Heading", text="Text size"),
            group("Row", sizes),
            part("Gap"),
            part("Heading", text="This device’s name, for the other players"),
            name,
            part("Gap"),
            part("Push", text="Done", look="primary", action=self.back),
        )

    def _option(self, text: str, setting: str, value: object) -> Part:
        chosen = getattr(self._memory.kept, setting) == value
        return part("Push", text, text=text, selected=chosen, action=partial(self._choose, setting, value))

    def _choose(self, setting: str, value: object) -> None:
        self._memory.keep(**{setting: value})
        dress(self._memory.kept)
        self._show(SettingsPage(self._memory, self._show, self.back))

    def _rename(self, name: str) -> None:
        self._memory.keep(name=" ".join(name.split()))
        self._refresh()
