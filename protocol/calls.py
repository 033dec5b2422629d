"""A device's requests to a host, and why they fail."""

import asyncio
import concurrent.futures
import errno
import http.client
import threading
import urllib.error
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass
from socket import gaierror
from typing import Literal, TypeVar
from urllib.parse import quote

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from protocol.codec import Malformed, dumps, loads
from protocol.limits import LARGEST_FILE, LARGEST_PHOTO, LARGEST_TEXT, LARGEST_VIEW, too_large
from protocol.messages import (
    VERSION,
    Download,
    Join,
    Joined,
    Lobby,
)
from protocol.views import View

T = TypeVar("T")

PATIENCE = 8.0
"""Seconds to wait for a host that is there at all."""
PHOTO_PATIENCE = 120.0
PING_SECONDS = 3.0
"""A link that dies without closing is given up once a ping has gone unanswered for twice this long."""
FILES_AT_ONCE = 6
"""A board may name hundreds of pictures, and each request takes a connection."""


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
        self._fetching = asyncio.Semaphore(FILES_AT_ONCE)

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
        async with self._fetching:
            return await self._request(f"/files/{quote(hash, safe='')}")

    async def send_photo(self, game_id: str, data: bytes) -> None:
        await self._request(_route(game_id, "photo"), _within(LARGEST_PHOTO, data), patience=PHOTO_PATIENCE)

    async def send_position(self, game_id: str, data: bytes) -> None:
        await self._request(_route(game_id, "position"), _within(LARGEST_TEXT, data))

    async def send_letter(self, game_id: str, data: bytes) -> None:
        await self._request(_route(game_id, "letter"), _within(LARGEST_TEXT, data))

    async def upload(self, game_id: str, data: bytes) -> str:
        route = _route(game_id, "upload")
        return (await self._request(route, _within(LARGEST_FILE, data), patience=PHOTO_PATIENCE)).decode()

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
                max_size=LARGEST_VIEW,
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


def _within(largest: int, data: bytes) -> bytes:
    """The host would say the same, but urllib reads no answer until it has sent everything."""
    if len(data) > largest:
        raise Refused(too_large("It", largest), http.HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    return data


def _route(game_id: str, what: str) -> str:
    return f"/games/{quote(game_id, safe='')}/{what}"


def _fetch(request: urllib.request.Request, patience: float) -> tuple[int, bytes]:
    # A bare opener uses no proxy and follows no redirect, so the token goes to the host alone.
    opener = urllib.request.OpenerDirector()
    opener.add_handler(urllib.request.HTTPHandler())
    with opener.open(request, timeout=patience) as response:
        return response.status, response.read()
