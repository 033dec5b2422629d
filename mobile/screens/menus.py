"""The table's menu, and the shorter one behind the camera button."""

from collections.abc import Callable, Sequence
from functools import partial

from mobile.panels.menu import MenuItem, menu
from mobile.screens.errands import Errands
from mobile.screens.file_sheet import LETTER, PHOTO, POSITION
from mobile.screens.live import LiveSheet
from mobile.screens.replay import Replay
from mobile.screens.sheets import Covers, SetUpSheet, Sheet
from mobile.services import services
from protocol.client import Connection
from protocol.views import WITHDRAW_LETTER, WRITE_LETTER

UNDO, REDO = "undo", "redo"
PUT_RIGHT, RECORD, CATCH_UP = "Put right", "The record", "Catch up with the table"
CAMERA, FACTS, MAIL = "The camera", "Map, charts and rulings", "Play by mail"
SHELVES = {
    "correct-turn": (CATCH_UP, "time"),
    "correct-ledger": (CATCH_UP, "pencil"),
    "read-as-corrections": (CATCH_UP, "camera"),
    "pick-camera": (CAMERA, "sliders"),
    WRITE_LETTER: (MAIL, "save"),
    WITHDRAW_LETTER: (MAIL, "pencil"),
    "correct-partner": (RECORD, "seat"),
    "report": (RECORD, "save"),
    "correct-terrain": (FACTS, "hex"),
    "correct-hexside": (FACTS, "route"),
    "correct-chart": (FACTS, "list"),
    "correct-switch": (FACTS, "sliders"),
}
"""A tool's group and icon, by its verb. Any other is for putting something right."""


class Menus:
    def __init__(self, connection: Connection, covers: Covers, errands: Errands, use: Callable[[str], None]) -> None:
        self._connection, self._covers, self._errands, self._use = connection, covers, errands, use

    def open(self, own: Sequence[MenuItem]) -> None:
        """`own` are the device's items, such as leaving."""
        view = self._connection.view
        groups = {MAIL: [], PUT_RIGHT: [], RECORD: self._record(), CATCH_UP: [], CAMERA: self._camera(), FACTS: []}
        for form in view.tools:
            if form.verb not in (UNDO, REDO):
                shelf, icon = SHELVES.get(form.verb, (PUT_RIGHT, "pencil"))
                groups[shelf].append(MenuItem(form.label, icon, partial(self._use, form.verb)))
        if view.board and view.seat:
            groups[CATCH_UP].append(MenuItem(POSITION.title, "folder", partial(self._errands.pick, POSITION)))
        if groups[MAIL]:
            groups[MAIL].append(MenuItem(LETTER.title, "folder", partial(self._errands.pick, LETTER)))
        self._show(view.title, {**groups, "This device": own})

    def open_camera(self) -> None:
        items = self._camera()
        if len(items) == 1:
            items[0].action()
        elif items:
            self._show(CAMERA, {"": items})

    def _camera(self) -> list[MenuItem]:
        view = self._connection.view
        items = [MenuItem("Take a photo of the map", "camera", self._errands.take_photo)] * bool(services().take_photo)
        items.append(MenuItem(PHOTO.title, "picture", partial(self._errands.pick, PHOTO)))
        live = MenuItem("See what the camera sees", "eye", lambda: self._covers.open(LiveSheet(self._connection)))
        return items + [live] * bool(view.camera) if view.board and view.seats else []

    def _record(self) -> list[MenuItem]:
        connection, show = self._connection, self._covers.open
        set_up = MenuItem("List where the counters go", "list", lambda: show(SetUpSheet(connection.view)))
        replay = MenuItem("Step through the game", "time", lambda: show(Replay(connection)))
        return [set_up] * bool(connection.view.board) + [replay] if connection.view.seats else []

    def _show(self, title: str, groups: dict[str, Sequence[MenuItem]]) -> None:
        self._covers.open(Sheet(title=title, parts=tuple(menu(groups, self._covers.close_all))))
