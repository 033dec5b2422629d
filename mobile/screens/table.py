"""The table: the map, the panel beside it and the bar above. Every change ends in one `_render` before the frame."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.properties import BooleanProperty, ColorProperty, StringProperty
from kivy.uix.floatlayout import FloatLayout

from mobile import theme
from mobile.drafts import Spot
from mobile.folders import first_folder
from mobile.panels import play, records
from mobile.panels.fields import next_question
from mobile.panels.footer import footer
from mobile.panels.menu import MenuItem, menu
from mobile.panels.parts import Part, part
from mobile.panels.tray import tray
from mobile.player import Player, step_of
from mobile.screens.errands import Errands
from mobile.screens.fetched import Fetched
from mobile.screens.sheets import Overlay, PhotoSheet, PictureSheet, Sheet, texture_of
from mobile.tasks import Tasks
from mobile.widgets.entries import typing_in
from protocol.client import Connection
from protocol.messages import Reply
from protocol.prompts import Prompt
from protocol.views import Entry, View

UNDO = "undo"
PLAY = "Play"
TAB_ICONS = {PLAY: "hex", "Log": "list", "Supply": "route", "Turns": "time", "Score": "cup"}
RECORDS = {"Log": records.log, "Supply": records.supply, "Turns": records.turns, "Score": records.score}


class Table(FloatLayout):
    title = StringProperty()
    phase = StringProperty()
    standing = StringProperty()
    seat_colour = ColorProperty(theme.CONTROL)
    may_undo = BooleanProperty(False)
    online = BooleanProperty(True)
    camera = StringProperty()
    raised = BooleanProperty(False)
    """On an upright screen, whether the panel has been pulled up over most of the map."""

    mapped = BooleanProperty(True)
    """The lobby and quick combat have no map."""
    message = StringProperty()

    def __init__(
        self,
        connection: Connection,
        change_seats: Callable[[], None],
        leave: Callable[[], None],
        goto: Callable[[str], None] = lambda _: None,
        extras: Sequence[MenuItem] = (),
    ) -> None:
        """`goto` gets the id of a game that an action has opened. `extras` go at the end of the menu."""
        self.view = connection.view
        super().__init__(mapped=bool(self.view.board))
        self._map_side = self.ids.map_side.__self__  # `ids` alone would not keep it alive
        if not self.mapped:
            self._map_side.parent.remove_widget(self._map_side)
        self._goto, self._extras = goto, extras
        self.tasks = Tasks()
        self.redraw = Clock.create_trigger(self._render, -1)
        self.player = Player(connection, self.redraw, self._done)
        self.errands = Errands(connection, self.tasks, self._say)
        self.tab = PLAY
        self.overlay: Overlay | None = None
        self._connection, self._change_seats, self._leave = connection, change_seats, leave
        self.ids.map.attach(connection.host, self.tasks)
        self._pictures = Fetched(connection.host, texture_of, self.tasks, self.redraw)
        self._pointed: Entry | None = None
        self._folder: Path | None = None
        self._subject: object = None
        self._question = ""
        self.tasks.start(self.player.run())
        self.bind(size=self.redraw)
        self.redraw()

    def tap(self, spot: Spot) -> None:
        self._say("")
        if self.player.draft and self.player.draft.tapped(spot):
            self.open_tab(PLAY)
        self.player.tap(spot)

    def key(self, name: str) -> bool:
        surface = self.overlay.ids.get("picture") if self.overlay else self.mapped and self.ids.map
        if surface and surface.key(name):
            return True
        if name == "escape":
            self.escape()
        return name == "escape"

    def escape(self) -> None:
        if self.overlay:
            self.cover(None)
        elif self.tab != PLAY:
            self.open_tab(PLAY)
        else:
            self.player.cancel()

    def open_tab(self, tab: str) -> None:
        self.tab, self._pointed = tab, None
        self.redraw()

    def use(self, verb: str) -> None:
        self.cover(None)
        self.open_tab(PLAY)
        self.player.press(verb)

    def undo(self) -> None:
        self.use(UNDO)

    def cover(self, overlay: Overlay | None) -> None:
        if self.overlay:
            self.remove_widget(self.overlay)
        self.overlay = overlay
        if overlay:
            overlay.close = partial(self.cover, None)
            self.add_widget(overlay)

    def open_menu(self) -> None:
        forms = [form for form in self.view.tools if form.verb != UNDO]
        general = [MenuItem("Send a photo of the map", "camera", self.pick_photo)] * self.mapped
        general += [MenuItem("Change seats", "seat", self._change_seats)] * bool(self.view.seats)
        general += [*self._extras, MenuItem("Leave this game" if self.view.seats else "Leave", "back", self._leave)]
        groups: dict[str, Sequence[MenuItem]] = {
            "Put right": [MenuItem(form.label, "pencil", partial(self.use, form.verb)) for form in forms],
            "": general,
        }
        self.cover(Sheet(title=self.view.title, parts=tuple(menu(groups, partial(self.cover, None)))))

    def pick_photo(self) -> None:
        self.cover(PhotoSheet(self._folder or first_folder(), self.send_photo))

    def send_photo(self, file: Path) -> None:
        self.cover(None)
        self.open_tab(PLAY)
        self._folder = file.parent
        self.errands.send_photo(file)

    def _done(self, reply: Reply) -> None:
        if reply.download:
            self.errands.save(reply.download)
        if reply.goto:
            self._goto(reply.goto)

    def _say(self, message: str) -> None:
        self.message = message

    def _point(self, entry: Entry) -> None:
        self._pointed = None if entry == self._pointed else entry
        self.raised = False
        self.redraw()

    def _render(self, _: float) -> None:
        self.view, self.online = self._connection.view, self._connection.online
        self._render_bar()
        self._render_panel()
        if self._pointed and self._pointed not in _entries(self.view):
            self._pointed = None
        if self.mapped:
            self.ids.map.show(self.view, self.player, self._pointed.marks if self._pointed else None)

    def _render_bar(self) -> None:
        view, record = self.view, self.view.record
        seat = next((seat for seat in view.seats if seat.id == view.seat), None)
        turn = [records.turn_words(record.turn, 0 if self.narrow else record.turns)] if record.turn else []
        self.title, self.phase = view.title, record.phase or view.title
        who = [f"You are {seat.name}" if seat else "You are watching"] * bool(view.seats)
        self.standing = " · ".join([*turn, *who]) if self.online or self.mapped else "Offline · reconnecting"
        self.camera = view.camera and f"Camera: {view.camera}"
        self.seat_colour = theme.rgba(seat.colour) if seat else theme.CONTROL
        self.may_undo = any(form.verb == UNDO and form.ready for form in view.tools)

    def _render_panel(self) -> None:
        playing = self.tab == PLAY
        if playing:
            self.ids.body.parts = tuple(play.body(self.player, self._thumbnail, terse=self.height < dp(theme.NARROW)))
        else:
            self.ids.body.parts = tuple(RECORDS[self.tab](self.view, records.Pointer(self._pointed, self._point)))
        self.ids.footer.parts = tuple(footer(self.player)) if playing else ()
        self.ids.tray.parts = tuple(tray(self.player))
        self.ids.tabs.parts = tuple(self._tabs())
        draft, notices = self.player.draft, [notice.title for notice in self.view.notices]
        subject = (step_of(self.view), draft and draft.form.verb, self.player.refusal, notices) if playing else self.tab
        if subject != self._subject:
            self._subject = subject
            self.ids.scroller.scroll_to(0)
        self._follow(next_question(draft) if playing else "")

    def _follow(self, question: str) -> None:
        """Each answer brings the next question into view, unless the answer is still being typed."""
        if question != self._question and not typing_in(self):
            self._question = question
            if question:
                Clock.schedule_once(lambda _: self.ids.scroller.reveal(self.ids.body.widget(question)))

    def _tabs(self) -> Iterator[Part]:
        waiting = bool(self.view.prompt.forms or self.view.notices)
        view = self.view
        filled = {
            PLAY: True,
            "Log": view.log,
            "Supply": view.supply,
            "Turns": view.record.turns,
            "Score": view.score.sides,
        }
        for tab, icon in TAB_ICONS.items():
            if filled[tab] and sum(map(bool, filled.values())) > 1:
                calling = tab == PLAY != self.tab and waiting
                action = partial(self.open_tab, tab)
                yield part("Tab", tab, text=tab, icon=icon, current=tab == self.tab, calling=calling, action=action)

    def _thumbnail(self, prompt: Prompt) -> Part:
        texture = self._pictures.get(prompt.picture)

        def enlarge() -> None:
            self.cover(PictureSheet(title=prompt.title, texture=texture))

        return part("Thumbnail", texture=texture, action=enlarge if texture else None)


def _entries(view: View) -> list[Entry]:
    scored = [entry for side in view.score.sides for entry in side.entries]
    return [entry for section in (*view.supply, *view.record.sections) for entry in section.entries] + scored
