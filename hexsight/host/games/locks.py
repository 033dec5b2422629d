"""One host at a time for each saved game, and a note beside the lock of who that is."""

import os
import socket
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from assistant.errors import BadInput, reading

LONGEST_NOTE = 300


class Locks:
    """Those of one host. The system lets go of them even if it is killed. Reading, as for a report, needs none."""

    def __init__(self) -> None:
        self._holder = f"process {os.getpid()} on {socket.gethostname()}"
        self._notes: set[Path] = set()

    def sign(self, name: str, addresses: Sequence[str]) -> None:
        """A host learns its addresses only after it has taken its first games, and they may change."""
        self._holder = f"{name} at {', '.join(addresses)}, process {os.getpid()}"
        for note in self._notes:
            self._write(note)

    @contextmanager
    def holding(self, file: Path) -> Iterator[None]:
        with reading(file):
            real = file.resolve()
            # Two files, since Windows lets nobody else read one that is locked.
            lock, note = (real.with_name(f".{real.name}.{suffix}") for suffix in ("lock", "holder"))
            try:
                held = FileLock(lock, timeout=0).acquire()
            except Timeout:
                remedy = "stop that one, or put the game away there"
                raise BadInput(f"another host has this game open{_named_in(note)}; {remedy}") from None
        with held:
            self._notes.add(note)
            self._write(note)
            try:
                yield
            finally:
                self._notes.remove(note)
                with suppress(OSError):
                    note.unlink()

    def _write(self, note: Path) -> None:
        with suppress(OSError):  # a full disk is no reason to keep the players from looking at their game
            note.write_text(self._holder, "utf-8", "replace")


def locked(file: Path) -> AbstractContextManager[None]:
    """For a command that is not a host."""
    return Locks().holding(file)


def _named_in(note: Path) -> str:
    try:
        holder = "".join(filter(str.isprintable, note.read_text("utf-8", "replace")[:LONGEST_NOTE]))
    except OSError:
        return ""
    return f" ({holder})" if holder else ""
