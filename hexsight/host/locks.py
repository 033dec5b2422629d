"""One host at a time for each saved game."""

from contextlib import AbstractContextManager
from pathlib import Path

from filelock import FileLock, Timeout

from assistant.errors import BadInput, reading


def locked(file: Path) -> AbstractContextManager[object]:
    """The system lets go of it even if the host is killed. Reading the game, as for a report, needs no lock."""
    with reading(file):
        real = file.resolve()
        try:
            return FileLock(real.with_name(f".{real.name}.lock"), timeout=0).acquire()
        except Timeout:
            raise BadInput("another host has this game open; stop that one, or put the game away there") from None
