"""One stay at a host: the code if it is needed, then the seats, then the table."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, TypeVar

from kivy.uix.widget import Widget

from mobile.directory import explain
from mobile.guide import is_guided
from mobile.launch import Launch
from mobile.memory import Memory, Place
from mobile.panels.menu import MenuItem
from mobile.screens.entrance import CodePage, SeatsPage
from mobile.screens.invitation import InvitationPage
from mobile.screens.settings import SettingsPage
from mobile.screens.table import Table
from mobile.search import Search
from protocol.client import Connection, Host, Refused, seats_held
from protocol.messages import LOBBY

T = TypeVar("T")
Why = Literal["seats", "invite", "settings", "goto"]
Wish = tuple[Why, str]
"""Why a player rises from the table, and which game to go to."""

UNKNOWN_TOKEN = 401


class Visit:
    """`run()` lasts until it is cancelled, or raises `Unreachable` or `Refused`."""

    def __init__(
        self, place: Place, launch: Launch, memory: Memory, show: Callable[[Widget], None], leave: Callable[[], None]
    ) -> None:
        self._place, self._memory, self._show, self._leave = place, memory, show, leave
        self._code = launch.code
        self._host = Host(place.address, memory.kept.tokens.get(place.host_id, ""))
        self._host.device = memory.name
        self._search = Search(self._host, place.host_id, launch.interfaces)
        self._connection: Connection | None = None
        self._refresh: Callable[[], None] = lambda: None

    async def run(self) -> None:
        while True:
            if fresh := not self._host.token:
                await self._join()
            try:
                while True:
                    await self._stay()
            except Refused as refusal:
                if fresh or refusal.status != UNKNOWN_TOKEN:
                    raise
                self._host.token = ""

    def wake(self) -> None:
        if self._connection:
            self._connection.renew()

    async def _join(self) -> None:
        codes: asyncio.Queue[str] = asyncio.Queue()
        page = CodePage(self._place.host_name, codes.put_nowait, self._leave)
        while not self._host.token:
            if not self._code:
                self._show(page)
            code, self._code = self._code or await codes.get(), ""
            try:
                await self._host.join(code, self._memory.name)
            except Refused as refusal:
                page.refuse(explain(refusal))
        self._memory.keep(tokens=self._memory.kept.tokens | {self._place.host_id: self._host.token})

    async def _stay(self) -> None:
        """Returns with another place to go to."""
        async with Connection(self._host, self._place.game_id, self._changed) as connection:
            self._connection = connection
            try:
                game_id = await self._attend(connection)
            finally:
                self._connection = None
                self._search.stop()
        self._place = replace(self._place, game_id=game_id, seats=None)

    async def _attend(self, connection: Connection) -> str:
        if self._place.seats or (connection.view.seats and not seats_held(connection.view)):
            await self._choose_seats(connection, self._place.seats)
        while True:
            match await self._play(connection):
                case "seats", _:
                    await self._choose_seats(connection, None)
                case "invite", _:
                    await self._invite(connection)
                case "settings", _:
                    await self._adjust(connection)
                case "goto", game_id:
                    return game_id

    def _changed(self) -> None:
        if connection := self._connection:
            (self._search.stop if connection.online else self._search.start)()
            self._refresh()

    async def _choose_seats(self, connection: Connection, seats: Sequence[str] | None) -> None:
        choices: asyncio.Queue[Sequence[str]] = asyncio.Queue()
        page = SeatsPage(choices.put_nowait, self._leave)
        awaited: Sequence[str] = ()

        def refresh() -> None:
            page.show(connection.view, connection.online)
            lacking = [seat for seat in connection.view.seats if seat.id in awaited and not seat.mine]
            if awaited and not lacking:
                choices.put_nowait(awaited)  # their holder has handed them over
            elif kept := [seat for seat in lacking if seat.holder and not seat.asked]:
                page.trouble = " ".join(f"{seat.holder} keeps the {seat.name} seat." for seat in kept)

        self._refresh = refresh
        while True:
            if seats is None:
                refresh()
                self._show(page)
                seats = await _next(choices, connection)
            if not (refusal := (await connection.sit(seats)).refusal):
                return
            awaited, seats, page.trouble = seats, None, " ".join(map(str, refusal))

    async def _play(self, connection: Connection) -> Wish:
        wishes: asyncio.Queue[Wish] = asyncio.Queue()

        def wish(why: Why, game_id: str = "") -> None:
            wishes.put_nowait((why, game_id))

        def refresh() -> None:
            table.player.view_changed()
            self._note_place(connection)

        extras = [MenuItem("Settings", "sliders", partial(wish, "settings"))]
        if connection.game_id != LOBBY:
            extras.insert(0, MenuItem("Show the join code", "seat", partial(wish, "invite")))
            extras.append(MenuItem("Start or resume another game", "plus", partial(wish, "goto", LOBBY)))
        table = Table(connection, partial(wish, "seats"), self._leave, partial(wish, "goto"), extras)
        self._refresh = refresh
        self._note_place(connection)
        self._show(table)
        try:
            return await _next(wishes, connection)
        finally:
            self._refresh = lambda: None
            table.tasks.cancel()

    def _note_place(self, connection: Connection) -> None:
        """At each change, since Android ends an app without a word."""
        view = connection.view
        self._place = replace(self._place, address=self._host.address, title=view.title, seats=seats_held(view))
        kept = replace(self._place, guided=is_guided(view))
        self._memory.keep(place=None if connection.game_id == LOBBY else kept)

    async def _invite(self, connection: Connection) -> None:
        done: asyncio.Queue[None] = asyncio.Queue()
        page = InvitationPage(self._host, partial(done.put_nowait, None))
        self._show(page)
        try:
            await _next(done, connection)
        finally:
            page.tasks.cancel()

    async def _adjust(self, connection: Connection) -> None:
        done: asyncio.Queue[None] = asyncio.Queue()
        self._show(SettingsPage(self._memory, self._show, partial(done.put_nowait, None)))
        await _next(done, connection)
        if self._host.device != self._memory.name:
            self._host.device = self._memory.name
            if connection.online:
                await connection.sit(seats_held(connection.view))


async def _next(answers: asyncio.Queue[T], connection: Connection) -> T:
    """The player's next answer. Raises `Refused` if the host turns the device away first."""
    answer = asyncio.create_task(answers.get())
    ending = asyncio.create_task(connection.until(lambda _: False))
    try:
        await asyncio.wait([answer, ending], return_when=asyncio.FIRST_COMPLETED)
        if ending.done():
            ending.result()
        return answer.result()
    finally:
        answer.cancel()
        ending.cancel()
