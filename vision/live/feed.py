"""A live camera, drained by a thread of its own so that the frame on offer is always the newest."""

import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress

from assistant.errors import BadInput
from calibration.pictures import Picture, decode_picture
from vision.live.frames import Frame

RETRY = 1.0  # seconds between attempts to reach a camera
SILENCE = 3.0  # seconds without a frame after which a camera counts as lost; dim light slows one to 5 a second
PARTING = 0.5  # seconds that closing waits for the thread, which a stuck driver could hold for ever

Shots = Generator[Picture | bytes, None, None]
"""One connection's pictures. Encoded ones are decoded only if they are taken."""


class Lost(Exception):
    """The camera cannot be used just now. The message follows its name in the status line."""


class Feed:
    def __init__(self, name: str, connect: Callable[[], Shots]) -> None:
        self._name, self._connect = name, connect
        self._trouble: str | None = None
        self._heard_at: float | None = None
        self._newest: tuple[Picture | bytes, float] | None = None
        self._arrival, self._closed = threading.Condition(), threading.Event()
        self._thread = threading.Thread(target=self._drain, name=name, daemon=True)
        self._thread.start()

    @property
    def status(self) -> str:
        if self._trouble:
            return f"{self._name} {self._trouble}: retrying"
        if self._heard_at is None:
            return f"connecting to {self._name}"
        if time.monotonic() - self._heard_at > SILENCE:
            return f"{self._name} has stopped sending pictures: retrying"
        return f"watching {self._name}"

    def next(self, timeout: float) -> Frame | None:
        deadline = time.monotonic() + timeout
        while newest := self._take(deadline):
            shot, seconds = newest
            with suppress(BadInput):  # one damaged frame is not worth a word
                return Frame(decode_picture(shot) if isinstance(shot, bytes) else shot, seconds)
            if time.monotonic() > deadline:
                break
        return None

    def close(self) -> None:
        self._closed.set()
        self._thread.join(PARTING)

    def _take(self, deadline: float) -> tuple[Picture | bytes, float] | None:
        with self._arrival:
            self._arrival.wait_for(lambda: self._newest is not None, deadline - time.monotonic())
            newest, self._newest = self._newest, None
        return newest

    def _drain(self) -> None:
        while not self._closed.is_set():
            try:
                self._follow()
            except Lost as error:
                self._trouble = str(error)
            self._closed.wait(RETRY)

    def _follow(self) -> None:
        with closing(self._connect()) as shots:
            for shot in shots:
                if self._closed.is_set():
                    return
                with self._arrival:
                    self._trouble, self._heard_at = None, time.monotonic()
                    self._newest = shot, self._heard_at
                    self._arrival.notify()
