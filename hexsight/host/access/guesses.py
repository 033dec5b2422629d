"""Slowing down whoever guesses at the join code.

Each address waits for its own mistakes, so a guesser holds up nobody else. A try that comes too soon is refused at once
and unread, so nothing queues.
"""

import logging
import math
import time

from hexsight.host.access.quotas import TooMany
from protocol.limits import FREE_GUESSES, LONGEST_WAIT_SECONDS, MOST_GUESSERS

ALL_OTHERS = "other addresses"

log = logging.getLogger(__name__)


class Guesses:
    def __init__(self) -> None:
        self._wrong: dict[str, tuple[int, float]] = {}
        """How many each address has made, and when it may try again."""

    def check(self, address: str) -> None:
        _, until = self._wrong.get(self._guesser(address), (0, -math.inf))
        if (left := until - time.monotonic()) > 0:
            wait = f"{math.ceil(left)} s" if left < 120 else f"{math.ceil(left / 60)} minutes"
            raise TooMany(f"Too many wrong codes. Try again in {wait}, or have the host change the code.")

    def wrong(self, address: str) -> None:
        guesser = self._guesser(address)
        count = self._wrong.get(guesser, (0, 0))[0] + 1
        wait = min(2 ** (count - FREE_GUESSES), LONGEST_WAIT_SECONDS) if count >= FREE_GUESSES else 0
        self._wrong[guesser] = count, time.monotonic() + wait
        if count == FREE_GUESSES:
            log.warning("%d wrong join codes have come from %s, which must now wait between tries.", count, guesser)

    def right(self, address: str) -> None:
        self._wrong.pop(address, None)

    def _guesser(self, address: str) -> str:
        return address if address in self._wrong or len(self._wrong) < MOST_GUESSERS else ALL_OTHERS
