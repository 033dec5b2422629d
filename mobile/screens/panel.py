"""The panel beside the map: its tabs, the body of the open one, and the footer that sends a form."""

from collections.abc import Callable, Iterator
from functools import partial

from kivy.clock import Clock
from kivy.metrics import dp, sp
from kivy.properties import BooleanProperty, ObjectProperty
from kivy.uix.boxlayout import BoxLayout

from mobile.cells import Cursor
from mobile.guide import is_guided
from mobile.panels import guided, play, records
from mobile.panels.chart import chart_field, type_in_chart
from mobile.panels.coaching import Coach
from mobile.panels.dice import dice
from mobile.panels.fields import field_key, is_all_keys, next_question
from mobile.panels.footer import footer, guest, shortcut
from mobile.panels.guided_fields import Aids
from mobile.panels.keypad import pads_of, type_on_pads
from mobile.panels.parts import Part, Room, part
from mobile.player import Player, step_of
from mobile.widgets.entries import start_typing, typing_in
from protocol.prompts import Working
from protocol.views import Entry, View

PLAY = "Play"
TAB_ICONS = {PLAY: "hex", "Log": "list", "Supply": "route", "Turns": "time", "Score": "cup", "Dice": "die"}
TAB_KEYS = {f"f{number}": tab for number, tab in enumerate(TAB_ICONS, 1)}
RECORDS: dict[str, Callable[[View, records.Handles], Iterator[Part]]] = {
    "Log": records.log,
    "Supply": records.supply,
    "Turns": records.turns,
    "Score": records.score,
    "Dice": lambda view, _: dice(view),
}
TWO_COLUMNS = 600
"""A panel that is this many dp wide has room for a keypad and its working side by side."""
WHOLE_COMBAT = 640
"""One that is this many sp high shows a combat's table below its prompt."""


