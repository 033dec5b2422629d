"""What a host sends on one socket. A device that is slow to read holds up nobody, and costs a bounded memory."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Protocol

from aiohttp import web

from hexsight.host.access.door import Device
from protocol.codec import dumps
from protocol.limits import MOST_UNSENT, STALL_SECONDS
from protocol.messages import Act, Changed, Preview, Reply, Sit, Whole
from protocol.patches import difference
from protocol.views import View


class Room(Protocol):
    """A table, the lobby, or the room of a copy."""

    def view(self, device: Device) -> View: ...

    def is_onlooker(self, device: Device) -> bool:
        """All the devices of which this is true have the same view."""

    def answer(self, device: Device, message: Sit | Preview | Act) -> Reply:
        """Raises `Illegal` or `BadInput` to refuse."""

    def file(self, device: Device, wanted: str, /) -> tuple[bytes, str] | None:
        """A file that this device's views name by its content hash, and its media type."""


class News:
    """A room as it is now. However many look on, their view is made, compared and written once."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._for_onlookers: View | None = None
        self._written: dict[tuple[int, int, bool], tuple[str, View, View]] = {}
        """It holds the views too, or others could be given their ids."""

    def view(self, device: Device) -> View:
        if not self._room.is_onlooker(device):
            return self._room.view(device)
        self._for_onlookers = self._for_onlookers or self._room.view(device)
        return self._for_onlookers

    def change(self, before: View, after: View, reusing: bool) -> str:
        """The message, or "" if nothing has changed."""
        if (key := (id(before), id(after), reusing)) not in self._written:
            patch = difference(before, after, reusing)
            self._written[key] = dumps(Changed(patch)) if patch else "", before, after
        return self._written[key][0]


@dataclass(eq=False)
class Listener:
    room: Room
    device: Device
    shown: View | None = None
    """None until the device has said hello."""
    dropped: asyncio.Event = field(default_factory=asyncio.Event)
    outbox: asyncio.Queue[str] = field(default_factory=asyncio.Queue)
    _is_behind: bool = False
    _reuses: bool = False

    def greet(self, reuses: bool) -> None:
        if self.shown is None:
            self.shown, self._reuses = self.room.view(self.device), reuses
            self._send(dumps(Whole(self.shown)))

    def refresh(self, news: News) -> None:
        """With too much unsent it waits, and one patch later stands for all that it has missed."""
        self._is_behind = True
        if self.outbox.qsize() < MOST_UNSENT:
            self._catch_up(news)

    def reply(self, reply: Reply) -> None:
        self._catch_up(News(self.room))
        self._send(dumps(reply))

    async def deliver(self, socket: web.WebSocketResponse) -> None:
        """Returns when the device has gone, or has stalled."""
        with suppress(ConnectionError, TimeoutError):
            while True:
                text = await self.outbox.get()
                async with asyncio.timeout(STALL_SECONDS):
                    await socket.send_str(text)
                self.outbox.task_done()
                if self.outbox.empty():
                    self._catch_up(News(self.room))

    def _catch_up(self, news: News) -> None:
        if self._is_behind and self.shown is not None:
            before, self.shown, self._is_behind = self.shown, news.view(self.device), False
            if text := news.change(before, self.shown, self._reuses):
                self._send(text)

    def _send(self, text: str) -> None:
        if not self.dropped.is_set():
            self.outbox.put_nowait(text)
