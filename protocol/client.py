"""A device's side of the conversation in `protocol.messages`. It needs no Kivy, so scripts and tests use it too."""

import asyncio
import concurrent.futures
import contextlib
import errno
import http.client
import threading
import urllib.error
import urllib.request
import uuid
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from socket import gaierror
from typing import Literal, Self, TypeVar
from urllib.parse import quote

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from protocol.codec import Malformed, dumps, loads
from protocol.messages import (
    VERSION,
    Act,
    Changed,
    Download,
    FromHost,
    Hello,
    Join,
    Joined,
    Lobby,
    Preview,
    Reply,
    Sit,
    Whole,
)
from protocol.patches import patched
from protocol.prompts import Action
from protocol.views import View

T = TypeVar("T")

PATIENCE = 8.0
"""Seconds to wait for a host that is there at all."""
PHOTO_PATIENCE = 120.0
PING_SECONDS = 3.0
"""A link that dies without closing is given up once a ping has gone unanswered for twice this long."""
FIRST_RETRY, LONGEST_RETRY = 0.1, 2.0
LARGEST_MESSAGE = 64 << 20


Cause = Literal["address", "name", "network", "closed", "silence", "stranger", "other"]
WORDS: dict[Cause, str] = {
    "address": "that is not an address",
    "name": "no such name",
    "network": "no network leads there",
    "closed": "connection refused",
    "silence": "no answer",
    "stranger": "it is not a Hexsight host",
}


class Unreachable(Exception):
    """No host answered. Trying again may help."""

    def __init__(self, reason: str, cause: Cause = "other") -> None:
        super().__init__(reason)
        self.cause = cause


class Refused(Exception):
    """The host answered, and said no."""

    def __init__(self, reason: str, status: int = 0) -> None:
        super().__init__(reason)
        self.status = status


@dataclass(frozen=True)
class _AnyLobby:
    """What the `Lobby` of every version has."""

    version: int
    host_id: str


