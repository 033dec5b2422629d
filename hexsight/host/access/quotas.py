"""Sharing out a host, so that no device can take all of it."""

import time
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from protocol.limits import MOST_IN_A_BURST, REQUESTS_A_SECOND


class TooMany(Exception):
    """A refusal that waiting mends."""


class Quota:
    """How many of something may be in hand at once: in all, and for each holder."""

    def __init__(self, things: str, most: int, each: int) -> None:
        self._things, self._most, self._each = things, most, each
        self._held = Counter[Hashable]()

    @contextmanager
    def taken(self, holder: Hashable) -> Iterator[None]:
        if self._held.total() >= self._most:
            raise TooMany(f"The host is at its limit of {self._most} {self._things} at once. Try again shortly.")
        if self._held[holder] >= self._each:
            raise TooMany(f"This device is at its limit of {self._each} {self._things} at once. Try again shortly.")
        self._held[holder] += 1
        try:
            yield
        finally:
            self._held -= Counter([holder])


class Pace:
    """How fast each device may ask."""

    def __init__(self) -> None:
        self._paid_off_at: dict[str, float] = {}

    def count(self, device_id: str) -> None:
        now = time.monotonic()
        owed = max(self._paid_off_at.get(device_id, now) - now, 0) + 1 / REQUESTS_A_SECOND
        if owed > MOST_IN_A_BURST / REQUESTS_A_SECOND:
            raise TooMany(f"This device is over the limit of {REQUESTS_A_SECOND} requests a second. Nothing was done.")
        self._paid_off_at[device_id] = now + owed
