"""A folder that a phone's photos sync into."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from assistant.errors import BadInput
from calibration.picture_files import SUFFIXES
from calibration.pictures import read_picture
from vision.live.frames import Frame

POLL = 0.2  # seconds between looks; a file that is the same at two of them is tried


class Stamp(NamedTuple):
    modified: int
    size: int


class PhotoFolder:
    """Each photo that arrives after it opens, once, oldest first. None is dropped: each may show another part."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._listed = self._listing()
        self._listed_at = time.monotonic()
        # By size alone, because sync programs set a file's time after they have written it.
        self._given = {name: stamp.size for name, stamp in self._listed.items()}
        self._unreadable: dict[str, Stamp] = {}
        self._ready: list[str] = []
        self._missing = False
        self._trouble: str | None = None

    @property
    def status(self) -> str:
        if self._missing:
            return f"{self._folder} cannot be read: retrying"
        return self._trouble or f"watching {self._folder} for new photos"

    def next(self, timeout: float) -> Frame | None:
        deadline = time.monotonic() + timeout
        while True:
            while self._ready:
                if frame := self._opened(self._ready.pop(0)):
                    return frame
            due = self._listed_at + POLL
            time.sleep(max(min(due, deadline) - time.monotonic(), 0))
            if due > deadline:
                return None
            self._look()

    def close(self) -> None:
        """Nothing is held open."""

    def _look(self) -> None:
        self._listed_at = time.monotonic()
        try:
            before, self._listed = self._listed, self._listing()
        except OSError:
            self._missing = True
            return
        self._missing = False
        self._ready = [
            name
            for stamp, name in sorted((stamp, name) for name, stamp in self._listed.items())
            if stamp == before.get(name) and stamp.size != self._given.get(name) and stamp != self._unreadable.get(name)
        ]

    def _opened(self, name: str) -> Frame | None:
        """A transfer that has paused leaves a file that is cut short. It is tried again when it changes."""
        try:
            picture = read_picture(self._folder / name)
        except BadInput as error:
            self._unreadable[name], self._trouble = self._listed[name], str(error)
            return None
        self._given[name], self._trouble = self._listed[name].size, None
        return Frame(picture, time.monotonic(), photo=True)

    def _listing(self) -> dict[str, Stamp]:
        stamps = {}
        with os.scandir(self._folder) as entries:
            for entry in entries:
                if Path(entry.name).suffix.lower() in SUFFIXES and not entry.name.startswith((".", "~")):
                    with suppress(FileNotFoundError):  # renamed since it was listed
                        stamps[entry.name] = Stamp(entry.stat().st_mtime_ns, entry.stat().st_size)
        return stamps