class Host:
    """One host's HTTP side. `address` is "host:port", and may be changed when the host has moved."""

    def __init__(self, address: str, token: str = "") -> None:
        self.address = address
        self.token = token
        self.device = ""
        """A new name for this device, which the host takes along with its seats."""

    async def lobby(self) -> Lobby:
        try:
            answer = await self._request("/games")
        except Refused as refusal:  # a host tells anyone its games
            raise Unreachable(f"{self.address} is not a Hexsight host", "stranger") from refusal
        if (version := self._parse(answer, _AnyLobby).version) != VERSION:
            older = "the host" if version < VERSION else "this device"
            raise Refused(f"{self.address} runs another version of Hexsight: update {older}")
        return self._parse(answer, Lobby)

    async def join(self, code: str, device: str) -> str:
        answer = await self._request("/join", dumps(Join(code, device)).encode(), "application/json")
        self.token = self._parse(answer, Joined).token
        return self.token

    async def file(self, hash: str) -> bytes:
        return await self._request(f"/files/{quote(hash, safe='')}")

    async def send_photo(self, game_id: str, data: bytes) -> None:
        await self._request(_route(game_id, "photo"), data, patience=PHOTO_PATIENCE)

    async def send_position(self, game_id: str, data: bytes) -> None:
        await self._request(_route(game_id, "position"), data)

    async def camera_picture(self, game_id: str) -> bytes:
        return await self._request(_route(game_id, "camera"))

    async def past(self, game_id: str, revision: int) -> View:
        return self._parse(await self._request(_route(game_id, f"past/{revision}")), View)

    async def download(self, download: Download) -> bytes:
        """The host makes it only now, which can take a while."""
        return await self._request(download.path, patience=PHOTO_PATIENCE)

    async def open_socket(self, game_id: str) -> ClientConnection:
        try:
            return await connect(
                f"ws://{self.address}{_route(game_id, 'socket')}",
                additional_headers=self._credentials(),
                proxy=None,
                max_size=LARGEST_MESSAGE,
                open_timeout=PATIENCE,
                ping_interval=PING_SECONDS,
                ping_timeout=2 * PING_SECONDS,
                close_timeout=1,
            )
        except InvalidStatus as error:
            raise self._refusal(error.response.status_code, bytes(error.response.body)) from error
        except (OSError, ValueError, WebSocketException) as error:
            raise self._unreachable(error) from error

    async def _request(
        self, path: str, body: bytes | None = None, kind: str = "application/octet-stream", patience: float = PATIENCE
    ) -> bytes:
        headers = self._credentials() | ({} if body is None else {"Content-Type": kind})
        try:
            request = urllib.request.Request(f"http://{self.address}{path}", body, headers)
            status, answer = await _in_own_thread(lambda: _fetch(request, patience))
        except (OSError, ValueError, OverflowError, http.client.HTTPException) as error:
            raise self._unreachable(error) from error
        if status >= 300:
            raise self._refusal(status, answer)
        return answer

    def _credentials(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def _parse(self, answer: bytes, shape: type[T]) -> T:
        try:
            return loads(answer, shape)
        except Malformed as error:
            raise Unreachable(f"{self.address} is not a Hexsight host", "stranger") from error

    def _refusal(self, status: int, body: bytes) -> Refused:
        lines = body.decode(errors="replace").strip().splitlines()
        return Refused(lines[0] if len(lines) == 1 else f"{self.address} answered with status {status}", status)

    def _unreachable(self, error: Exception) -> Unreachable:
        fault = error.reason if isinstance(error, urllib.error.URLError) else error
        cause = _cause_of(fault)
        words = WORDS.get(cause) or " ".join(str(getattr(fault, "strerror", None) or fault).split())
        return Unreachable(f"cannot reach {self.address}: {words or 'no answer'}", cause)


def _cause_of(fault: object) -> Cause:
    match fault:
        case gaierror():
            return "name"
        case ConnectionRefusedError():
            return "closed"
        case TimeoutError() | OSError(errno=errno.EHOSTUNREACH):
            return "silence"
        case OSError(errno=errno.ENETUNREACH):
            return "network"
        case OSError():
            return "other"
        case http.client.BadStatusLine():
            return "stranger"
        case ValueError() | OverflowError() | http.client.InvalidURL():
            return "address"
    return "other"


async def _in_own_thread(work: Callable[[], T]) -> T:
    """Not in asyncio's pool, where a few silent addresses would hold up the others, and the closing of the app."""
    outcome = concurrent.futures.Future[T]()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(outcome)


def _route(game_id: str, what: str) -> str:
    return f"/games/{quote(game_id, safe='')}/{what}"


def _fetch(request: urllib.request.Request, patience: float) -> tuple[int, bytes]:
    # A bare opener uses no proxy and follows no redirect, so the token goes to the host alone.
    opener = urllib.request.OpenerDirector()
    opener.add_handler(urllib.request.HTTPHandler())
    with opener.open(request, timeout=patience) as response:
        return response.status, response.read()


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
        self._socket, self.view = await self._enter(seats=())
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
        """Make a new link at once. After a sleep the old one is probably dead, and pings take seconds to prove it."""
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
        self._unanswered[message.id] = text, answer
        try:
            if self._socket:
                with contextlib.suppress(WebSocketException):  # the listener sends it again once it is back
                    await self._socket.send(text)
            reply: Reply = await answer
            return reply
        finally:
            del self._unanswered[message.id]

    async def _enter(self, seats: tuple[str, ...]) -> tuple[ClientConnection, View]:
        socket = await self.host.open_socket(self.game_id)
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
                await self._listen(self._socket, repeats)
                self._socket = None
                self._announce()
                self._socket, self.view = await self._return()
                repeats = [text for text, _ in self._unanswered.values()]
                self._announce()
        except Refused as refusal:
            self.refused, self._socket = refusal, None
            self._end(refusal)
            self._announce()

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

    async def _return(self) -> tuple[ClientConnection, View]:
        pause = FIRST_RETRY
        while True:
            await asyncio.sleep(pause)
            with contextlib.suppress(Unreachable):
                return await self._enter(seats_held(self.view))
            pause = min(2 * pause, LONGEST_RETRY)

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
    await socket.send(dumps(Hello(VERSION)))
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
