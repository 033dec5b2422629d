"""A device's side of the conversation in `protocol.messages`. It needs no Kivy, so scripts and tests use it too."""

import asyncio
import contextlib
import uuid
from collections.abc import Callable, Iterable
from typing import Self

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from protocol.calls import PATIENCE, Host, Refused, Unreachable
from protocol.codec import Malformed, dumps, loads
from protocol.limits import LARGEST_MESSAGE, too_large
from protocol.messages import (
    VERSION,
    Act,
    Changed,
    FromHost,
    Hello,
    Preview,
    Reply,
    Sit,
    Whole,
)
from protocol.patches import patched
from protocol.prompts import Action, Note
from protocol.redial import LONGEST_RETRY, abandon, redial, successor
from protocol.views import View

__all__ = ["Connection", "Host", "Refused", "Unreachable", "seats_held"]


class Connection:
    """A device at one game, for the length of an `async with` block.

    Entering raises `Unreachable` or `Refused`. After that a lost link is mended quietly: the device takes its seats
    again and repeats whatever was unanswered, so a request just takes longer. Only a host that turns the device away
    ends it: `refused` is set, and requests raise it. `on_change()` follows each change of `view` or `online`.
    """

    view: View

    def __init__(self, host: Host, game_id: str, on_change: Callable[[], None] | None = None) -> None:
        self.host = host
        self.game_id = game_id
        self.refused: Refused | None = None
        self._on_change = on_change
        self._socket: ClientConnection | None = None
        self._unanswered: dict[str, tuple[str, asyncio.Future[Reply]]] = {}
        self._changed = asyncio.Event()
        self._ended: Exception | None = None

    @property
    def online(self) -> bool:
        return self._socket is not None

    async def __aenter__(self) -> Self:
        self._socket, self.view = await self._enter(await self._dial(), seats=())
        self._listener = asyncio.create_task(self._stay())
        return self

    async def __aexit__(self, *_: object) -> None:
        socket = self._socket
        self._listener.cancel()
        await asyncio.wait([self._listener])
        self._socket = None
        self._end(Unreachable("the connection has been closed"))
        if socket:
            await socket.close()

    def renew(self) -> None:
        """Make a new link at once. After a sleep the old one is probably dead, and pings take a second to show it."""
        if self._socket:
            self._socket.transport.abort()

    async def sit(self, seats: Iterable[str]) -> Reply:
        return await self._ask(Sit(_new_id(), tuple(seats), self.host.device))

    async def preview(self, action: Action) -> Reply:
        return await self._ask(Preview(_new_id(), action))

    async def act(self, action: Action) -> Reply:
        return await self._ask(Act(_new_id(), self.view.revision, action))

    async def until(self, predicate: Callable[[View], object]) -> View:
        while not predicate(self.view):
            if self._ended:
                raise self._ended
            await self._changed.wait()
        return self.view

    async def _ask(self, message: Sit | Preview | Act) -> Reply:
        if self._ended:
            raise self._ended
        text, answer = dumps(message), asyncio.get_running_loop().create_future()
        if len(text) > LARGEST_MESSAGE:  # the host would hang up, and it would be sent again on each new link
            return Reply(message.id, refusal=(Note("", too_large("That", LARGEST_MESSAGE)),))
        self._unanswered[message.id] = text, answer
        try:
            if self._socket:
                with contextlib.suppress(WebSocketException):  # the listener sends it again once it is back
                    await self._socket.send(text)
            reply: Reply = await answer
            return reply
        finally:
            del self._unanswered[message.id]

    async def _dial(self) -> ClientConnection:
        return await self.host.open_socket(self.game_id)

    async def _enter(self, socket: ClientConnection, seats: tuple[str, ...]) -> tuple[ClientConnection, View]:
        try:
            async with asyncio.timeout(PATIENCE):
                return socket, await _greet(socket, Sit(_new_id(), seats, self.host.device))
        except BaseException as error:
            socket.transport.abort()
            if isinstance(error, OSError | WebSocketException | Malformed):
                raise Unreachable(f"{self.host.address} did not send the game") from error
            raise

    async def _stay(self) -> None:
        try:
            repeats: list[str] = []
            while self._socket:
                self._socket, self.view = await self._return(await self._outlast(self._socket, repeats))
                repeats = [text for text, _ in self._unanswered.values()]
                self._announce()
        except Refused as refusal:
            self.refused, self._socket = refusal, None
            self._end(refusal)
            self._announce()

    async def _outlast(self, socket: ClientConnection, repeats: list[str]) -> ClientConnection:
        """Listen to one link until it is lost, and return the next."""
        following = asyncio.create_task(successor(socket, self._dial))
        try:
            await self._listen(socket, repeats)
            self._socket = None
            self._announce()
            return await following
        except BaseException:
            abandon(following)
            raise

    async def _listen(self, socket: ClientConnection, repeats: list[str]) -> None:
        """Returns when the link is lost. A garbled message counts as that, since a new link brings a whole view."""
        with contextlib.suppress(OSError, WebSocketException, Malformed):
            for text in repeats:
                await socket.send(text)
            while True:
                self._hear(await _receive(socket))
        socket.transport.abort()

    def _hear(self, message: FromHost) -> None:
        if not isinstance(message, Reply):
            self.view = _updated(self.view, message)
            self._announce()
        elif message.id in self._unanswered and not (answer := self._unanswered[message.id][1]).done():
            answer.set_result(message)

    async def _return(self, socket: ClientConnection) -> tuple[ClientConnection, View]:
        while True:
            with contextlib.suppress(Unreachable):
                return await self._enter(socket, seats_held(self.view))
            await asyncio.sleep(LONGEST_RETRY)
            socket = await redial(self._dial)

    def _announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
        if self._on_change:
            # Called from the loop, so that a fault in it is reported there and does not end the listener.
            asyncio.get_running_loop().call_soon(self._on_change)

    def _end(self, reason: Exception) -> None:
        self._ended = self._ended or reason
        for _, answer in self._unanswered.values():
            if not answer.done():
                answer.set_exception(self._ended)
        self._changed.set()


async def _greet(socket: ClientConnection, sit: Sit) -> View:
    """The view once the seats have been asked for, so that a player who returns never sees the spectator's."""
    await socket.send(dumps(Hello(VERSION, reuses=True)))
    first = await _receive(socket)
    if not isinstance(first, Whole):
        raise Malformed("a view must come first")
    view = first.view
    if sit.seats and sit.seats != seats_held(view):
        await socket.send(dumps(sit))
        while not isinstance(message := await _receive(socket), Reply):
            view = _updated(view, message)
    return view


async def _receive(socket: ClientConnection) -> FromHost:
    message: FromHost = loads(await socket.recv(), FromHost)
    if isinstance(message, Reply) and not message.id:
        socket.transport.abort()
        raise Refused("; ".join(map(str, message.refusal)) or "the host did not understand this device")
    return message


def _updated(view: View, message: Whole | Changed) -> View:
    return message.view if isinstance(message, Whole) else patched(view, message.patch)


def seats_held(view: View) -> tuple[str, ...]:
    return tuple(seat.id for seat in view.seats if seat.mine)


def _new_id() -> str:
    return uuid.uuid4().hex
