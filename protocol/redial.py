"""Finding out that a link has died, and getting another as soon as the network allows.

A link that is lost in silence looks like a slow one, and TCP waits ever longer between its own tries. So a quiet link
is kept while new ones are tried beside it, and whichever speaks first is used.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from http import HTTPStatus

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from protocol.calls import Refused, Unreachable

Dial = Callable[[], Awaitable[ClientConnection]]
Attempt = asyncio.Task[ClientConnection]

FIRST_RETRY, LONGEST_RETRY = 0.05, 0.5
PULSE = 0.5
"""Seconds between pings, and for a pong to come before other links are tried."""
ATTEMPT_SECONDS = 3.0
NOT_NOW = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)


def pauses() -> Iterator[float]:
    pause = FIRST_RETRY
    while True:
        yield pause
        pause = min(2 * pause, LONGEST_RETRY)


async def redial(dial: Dial) -> ClientConnection:
    """Attempts overlap: one that began while the network was down may hang long after it is back."""
    attempts: set[Attempt] = set()
    waits = pauses()
    try:
        await asyncio.sleep(next(waits))
        while True:
            attempts.add(asyncio.create_task(_attempt(dial)))
            with suppress(TimeoutError):
                async with asyncio.timeout(next(waits)):
                    return await _first_to_open(attempts)
    finally:
        for attempt in attempts:
            abandon(attempt)


async def successor(link: ClientConnection, dial: Dial) -> ClientConnection:
    """Waits for as long as `link` serves. By the time that this returns or is refused, `link` is closed."""
    closed = asyncio.create_task(link.wait_closed())
    try:
        while True:
            await asyncio.wait([closed], timeout=PULSE)
            if fresh := await _unless_it_answers(link, dial):
                link.transport.abort()
                return fresh
    except Refused:
        link.transport.abort()
        raise
    finally:
        closed.cancel()


def abandon(attempt: Attempt) -> None:
    """Leave no link open, even one that is made at this very moment."""

    def hang_up(ended: Attempt) -> None:
        if not ended.cancelled() and not ended.exception():
            ended.result().transport.abort()

    attempt.cancel()
    attempt.add_done_callback(hang_up)


async def _unless_it_answers(link: ClientConnection, dial: Dial) -> ClientConnection | None:
    answer = asyncio.create_task(_answers(link))
    try:
        await asyncio.wait([answer], timeout=PULSE)
        if answer.done() and answer.result():
            return None
        fresh = asyncio.create_task(redial(dial))
        try:
            await asyncio.wait([answer, fresh], return_when=asyncio.FIRST_COMPLETED)
            if not (answer.done() and answer.result()):
                return await fresh
        except BaseException:
            abandon(fresh)
            raise
        abandon(fresh)
        return None
    finally:
        answer.cancel()


async def _answers(link: ClientConnection) -> bool:
    try:
        await (await link.ping())
    except (OSError, WebSocketException):
        return False
    return True


async def _first_to_open(attempts: set[Attempt]) -> ClientConnection:
    """Takes out those that have ended. If all fail, it waits to be cancelled."""
    while attempts:
        ended, _ = await asyncio.wait(attempts, return_when=asyncio.FIRST_COMPLETED)
        attempts.remove(attempt := ended.pop())
        with suppress(Unreachable):
            return attempt.result()
    return await asyncio.Future[ClientConnection]()


async def _attempt(dial: Dial) -> ClientConnection:
    try:
        async with asyncio.timeout(ATTEMPT_SECONDS):
            return await dial()
    except TimeoutError as error:
        raise Unreachable("no answer", "silence") from error
    except Refused as refusal:
        if refusal.status in NOT_NOW:
            raise Unreachable(str(refusal)) from refusal
        raise
