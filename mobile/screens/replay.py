"""Stepping through a game's past, by action or by turn. The game itself goes on untouched."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from kivy.properties import BooleanProperty, NumericProperty

from mobile.directory import explain
from mobile.history import History
from mobile.panels.parts import Part, notes, part, words
from mobile.panels.records import final_card, turn_words
from mobile.panels.working import working_card
from mobile.screens.sheets import Overlay
from protocol.client import Connection, Refused, Unreachable
from protocol.views import View

Move = Callable[[], Awaitable[None]]


class Replay(Overlay):
    mapped = BooleanProperty(True)
    progress = NumericProperty(1)

    def __init__(self, connection: Connection) -> None:
        super().__init__(title="Step through the game", mapped=bool(connection.view.board))
        self._history = history = History(connection)
        self._moves: dict[str, Move] = {
            "home": partial(history.go, 0),
            "pageup": history.previous_turn,
            ",": partial(history.step, -1),
            ".": partial(history.step, 1),
            "pagedown": history.next_turn,
            "end": lambda: history.go(history.last),
        }
        self.wanted: asyncio.Queue[Move] = asyncio.Queue()
        self.map = self.ids.map.__self__
        self.map.attach(connection.host, self.tasks)
        if not self.mapped:
            self.map.parent.remove_widget(self.map)
        self.tasks.start(self._run())
        self.key("end")

    def key(self, name: str) -> bool:
        if name in self._moves:
            self.wanted.put_nowait(self._moves[name])
            return True
        return bool(self.mapped and self.map.key(name))

    async def _run(self) -> None:
        """One move at a time, so that each starts where the one before it ended."""
        while True:
            move = await self.wanted.get()
            try:
                await move()
            except (Refused, Unreachable) as error:
                self.ids.body.parts = tuple(words("Trouble", explain(error)))
            else:
                self._show()
            self.wanted.task_done()

    def _show(self) -> None:
        if view := self._history.shown:
            self.progress = view.revision / max(self._history.last, 1)
            self.ids.body.parts = tuple(_story(view, self._history.last))
            self.ids.scroller.scroll_to(0)
            if self.mapped:
                self.map.show(view, None, view.prompt.marks)


def _story(view: View, last: int) -> Iterator[Part]:
    record = view.record
    yield part("Heading", text=f"{turn_words(record.turn, record.turns)} · Step {view.revision} of {last}")
    yield part("Subtitle", text=record.phase)
    yield from notes(view.prompt.notes)
    if view.score.final:
        yield final_card(view)
    elif working := view.prompt.working or view.working:
        yield working_card(working)
