"""Slow work, and work that needs OpenCV, in a process that lasts only as long as the job."""

import asyncio
import logging
import multiprocessing
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TypeVar, cast

from assistant.errors import BadInput
from assistant.progress import listening
from hexsight.libraries import system_libraries
from protocol.prompts import Progress

T = TypeVar("T")
NICENESS = 5

log = logging.getLogger(__name__)


class Errands:
    """Jobs that are done apart while the host goes on. `on_change()` follows each."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._tasks: set[asyncio.Task[None]] = set()

    def run(self, job: Callable[[], T], take: Callable[[T], None], warning: str, otherwise: T) -> None:
        """If it fails, the host's screen shows `warning` with the cause, and `otherwise` is taken."""

        async def errand() -> None:
            try:
                answer = await apart(job)
            except BadInput as error:
                log.warning("%s: %s", warning, error)
                answer = otherwise
            take(answer)
            self._on_change()

        task = asyncio.create_task(errand())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()


async def apart(job: Callable[[], T], hear: Callable[[Progress], None] = lambda progress: None) -> T:
    """`job` must pickle. Cancelling ends it at once, which a process pool cannot do."""
    context, loop = multiprocessing.get_context("spawn"), asyncio.get_running_loop()
    answers, their_end = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(job, their_end), daemon=True)
    process.start()
    their_end.close()

    def receive() -> T | BadInput:
        with answers, suppress(EOFError, OSError):
            while isinstance(received := answers.recv(), Progress):
                loop.call_soon_threadsafe(hear, received)
            return cast("T | BadInput", received)
        return BadInput("making that crashed; the host's screen says why")

    try:
        answer = await asyncio.to_thread(receive)
    finally:
        process.terminate()
        process.join()
    if isinstance(answer, BadInput):
        raise answer
    return answer


def give_way() -> None:
    """For a process beside the host. On a machine with few cores, a tap comes before a picture."""
    if sys.platform != "win32":
        os.nice(NICENESS)


def _work(job: Callable[[], object], answers: Connection) -> None:
    with suppress(KeyboardInterrupt, BrokenPipeError):
        give_way()
        try:
            with system_libraries(), listening(answers.send):
                answers.send(job())
        except BadInput as error:
            answers.send(error)
