"""One stay at a game: the code if it is needed, then the seats, then the table."""

import asyncio
from collections.abc import Callable, Sequence
from typing import TypeVar

from kivy.uix.widget import Widget

from mobile.directory import Venue, explain
from mobile.launch import Launch
from mobile.memory import Memory
from mobile.screens.entrance import CodePage, SeatsPage
from mobile.screens.table import Table
from mobile.services import services
from protocol.client import Connection, Host, Refused

T = TypeVar("T")

UNKNOWN_TOKEN = 401


class Visit:
    """`run()` lasts until it is cancelled, or raises `Unreachable` or `Refused`."""

    def __init__(
        self, venue: Venue, launch: Launch, memory: Memory, show: Callable[[Widget], None], leave: Callable[[], None]
    ) -> None:
        self._venue, self._memory, self._show, self._leave = venue, memory, show, leave
        self._device = memory.kept.name or launch.device or services().device_name()
        self._code = launch.code
        self._seats: Sequence[str] = launch.seats
        self._host = Host(venue.address, memory.kept.tokens.get(venue.lobby.host_id, ""))
        self._refresh: Callable[[], None] = lambda: None

    async def run(self) -> None:
        while True:
            if fresh := not self._host.token:
                await self._join()
            try:
                await self._stay()
            except Refused as refusal:
                if fresh or refusal.status != UNKNOWN_TOKEN:
                    raise
                self._host.token = ""

    async def _join(self) -> None:
        codes: asyncio.Queue[str] = asyncio.Queue()
        page = CodePage(self._venue.lobby.name, codes.put_nowait, self._leave)
        while not self._host.token:
            if not self._code:
                self._show(page)
            code, self._code = self._code or await codes.get(), ""
            try:
                await self._host.join(code, self._device)
            except Refused as refusal:
                page.refuse(explain(refusal))
        self._memory.keep(tokens=self._memory.kept.tokens | {self._venue.lobby.host_id: self._host.token})

    async def _stay(self) -> None:
        async with Connection(self._host, self._venue.listing.id, lambda: self._refresh()) as connection:
            if self._seats or not connection.view.seat:
                await self._choose_seats(connection)
            while True:
                await self._play(connection)
                await self._choose_seats(connection)

    async def _choose_seats(self, connection: Connection) -> None:
        choices: asyncio.Queue[Sequence[str]] = asyncio.Queue()
        page = SeatsPage(choices.put_nowait, self._leave)
        awaited: Sequence[str] = ()

        def refresh() -> None:
            page.show(connection.view)
            if awaited and set(awaited) <= {seat.id for seat in connection.view.seats if seat.mine}:
                choices.put_nowait(awaited)  # their holder has handed them over

        self._refresh = refresh
        while True:
            if not self._seats:
                refresh()
                self._show(page)
            seats, self._seats = self._seats or await _next(choices, connection), ()
            if not (refusal := (await connection.sit(seats)).refusal):
                return
            awaited, page.trouble = seats, " ".join(map(str, refusal))

    async def _play(self, connection: Connection) -> None:
        """Returns when the player wants other seats."""
        risen: asyncio.Queue[None] = asyncio.Queue()
        table = Table(connection, change_seats=lambda: risen.put_nowait(None), leave=self._leave)
        self._refresh = table.player.view_changed
        self._show(table)
        try:
            await _next(risen, connection)
        finally:
            self._refresh = lambda: None
            table.tasks.cancel()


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
