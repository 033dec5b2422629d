"""The board drawing and the pictures that a view names by their hashes."""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar

from mobile.tasks import Tasks
from protocol.client import Host, Refused, Unreachable

T = TypeVar("T")

RETRY_SECONDS = 1.0
MOST_KEPT = 4


class Fetched(Generic[T]):
    """`get` never waits: it gives None until the file has come, and `on_change()` says when."""

    def __init__(
        self, host: Host, read: Callable[[bytes], T], tasks: Tasks, on_change: Callable[[], None], most: int = MOST_KEPT
    ) -> None:
        self._most = most
        self._host, self._read, self._tasks, self._on_change = host, read, tasks, on_change
        self._files: dict[str, T | None] = {}

    def get(self, hash: str) -> T | None:
        if hash not in self._files:
            self._tasks.start(self._fetch(hash))
        self._files[hash] = found = self._files.pop(hash, None)  # the most recently used is last
        for stale in list(self._files)[: -self._most]:
            del self._files[stale]
        return found

    async def _fetch(self, hash: str) -> None:
        while hash in self._files:
            try:
                self._files[hash] = self._read(await self._host.file(hash))
            except Unreachable:
                await asyncio.sleep(RETRY_SECONDS)
            except Refused:
                return
            else:
                self._on_change()
                return
