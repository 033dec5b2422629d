"""The conversation on the devices' sockets."""

import asyncio
import logging
from dataclasses import dataclass, field
from typing import Protocol

from aiohttp import WSMsgType, web

from assistant.errors import BadInput, Illegal, Impossible
from hexsight.host.door import Device
from protocol.codec import Malformed, dumps, loads
from protocol.messages import VERSION, Act, Changed, FromDevice, Hello, Ping, Preview, Reply, Sit, Whole
from protocol.patches import difference
from protocol.prompts import Note
from protocol.views import View

HEARTBEAT_SECONDS = 20

log = logging.getLogger(__name__)


class Room(Protocol):
    """A table, or the lobby."""

    def view(self, device: Device) -> View: ...

    def answer(self, device: Device, message: Sit | Preview | Act) -> Reply:
        """Raises `Illegal` or `BadInput` to refuse."""

    def file(self, wanted: str, /) -> tuple[bytes, str] | None:
        """A file that a view names by its content hash, and its media type."""


@dataclass(eq=False)
class Listener:
    """One socket. It sends from a queue, so that a device that stops reading holds up nobody else."""

    room: Room
    device: Device
    socket: web.WebSocketResponse
    shown: View | None = None
    outbox: asyncio.Queue[str] = field(default_factory=asyncio.Queue)

    def send(self, message: object) -> None:
        self.outbox.put_nowait(dumps(message))

    def refresh(self) -> None:
        view = self.room.view(self.device)
        if self.shown is None:
            self.send(Whole(view))
        elif patch := difference(self.shown, view):
            self.send(Changed(patch))
        self.shown = view

    async def deliver(self) -> None:
        try:
            while True:
                await self.socket.send_str(await self.outbox.get())
        except ConnectionError:
            return


class Sockets:
    def __init__(self) -> None:
        self._listeners: set[Listener] = set()

    def devices_in(self, room: Room) -> set[Device]:
        return {listener.device for listener in self._listeners if listener.room is room}

    def refresh(self, room: Room) -> None:
        for listener in self._listeners:
            if listener.room is room:
                listener.refresh()

    def refresh_all(self) -> None:
        for listener in self._listeners:
            listener.refresh()

    async def serve(self, request: web.Request, room: Room, device: Device) -> web.WebSocketResponse:
        listener = Listener(room, device, web.WebSocketResponse(heartbeat=HEARTBEAT_SECONDS))
        await listener.socket.prepare(request)
        delivering = asyncio.create_task(listener.deliver())
        try:
            async for frame in listener.socket:
                if frame.type is WSMsgType.TEXT:
                    self._hear(listener, frame.data)
        finally:
            self._listeners.discard(listener)
            delivering.cancel()
        return listener.socket

    async def hang_up(self, application: web.Application) -> None:
        await asyncio.gather(*(listener.socket.close() for listener in list(self._listeners)))

    def _hear(self, listener: Listener, text: str) -> None:
        try:
            message: FromDevice = loads(text, FromDevice)
        except Malformed as error:
            listener.send(_refusal("", f"That message could not be read: {error}"))
            return
        if isinstance(message, Hello):
            self._greet(listener, message)
            return
        if isinstance(message, Ping):
            listener.send(Reply(message.id))
            return
        if isinstance(message, Sit):
            listener.device = listener.device.called(message.device)
        reply = _reply(listener, message)
        if not isinstance(message, Preview):
            self.refresh(listener.room)
        listener.send(reply)

    def _greet(self, listener: Listener, hello: Hello) -> None:
        if hello.version == VERSION:
            self._listeners.add(listener)
            listener.refresh()
        else:
            listener.send(_refusal("", f"This host speaks version {VERSION} of the protocol, not {hello.version}."))


def _reply(listener: Listener, message: Sit | Preview | Act) -> Reply:
    try:
        return listener.room.answer(listener.device, message)
    except Illegal as refusal:
        return Reply(message.id, refusal=refusal.breaches, overridable=not isinstance(refusal, Impossible))
    except BadInput as error:
        return _refusal(message.id, str(error))
    except Exception:
        # A fault in one rule must not end the evening: nothing was saved, and undo and corrections still work.
        log.exception("%s could not be carried out", message)
        return _refusal(message.id, "Hexsight failed at that, and changed nothing. The host's screen says why.")


def _refusal(message_id: str, text: str) -> Reply:
    return Reply(message_id, refusal=(Note("", text),))
