"""Files on their way between this device and the host. Each errand says how it is going, and why it failed."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

from mobile.directory import explain
from mobile.folders import first_folder
from mobile.screens.file_sheet import LETTER, PHOTO, FileKind, FileSheet
from mobile.screens.sheets import Covers
from mobile.services import services
from mobile.services.seam import PICTURES
from mobile.tasks import Tasks
from protocol.client import Connection, Refused, Unreachable
from protocol.messages import Download


class Errands:
    def __init__(self, connection: Connection, tasks: Tasks, covers: Covers, say: Callable[[str], None]) -> None:
        self._connection, self._tasks, self._covers, self._say = connection, tasks, covers, say
        self._folder: Path | None = None

    def take_photo(self, kind: FileKind = PHOTO) -> None:
        if camera := services().take_photo:
            self._tasks.start(self._send_when_given(kind, camera()))

    def pick(self, kind: FileKind) -> None:
        if picker := services().pick_file:
            self._tasks.start(self._send_when_given(kind, picker(kind.media_type)))
        else:
            folder = self._folder or first_folder(pictures=kind.media_type == PICTURES)
            self._covers.open(FileSheet(kind, folder, lambda file: self.send(kind, file)))

    def send(self, kind: FileKind, file: Path) -> None:
        self._covers.close_all()
        self._folder = file.parent
        self._tasks.start(self._send(kind, file))

    def save(self, download: Download) -> None:
        self._tasks.start(self._save(download))

    async def _send_when_given(self, kind: FileKind, giving: Awaitable[Path | None]) -> None:
        try:
            file = await giving
        except OSError as error:
            self._say(f"Nothing was sent: {error.strerror}.")
        else:
            if file:
                await self._send(kind, file)

    async def _send(self, kind: FileKind, file: Path) -> None:
        self._say(f"Reading {file.name}…")
        try:
            await self._deliver(kind, file.name, await asyncio.to_thread(file.read_bytes))
        except OSError as error:
            self._say(f"Cannot open {file.name}: {error.strerror}.")
        except (Refused, Unreachable) as error:
            self._say(f"{file.name} was not read. {explain(error)}")
        else:
            self._say("")

    async def _deliver(self, kind: FileKind, name: str, content: bytes) -> None:
        connection, host = self._connection, self._connection.host
        if kind.given:
            upload = await host.upload(connection.game_id, content)
            await connection.until(lambda _: connection.online)  # the link is made anew after the system's camera
            kind.given((upload, name))
        else:
            send = host.send_photo if kind is PHOTO else host.send_letter if kind is LETTER else host.send_position
            await send(connection.game_id, content)

    async def _save(self, download: Download) -> None:
        self._say(f"Making {download.name}…")
        try:
            self._say(await services().save(download.name, await self._connection.host.download(download)))
        except OSError as error:
            self._say(f"Cannot save {download.name}: {error.strerror}.")
        except (Refused, Unreachable) as error:
            self._say(f"{download.name} was not made. {explain(error)}")
