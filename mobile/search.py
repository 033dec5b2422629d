"""Looking for a host that has stopped answering, in case it has another address now. It needs no Kivy."""

import asyncio
from collections.abc import Sequence

from mobile.directory import Directory
from mobile.tasks import Tasks
from protocol.client import Host

GRACE_SECONDS = 1.0
"""Most lost links are mended sooner, and need no search."""


class Search:
    """Between `start` and `stop`, it gives `host` any address at which the host with this id answers."""

    def __init__(self, host: Host, host_id: str, interfaces: Sequence[str] | None) -> None:
        self._host, self._host_id, self._interfaces = host, host_id, interfaces
        self._tasks: Tasks | None = None

    def start(self) -> None:
        if not self._tasks:
            self._tasks = Tasks()
            self._tasks.start(self._look())

    def stop(self) -> None:
        if self._tasks:
            self._tasks.cancel()
            self._tasks = None

    async def _look(self) -> None:
        def listed() -> None:
            self._host.address = hosts.address_of(self._host_id) or self._host.address

        await asyncio.sleep(GRACE_SECONDS)
        hosts = Directory(self._interfaces, [self._host.address], listed)
        await hosts.watch()
