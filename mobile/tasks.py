"""Work that a touch starts and nobody waits for."""

import asyncio
from collections.abc import Coroutine

from protocol.client import Refused, Unreachable


class Tasks:
    """Keeps its tasks alive, cancels them together, and reports a fault as soon as it happens."""

    def __init__(self) -> None:
        self.running: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[object, object, None]) -> None:
        task = asyncio.create_task(work)
        self.running.add(task)
        task.add_done_callback(self._finished)

    def cancel(self) -> None:
        for task in self.running:
            task.cancel()

    async def close(self) -> None:
        self.cancel()
        await asyncio.gather(*self.running, return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self.running.discard(task)
        # A connection that has ended is not a fault: its owner hears of it too, and tells the player.
        if not task.cancelled() and not isinstance(task.exception(), Refused | Unreachable):
            task.result()
