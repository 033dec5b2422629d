"""The host's end of the vision process. Vision runs apart, so that it never blocks a tap or crashes a game."""

import asyncio
import multiprocessing
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import count
from multiprocessing.connection import Connection
from multiprocessing.queues import Queue

from assistant.errors import BadInput
from hexsight.host.apart import give_way
from hexsight.host.camera.orders import (
    Leave,
    Order,
    Peek,
    Photo,
    Proposed,
    Read,
    Report,
    Situation,
    Status,
    Unwatch,
    Watch,
)
from hexsight.libraries import system_libraries

RESTART_SECONDS = 2
CRASHED = "reading that picture crashed; the game is unharmed"


class Camera:
    """The process starts with the first picture, and again after a crash."""

    def __init__(self, hear: Callable[[Proposed | Status], None]) -> None:
        self._hear = hear
        self._process: multiprocessing.process.BaseProcess | None = None
        self._orders: Queue[Order] | None = None
        self._situations: dict[str, Situation] = {}
        self.watching: Watch | None = None
        self._tickets = count()
        self._waiting: dict[int, asyncio.Future[Read]] = {}
        self._closed = False

    def update(self, situation: Situation) -> None:
        last, self._situations[situation.table] = self._situations.get(situation.table), situation
        if self._orders:
            is_same = last and (last.facts is situation.facts or last.facts == situation.facts)
            self.tell(replace(situation, facts=None) if is_same else situation)

    def tell(self, order: Order) -> None:
        """An order that matters only if some picture has been seen."""
        if self._orders:
            self._orders.put(order)

    def leave(self, table: str) -> None:
        del self._situations[table]
        self.unwatch(table)
        self.tell(Leave(table))

    def unwatch(self, table: str) -> None:
        if self.watching and self.watching.table == table:
            self.watching = None
            self.tell(Unwatch(table))
            self._hear(Status(table, ""))

    def watch(self, table: str, source: str) -> None:
        """There is one camera, so it leaves any table that it was watching."""
        if self.watching:
            self.unwatch(self.watching.table)
        self._start()
        self.watching = Watch(table, source)
        self.tell(self.watching)
        self._hear(Status(table, "starting the camera"))

    async def read(self, table: str, data: bytes) -> None:
        await self._ask(Photo(table, next(self._tickets), data))

    async def peek(self, table: str) -> bytes:
        """The newest frame, as a small JPEG."""
        if not self.watching or self.watching.table != table:
            raise BadInput("no camera watches this game")
        return await self._ask(Peek(table, next(self._tickets)))

    def close(self) -> None:
        self._closed = True
        if self._process:
            self._process.terminate()
        self._drop()

    async def _ask(self, order: Photo | Peek) -> bytes:
        self._start()
        self._waiting[order.ticket] = done = asyncio.get_running_loop().create_future()
        self.tell(order)
        answer: Read = await done
        if answer.refusal:
            raise BadInput(answer.refusal)
        return answer.picture

    def _start(self) -> None:
        if self._process or self._closed:
            return
        context = multiprocessing.get_context("spawn")
        reports, their_end = context.Pipe(duplex=False)
        self._orders = context.Queue()
        self._process = context.Process(target=_look_out, args=(self._orders, their_end), daemon=True)
        self._process.start()
        their_end.close()
        threading.Thread(target=self._listen, args=(reports, asyncio.get_running_loop()), daemon=True).start()
        for situation in self._situations.values():
            self.tell(situation)
        if self.watching:
            self.tell(self.watching)

    def _listen(self, reports: Connection, loop: asyncio.AbstractEventLoop) -> None:
        with reports, suppress(RuntimeError):  # the loop has closed
            with suppress(EOFError, OSError):
                while True:
                    loop.call_soon_threadsafe(self._receive, reports.recv())
            loop.call_soon_threadsafe(self._crashed)

    def _receive(self, report: Report) -> None:
        if isinstance(report, Read):
            self._finish(report)
        elif not self._closed:
            self._hear(report)

    def _crashed(self) -> None:
        self._drop()
        if self._closed:
            return
        for table in self._situations:
            self._hear(Proposed(table, None, new_picture=False))
        if self.watching:
            self._hear(Status(self.watching.table, f"{CRASHED}; starting again"))
            asyncio.get_running_loop().call_later(RESTART_SECONDS, self._start)

    def _drop(self) -> None:
        if self._process and self._orders:
            self._process.join()
            self._orders.cancel_join_thread()  # nobody is left to read what is queued
            self._orders.close()
        self._process = self._orders = None
        for ticket in list(self._waiting):
            self._finish(Read(ticket, CRASHED))

    def _finish(self, answer: Read) -> None:
        if (done := self._waiting.pop(answer.ticket, None)) and not done.done():
            done.set_result(answer)


def _look_out(orders: "Queue[Order]", reports: Connection) -> None:
    with suppress(KeyboardInterrupt, BrokenPipeError):
        give_way()
        try:
            with system_libraries():
                from hexsight.host.camera.lookout import Lookout
        except BadInput as error:
            _refuse_all(orders, reports, str(error))
        else:
            Lookout(orders, reports.send).run()


def _refuse_all(orders: "Queue[Order]", reports: Connection, cause: str) -> None:
    while order := orders.get():
        if isinstance(order, Photo | Peek):
            reports.send(Read(order.ticket, cause))
        elif isinstance(order, Watch | Unwatch):
            reports.send(Status(order.table, cause if isinstance(order, Watch) else ""))
