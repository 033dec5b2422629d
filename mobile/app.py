"""The window, and the way from the list of games to a game and back."""

import os
from dataclasses import replace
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
from mobile.directory import Directory, Venue, explain
from mobile.launch import Launch
from mobile.memory import Memory
from mobile.screens.entrance import GamesPage
from mobile.screens.map_pane import MapPane
from mobile.screens.settings import SettingsPage, dress
from mobile.screens.sheets import Picture
from mobile.screens.table import Table
from mobile.services import services
from mobile.tasks import Tasks
from mobile.visit import Visit
from mobile.widgets.controls import Figure, Tappable, Thumbnail
from mobile.widgets.entries import Entry, typing_in
from mobile.widgets.holders import Column, Row, Wrap
from mobile.widgets.odds import OddsBar
from mobile.widgets.results import ResultsTable
from mobile.widgets.scroller import Scroller
from protocol.client import Refused, Unreachable

WIDGETS = (
    Board,
    Column,
    Entry,
    Figure,
    MapPane,
    OddsBar,
    Picture,
    ResultsTable,
    Row,
    Scroller,
    Tappable,
    Thumbnail,
    Wrap,
)
LAYOUTS = (
    "widgets/controls.kv",
    "widgets/rows.kv",
    "screens/entrance.kv",
    "screens/map_pane.kv",
    "screens/sheets.kv",
    "screens/table.kv",
)
KEYS = {code: name.removeprefix("numpad") for name, code in Keyboard.keycodes.items()}


class HexsightApp(App):
    title = "Hexsight"
    use_kivy_settings = False

    def __init__(self, launch: Launch) -> None:
        super().__init__()
        self.launch = launch
        self.tasks = Tasks()
        self.memory = Memory(services().home(), launch.device)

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
        self.hosts = Directory(self.launch.interfaces, self._listed)
        self.games = GamesPage(self.hosts, self._enter, self._connect, self._adjust)
        root = FloatLayout()
        root.add_widget(self.games)
        return root

    def on_start(self) -> None:
        if not (self.launch.address and self.launch.game):
            self._browse()
        self._connect(self.launch.address)

    async def async_run(self, async_lib: str | None = None) -> None:
        try:
            await super().async_run(async_lib)
        finally:
            await self.tasks.close()

    def open_settings(self, *_: object) -> bool:
        """Kivy would open a settings panel of its own on F1."""
        return False

    def _show(self, screen: Widget) -> None:
        if screen is not self.screen:
            Window.release_all_keyboards()
            self.root.clear_widgets()
            self.root.add_widget(screen)

    def _browse(self, trouble: str = "") -> None:
        self.tasks.cancel()
        self.games = GamesPage(self.hosts, self._enter, self._connect, self._adjust)
        self.games.trouble = trouble
        self._show(self.games)
        self.tasks.start(self.hosts.watch())

    def _adjust(self) -> None:
        self._show(SettingsPage(self.memory, self.launch.device or services().device_name(), self._show, self._browse))

    def _connect(self, address: str) -> None:
        if address.strip():
            self.tasks.start(self._add_host(address))

    async def _add_host(self, address: str) -> None:
        self.games.trouble, self.games.text = "", f"Calling {address}…"
        try:
            await self.hosts.add(address)
        except (Refused, Unreachable) as error:
            self._browse(explain(error))
        else:
            if self.launch.game:  # still, so it was not among the host's
                self._browse(f"{address} has no game “{self.launch.game}”.")
        finally:
            self.games.text = ""

    def _listed(self) -> None:
        self.games.refresh()
        for venue in self.hosts.venues:
            if venue.listing.id == self.launch.game:
                self._enter(venue)

    def _enter(self, venue: Venue) -> None:
        self.tasks.cancel()
        self.games.trouble, self.games.text = "", f"Joining {venue.listing.game}…"
        self.tasks.start(self._visit(Visit(venue, self.launch, self.memory, self._show, self._browse)))
        self.launch = replace(self.launch, code="", game="", seats=())  # they answer for the first visit alone

    async def _visit(self, visit: Visit) -> None:
        try:
            await visit.run()
        except (Refused, Unreachable) as error:
            self._browse(explain(error))

    def _key(self, _: object, code: int, *__: object) -> bool:
        return not typing_in(self.root) and bool(self.screen.key(KEYS.get(code, "")))

    def _dropped(self, _: object, file: bytes, *__: object) -> None:
        if isinstance(self.screen, Table):
            self.screen.send_photo(Path(os.fsdecode(file)))
