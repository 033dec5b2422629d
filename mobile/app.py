"""The window: its widgets, its keys, and which screen it shows."""

import os
from pathlib import Path

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Keyboard, Window
from kivy.factory import Factory
from kivy.lang import Builder
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.widget import Widget

from mobile.board.board import Board
from mobile.board.paint import sharpen_small_letters
from mobile.launch import Launch
from mobile.memory import Memory
from mobile.screens.bar import Bar
from mobile.screens.map_pane import MapPane
from mobile.screens.panel import Panel
from mobile.screens.settings import dress
from mobile.screens.sheets import Covers, Picture
from mobile.screens.table import Table
from mobile.services import services
from mobile.tasks import Tasks
from mobile.way_in import WayIn
from mobile.widgets.case import Case
from mobile.widgets.chart_grid import ChartGrid
from mobile.widgets.charts import Histogram, ScoreChart
from mobile.widgets.controls import Figure, Tappable, Thumbnail
from mobile.widgets.entries import Entry, Pasteboard, typing_in
from mobile.widgets.holders import Column, Row, Wrap
from mobile.widgets.meter import Meter
from mobile.widgets.odds import OddsBar
from mobile.widgets.results import ResultsTable
from mobile.widgets.scroller import Scroller
from mobile.widgets.throw import Throw

WIDGETS = (
    Bar,
    Board,
    Case,
    ChartGrid,
    Column,
    Covers,
    Entry,
    Figure,
    Histogram,
    MapPane,
    Meter,
    OddsBar,
    Panel,
    Pasteboard,
    Picture,
    ResultsTable,
    Row,
    ScoreChart,
    Scroller,
    Tappable,
    Throw,
    Thumbnail,
    Wrap,
)
LAYOUTS = (
    "widgets/controls.kv",
    "widgets/rows.kv",
    "widgets/guided.kv",
    "widgets/keypad.kv",
    "widgets/records.kv",
    "screens/bar.kv",
    "screens/entrance.kv",
    "screens/map_pane.kv",
    "screens/map_popups.kv",
    "screens/panel.kv",
    "screens/sheets.kv",
    "screens/table.kv",
)
KEYS = {code: name.removeprefix("numpad") for name, code in Keyboard.keycodes.items()}


class HexsightApp(App):
    title = "Hexsight"
    use_kivy_settings = False

    def __init__(self, launch: Launch) -> None:
        super().__init__()
        self.tasks = Tasks()
        self.memory = Memory(services().home(), launch.device, services().device_name())
        self.way_in = WayIn(launch, self.memory, self.tasks, self._show)

    @property
    def screen(self) -> Widget:
        return self.root.children[0]

    def build(self) -> Widget:
        for widget in WIDGETS:
            Factory.register(widget.__name__, cls=widget)
        for layout in LAYOUTS:
            Builder.load_file(str(Path(__file__).parent / layout))
        sharpen_small_letters()
        Clock.max_iteration = 60  # nested layouts settle in one frame, rather than flicker through several
        dress(self.memory.kept)
        Window.softinput_mode = "below_target"
        Window.bind(on_key_down=self._key, on_drop_file=self._dropped)
        return FloatLayout()

    def on_start(self) -> None:
        self.way_in.open()

    def on_pause(self) -> bool:
        return True

    def on_resume(self) -> None:
        self.way_in.wake()

    async def async_run(self, async_lib: str | None = None) -> None:
        try:
            await super().async_run(async_lib)
        finally:
            await self.tasks.close()

    def open_settings(self, *_: object) -> bool:
        """Kivy would open a settings panel of its own on F1."""
        return False

    def _show(self, screen: Widget) -> None:
        if screen not in self.root.children:
            Window.release_all_keyboards()
            Window.allow_screensaver = not isinstance(screen, Table)  # on Android too, where SDL keeps the screen on
            self.root.clear_widgets()
            self.root.add_widget(screen)

    def _key(self, _: object, code: int, *__: object) -> bool:
        return not typing_in(self.root) and bool(self.screen.key(KEYS.get(code, "")))

    def _dropped(self, _: object, file: bytes, *__: object) -> None:
        if isinstance(self.screen, Table):
            self.screen.take_file(Path(os.fsdecode(file)))
