"""The conversation on the devices' sockets."""

import asyncio
import logging

from aiohttp import WSMsgType, web

from assistant.errors import BadInput, Illegal, Impossible
from hexsight.host.access.door import Device
from hexsight.host.access.quotas import Pace, TooMany
from hexsight.host.web.listener import Listener, News, Room
from protocol.codec import Malformed, from_a_device
from protocol.limits import LARGEST_MESSAGE, MOST_SOCKETS_EACH
from protocol.messages import VERSION, Act, FromDevice, Hello, Ping, Preview, Reply, Sit
from protocol.prompts import Note

HEARTBEAT_SECONDS = 20
FAILED = "Hexsight failed at that, and changed nothing. The host's screen says why."

log = logging.getLogger(__name__)


class Sockets:
    def __init__(self, pace: Pace) -> None:
        self._pace = pace
        self._listeners: list[Listener] = []
        """Oldest first."""

    def devices_in(self, room: Room | None = None) -> set[Device]:
        """With no room, all that are connected."""
        return {listener.device for listener in self._listeners if room is None or listener.room is room}

    def refresh(self, room: Room) -> None:
        news = News(room)
        for listener in self._listeners:
            if listener.room is room:
                listener.refresh(news)

    def refresh_all(self) -> None:
        for room in {listener.room for listener in self._listeners}:
            self.refresh(room)

    def drop(self, device: Device) -> None:
        """From now on it is neither heard nor told anything."""
        for listener in self._of(device):
            self._dismiss(listener)

    async def hang_up(self, application: web.Application) -> None:
        for device in self.devices_in():
            self.drop(device)

    async def serve(self, request: web.Request, room: Room, device: Device) -> web.StreamResponse:
        listener = Listener(room, device)
        socket = web.WebSocketResponse(heartbeat=HEARTBEAT_SECONDS, max_msg_size=LARGEST_MESSAGE + 1)
        self._listeners.append(listener)
        try:
            await socket.prepare(request)
            # A flickering link leaves dead sockets behind, and they must not keep its device out.
            for oldest in self._of(device)[:-MOST_SOCKETS_EACH]:
                self._dismiss(oldest)
            await self._converse(listener, socket)
        except ConnectionResetError:
            return web.Response()  # a device that tries several links at once has dropped this one
        finally:
            self._dismiss(listener)
        if request.transport:
            request.transport.abort()  # closing would wait for ever to send to a device that has stopped reading
        return socket

    def _of(self, device: Device) -> list[Listener]:
        return [listener for listener in self._listeners if listener.device == device]

    def _dismiss(self, listener: Listener) -> None:
        if listener in self._listeners:
            self._listeners.remove(listener)
        listener.dropped.set()

    async def _converse(self, listener: Listener, socket: web.WebSocketResponse) -> None:
        async with asyncio.TaskGroup() as group:
            jobs = self._listen(listener, socket), listener.deliver(socket), listener.dropped.wait()
            _, others = await asyncio.wait(map(group.create_task, jobs), return_when=asyncio.FIRST_COMPLETED)
            for task in others:
                task.cancel()

    async def _listen(self, listener: Listener, socket: web.WebSocketResponse) -> None:
        async for frame in socket:
            if frame.type is WSMsgType.TEXT and not listener.dropped.is_set():
                self._hear(listener, frame.data)
            # So that replies cannot pile up, and the other devices have a turn between any two messages.
            await listener.outbox.join()
            await asyncio.sleep(0)

    def _hear(self, listener: Listener, text: str) -> None:
        try:
            message: FromDevice = from_a_device(text, FromDevice)
        except Malformed as error:
            listener.reply(_refusal("", f"That message could not be read: {error}"))
            return
        if isinstance(message, Ping):
            listener.reply(Reply(message.id))
        elif not isinstance(message, Hello):
            listener.reply(self._answer(listener, message))
        elif message.version == VERSION:
            listener.greet(message.reuses)
        else:
            listener.reply(_refusal("", f"This host speaks version {VERSION} of the protocol, not {message.version}."))

    def _answer(self, listener: Listener, message: Sit | Preview | Act) -> Reply:
        try:
            self._pace.count(listener.device.id)
        except TooMany as error:
            return _refusal(message.id, str(error))
        if isinstance(message, Sit):
            listener.device = listener.device.called(message.device)
        reply = _reply(listener, message)
        if not isinstance(message, Preview):
            self.refresh(listener.room)
        return reply


def _reply(listener: Listener, message: Sit | Preview | Act) -> Reply:
    try:
        return listener.room.answer(listener.device, message)
    except Illegal as refusal:
        return Reply(message.id, refusal=refusal.breaches, overridable=not isinstance(refusal, Impossible))
    except BadInput as error:
        return _refusal(message.id, str(error))
    except Exception:
        # A fault in one rule must not end the evening: nothing was saved, and undo and corrections still work.
        log.exception("%.1000s could not be carried out", message)
        return _refusal(message.id, FAILED)


def _refusal(message_id: str, text: str) -> Reply:
    return Reply(message_id, refusal=(Note("", text),))
