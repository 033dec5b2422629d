"""Files on their way between this device and the host. Each errand says how it is going, and why it failed."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from mobile.directory import explain
from mobile.services import services
from mobile.tasks import Tasks
from protocol.client import Connection, Refused, Unreachable
from protocol.messages import Download


class Errands:
    def __init__(self, connection: Connection, tasks: Tasks, say: Callable[[str], None]) -> None:
        self._connection, self._tasks, self._say = connection, tasks, say

    def send_photo(self, file: Path) -> None:
        self._tasks.start(self._send(file, self._connection.host.send_photo))

    def send_position(self, file: Path) -> None:
        self._tasks.start(self._send(file, self._connection.host.send_position))

    def save(self, download: Download) -> None:
        self._tasks.start(self._save(download))

    async def _send(self, file: Path, send: Callable[[str, bytes], Awaitable[None]]) -> None:
        self._say(f"Reading {file.name}…")
        try:
            await send(self._connection.game_id, file.read_bytes())
        except OSError as error:
            self._say(f"Cannot open {file.name}: {error.strerror}.")
        except (Refused, Unreachable) as error:
            self._say(f"{file.name} was not read. {explain(error)}")
        else:
            self._say("")

    async def _save(self, download: Download) -> None:
        self._say(f"Making {download.name}…")
        try:
            self._say(await services().save(download.name, await self._connection.host.download(download)))
        except OSError as error:
            self._say(f"Cannot save {download.name}: {error.strerror}.")
        except (Refused, Unreachable) as error:
            self._say(f"{download.name} was not made. {explain(error)}")