class Panel(BoxLayout):
    """A screen calls `attach` once, then `show` and `key`."""

    narrow = BooleanProperty(False)
    online = BooleanProperty(True)
    can_rise = BooleanProperty(False)
    raised = BooleanProperty(False)
    """On an upright screen, whether it has been pulled up over most of the map."""
    pointed = ObjectProperty(None, allownone=True)
    """The entry whose marks are on the map."""

    def attach(
        self,
        player: Player,
        thumbnail: play.Thumbnail,
        redraw: Callable[[], None],
        aids: Aids,
        to_lobby: Callable[[], None],
        open_table: Callable[[Working], None],
    ) -> None:
        self._aids, self._to_lobby, self._open_table = aids, to_lobby, open_table
        self._player, self._thumbnail, self._redraw = player, thumbnail, redraw
        self.coach = Coach(self._coached)
        self.tab = PLAY
        self._borrowed = ""
        """The verb of a tool that was opened from another tab, and is filled in there."""
        self._subject: object = None
        self._question = ""
        self._crowded = False
        self._unfinished = ""
        """The title of the chart on show, while it has gaps."""

    @property
    def playing(self) -> bool:
        draft = self._player.draft
        return self.tab == PLAY or bool(draft and draft.form.verb == self._borrowed)

    def open_tab(self, tab: str) -> None:
        if self.tab != PLAY and self.playing:
            self._player.cancel()
        self.tab, self.pointed, self._borrowed = tab, None, ""
        self._redraw()

    def key(self, name: str) -> bool:
        if TAB_KEYS.get(name) in tabs_of(self._player.view):
            self.open_tab(TAB_KEYS[name])
        elif type_in_chart(self._player, name):
            pass
        elif name == "escape" and self.playing:
            self._player.cancel()
        elif name == "escape":
            self.open_tab(PLAY)
        elif not (self.playing and (type_on_pads(self._player, name) or self._shortcut(name))):
            return bool(self.ids.scroller.key(name))
        return True

    def show(self, *, terse: bool) -> None:
        player, view = self._player, self._player.view
        room = Room(terse, wide=self.width >= dp(TWO_COLUMNS), low=self.height < sp(WHOLE_COMBAT))
        if self.pointed and self.pointed not in records.entries(view):
            self.pointed = None
        self.ids.body.parts = tuple(self._body(room))
        self.ids.footer.parts = tuple(self._footer(room)) if self.playing else ()
        self.ids.tabs.parts = tuple(guided.way_parts(player, self._to_lobby) if is_guided(view) else self._tabs())
        self._make_room(terse=terse)
        self._scroll()
        self._follow_chart()

    def _body(self, room: Room) -> Iterator[Part]:
        player, handles = self._player, records.Handles(self.pointed, self._point, self._borrow)
        if not self.playing:
            yield from RECORDS[self.tab](player.view, handles)
            return
        if is_guided(player.view):
            yield from guided.body(player, self._thumbnail, self._aids, room)
        else:
            yield from play.body(player, self._thumbnail, room, self.coach)
        yield from () if guest(player) else records.listings(player.view.sections, handles)

    def _footer(self, room: Room) -> Iterator[Part]:
        player = self._player
        if is_guided(player.view):
            return guided.footer(player, self._aids, room)
        return footer(player, room, self._open_table)

    def _shortcut(self, name: str) -> bool:
        """A chart's keys are typed out, since one digit may begin a longer number."""
        return not chart_field(self._player) and shortcut(self._footer(Room()), name)

    def _make_room(self, *, terse: bool) -> None:
        """On a phone it rises by itself for rows of keys, and sinks when they have gone."""
        player, draft = self._player, self._player.draft
        in_game = self.playing and player.view.board and not is_guided(player.view)
        crowded = bool(terse and in_game and draft and is_all_keys(draft.form))
        if crowded != self._crowded:
            self._crowded = self.raised = crowded

    def _scroll(self) -> None:
        """A new subject is read from its top. Each answer brings the next question into view, once it is typed."""
        player, draft = self._player, self._player.draft
        notices, keypad = [notice.title for notice in player.view.notices], bool(pads_of(player))
        task = step_of(player.view), draft and draft.form.verb, player.refusal, notices, keypad and player.view.revision
        opener = [field.name for form in player.view.prompt.forms[:1] for field in form.fields[:1]]
        if (subject := (task, opener, player.view.prompt.picture) if self.playing else self.tab) != self._subject:
            self._subject = subject
            self.ids.scroller.scroll_to(0)
        question = next_question(draft) if self.playing and not keypad else ""
        if self._crowded and draft and not draft.picks:  # sideways, it cannot rise
            question = field_key(draft.form, draft.form.fields[0])
        if question != self._question and not typing_in(self):
            self._question = question
            if question:
                Clock.schedule_once(lambda _: self._ask(question))

    def _follow_chart(self) -> None:
        """Once its last gap is filled, what can be done next is brought into view."""
        field, title = chart_field(self._player), self._player.view.prompt.title
        has_gaps = bool(field and field.chart and Cursor().place(field.chart))
        if field and not has_gaps and self._unfinished == title:
            Clock.schedule_once(lambda _: self.ids.scroller.reveal(self.ids.body.widget(guided.OFFERS)))
        self._unfinished = title if has_gaps else ""

    def _ask(self, question: str) -> None:
        """What is typed about a point on the map follows at once on the tap."""
        row, draft = self.ids.body.widget(question), self._player.draft
        self.ids.scroller.reveal(row)
        if draft and draft.stroke and draft.stroke.value:
            start_typing(row)

    def _tabs(self) -> Iterator[Part]:
        view = self._player.view
        waiting = bool(view.prompt.forms or view.notices)
        for tab in tabs_of(view):
            calling, action = tab == PLAY != self.tab and waiting, partial(self.open_tab, tab)
            yield part(
                "Tab", tab, text=tab, icon=TAB_ICONS[tab], current=tab == self.tab, calling=calling, action=action
            )

    def _coached(self) -> None:
        """What was below the advice is read from its top."""
        self.ids.scroller.scroll_to(0)
        self._redraw()

    def _point(self, entry: Entry) -> None:
        self.pointed, self.raised = None if entry == self.pointed else entry, False
        self._redraw()

    def _borrow(self, verb: str) -> None:
        self._borrowed = verb
        self._player.press(verb)


def tabs_of(view: View) -> list[str]:
    """Those that have something to show, and none if there would be only one."""
    content = (True, view.log or view.seats, view.supply, view.record.turns, view.score.sides, view.dice.tallies)
    tabs = [tab for tab, filled in zip(TAB_ICONS, content, strict=True) if filled]
    return tabs if len(tabs) > 1 else []
