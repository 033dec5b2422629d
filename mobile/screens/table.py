"""The table: the map, the panel beside it and the bar above. Every change ends in one `_render` before the frame."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from kivy.clock import Clock
from kivy.core.clipboard import Clipboard
from kivy.core.window import Window
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.properties import BooleanProperty, StringProperty
from kivy.uix.floatlayout import FloatLayout

from mobile import theme
from mobile.drafts import Spot
from mobile.guide import is_guided, taker
from mobile.panels.chart import chart_field
from mobile.panels.dice import announcement
from mobile.panels.guided_fields import Aids
from mobile.panels.menu import MenuItem
from mobile.panels.parts import Part, part
from mobile.panels.tray import tray
from mobile.panels.working import without_odds, working_card
from mobile.player import Player
from mobile.screens.curtain import Curtain, keeper
from mobile.screens.errands import Errands
from mobile.screens.fetched import Fetched
from mobile.screens.file_sheet import ANY, PHOTO, FileKind
from mobile.screens.menus import REDO, UNDO, Menus
from mobile.screens.panel import PLAY
from mobile.screens.sheets import Overlay, PictureSheet, Rules, Sheet, texture_of
from mobile.services import services
from mobile.tasks import Tasks
from protocol.client import Connection
from protocol.messages import LOBBY, Reply
from protocol.prompts import Field, Form, Prompt, Working

TOOL_KEYS = {"z": UNDO, "y": REDO}
MOST_OPTION_PICTURES = 1000


class Table(FloatLayout):
    online = BooleanProperty(True)
    mapped = BooleanProperty(True)
    """The lobby and quick combat have no map. In a guided room it comes and goes."""
    guided = BooleanProperty(False)
    charted = BooleanProperty(False)
    message = StringProperty()

    def __init__(
        self,
        connection: Connection,
        change_seats: Callable[[], None],
        leave: Callable[[], None],
        goto: Callable[[str], None] = lambda _: None,
        extras: Sequence[MenuItem] = (),
    ) -> None:
        """`goto` gets the id of a game that an action has opened. `extras` go near the end of the menu."""
        self.view = connection.view
        super().__init__(mapped=bool(self.view.board), guided=is_guided(self.view))
        self._connection, self._change_seats, self._leave = connection, change_seats, leave
        self._goto, self._extras = goto, extras
        self.tasks = Tasks()
        self.redraw = Clock.create_trigger(self._render, -1)
        self.player = Player(connection, self.redraw, self._done)
        self._covers, self._panel = self.ids.covers, self.ids.panel
        self._errands = Errands(connection, self.tasks, self._covers, self._say)
        self._menus = Menus(connection, self._covers, self._errands, self.use)
        self._rules = Rules(connection.host, self.tasks)
        self._pictures = Fetched(connection.host, texture_of, self.tasks, self.redraw)
        self._keeper = ""
        """Whose secrets are on show."""
        self._panel.attach(
            self.player, self._thumbnail, self.redraw, self._aids(), partial(goto, LOBBY), self._open_table
        )
        self.ids.map.attach(connection.host, self.tasks)
        self._map_side = self.ids.map_side.__self__  # `ids` alone would not keep it alive
        self._place_map()
        self.bind(mapped=self._place_map)
        self.tasks.start(self._run())
        self._panel.bind(size=self.redraw)
        self.bind(size=self.redraw)
        self.redraw()

    @property
    def overlay(self) -> Overlay | None:
        overlay: Overlay | None = self._covers.uppermost
        return overlay

    def tap(self, spot: Spot) -> None:
        if not self._panel.playing and self.player.draft and self.player.draft.tapped(spot):
            self._panel.open_tab(PLAY)
        self.player.tap(spot)

    def key(self, name: str) -> bool:
        self._clear_news()
        if overlay := self.overlay:
            if not (used := overlay.key(name)) and name == "escape":
                overlay.close()
            return used or name == "escape"
        if (self.mapped and self.ids.map.key(name)) or self._panel.key(name):
            return True
        if verb := TOOL_KEYS.get(name):
            self.use(verb)
        elif opening := {"f10": self.open_menu, "p": self.open_camera}.get(name):
            opening()
        else:
            return False
        return True

    def on_touch_down(self, touch: MotionEvent) -> bool:
        taken = bool(super().on_touch_down(touch))  # first, so that a touch on the message goes no further
        self._clear_news()
        return taken

    def use(self, verb: str) -> None:
        self._panel.open_tab(PLAY)
        self.player.press(verb)

    def explain(self, cases: Sequence[str]) -> None:
        """A `Case` anywhere on the table calls this."""
        self._covers.open(self._rules.sheet(self.view.rulebook, cases))

    def open_menu(self) -> None:
        in_game, coach = bool(self.view.seats), self._panel.coach
        own = [MenuItem("Show the tips again", "flag", coach.recall)] * (
            coach.hushed and bool(self.view.prompt.coaching)
        )
        own += [MenuItem("Change seats", "seat", self._change_seats)] * in_game
        own += [*self._extras, MenuItem("Leave this game" if in_game else "Leave", "back", self._leave)]
        self._menus.open(own)

    def open_camera(self) -> None:
        self._panel.open_tab(PLAY)
        self._menus.open_camera()

    def take_file(self, file: Path) -> None:
        """One that has been dropped on the window."""
        opened = [self.player.draft.form] if self.player.draft else []
        if wanted := taker([*opened, *self.view.prompt.forms], file):
            self._errands.send(self._parcel(*wanted), file)
        elif self.guided:
            self._say(f"{file.name} was not sent: this step takes no file.")
        elif self.mapped and not isinstance(self.overlay, Curtain):
            self._panel.open_tab(PLAY)
            self._errands.send(PHOTO, file)

    def _open_table(self, working: Working) -> None:
        card = working_card(replace(without_odds(working), title="", outlook=()))
        self._covers.open(Sheet(title=working.title, parts=(card,)))

    def _aids(self) -> Aids:
        pictures = Fetched(self._connection.host, texture_of, self.tasks, self.redraw, MOST_OPTION_PICTURES)

        def pick(form: Form, field: Field) -> None:
            self._errands.pick(self._parcel(form, field))

        def shoot(form: Form, field: Field) -> None:
            self._errands.take_photo(self._parcel(form, field))

        return Aids(pictures.get, lambda: Clipboard.paste() or "", pick, shoot if services().take_photo else None)

    def _parcel(self, form: Form, field: Field) -> FileKind:
        given = partial(self.player.give, form.verb, field.name)
        return replace(PHOTO if field.kind == "photo" else ANY, title=field.label, given=given)

    def _place_map(self, *_: object) -> None:
        frame = self._panel.parent
        frame.remove_widget(self._map_side)
        if self.mapped:
            frame.add_widget(self._map_side, len(frame.children))

    async def _run(self) -> None:
        try:
            await self.player.run()
        finally:
            self._covers.close_all()  # and with them, their own tasks

    def _done(self, reply: Reply) -> None:
        if reply.download:
            self._errands.save(reply.download)
        if reply.goto:
            self._goto(reply.goto)

    def _say(self, message: str) -> None:
        self.message = message

    def _clear_news(self) -> None:
        """The die and the message lie over whatever is opened next, so they go at the next touch or key."""
        self.ids.throw.hide()
        self._say("")

    def _render(self, _: float) -> None:
        before, self.view, self.online = self.view, self._connection.view, self._connection.online
        if (roll := self.view.dice.newest) and roll != before.dice.newest:
            self.ids.throw.show(roll.die, *announcement(before, self.view, roll), tumbling=not roll.real)
        if self._draw_curtain():
            return
        self.mapped, self.charted = bool(self.view.board), bool(chart_field(self.player))
        self.ids.bar.show(self.view, online=self.online)
        self._panel.show(terse=self.height < dp(theme.NARROW))
        if self.mapped:
            self.ids.tray.parts = tuple(tray(self.player))
            self.ids.map.show(self.view, self.player, self._panel.pointed.marks if self._panel.pointed else None)

    def _draw_curtain(self) -> bool:
        """Whether the device has to change hands. Until it has, nothing behind the curtain is drawn anew."""
        curtain = self.overlay if isinstance(self.overlay, Curtain) else None
        if keeper(self.view) == self._keeper:
            if curtain:
                curtain.close()
            return False
        if not curtain:
            Window.release_all_keyboards()
            self._covers.close_all()
            self._covers.open(curtain := Curtain(lift=self._handed_over))
        curtain.ask(self.view)
        return True

    def _handed_over(self) -> None:
        self._keeper = keeper(self.view)
        for key in ("escape", "escape", "0"):  # a popup, the cursor or the zoom would tell where the last side looked
            self.ids.map.key(key)
        self._panel.open_tab(PLAY)

    def _thumbnail(self, prompt: Prompt) -> Part:
        texture = self._pictures.get(prompt.picture)

        def enlarge() -> None:
            self._covers.open(PictureSheet(title=prompt.title, texture=texture))

        return part("Thumbnail", texture=texture, action=enlarge if texture else None)
