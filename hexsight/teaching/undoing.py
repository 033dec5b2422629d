"""Undo for whatever a page does to a copy. It watches the files, so no page has to know of it."""

from collections import deque
from pathlib import Path

from assistant.errors import Impossible, reading
from assistant.files.writing import replace_file

MOST_STEPS = 50

Change = dict[Path, tuple[bytes | None, bytes | None]]
"""Each file before and after. None where there was no such file."""


class Undoing:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._seen: dict[Path, tuple[tuple[int, ...], bytes]] = {}
        self._steps: deque[Change] = deque(maxlen=MOST_STEPS)

    def __bool__(self) -> bool:
        return bool(self._steps)

    def begin(self) -> None:
        """What a game or the owner's editor has changed up to now is no step of ours."""
        self._look()

    def end(self) -> None:
        if change := self._look():
            self._steps.append(change)

    def undo(self) -> None:
        self._look()
        if any(self._content(file) != after for file, (_, after) in self._steps[-1].items()):
            self._steps.clear()
            raise Impossible("The copy has been changed elsewhere since, and undoing would lose that.")
        for file, (before, _) in self._steps[-1].items():
            with reading(file):
                _restore(file, before)
        self._steps.pop()

    def _content(self, file: Path) -> bytes | None:
        return self._seen[file][1] if file in self._seen else None

    def _look(self) -> Change:
        stamps = stamps_in(self._folder)
        with reading(self._folder):
            change: Change = {file: (self._seen.pop(file)[1], None) for file in self._seen.keys() - stamps.keys()}
            for file, stamp in stamps.items():
                if file not in self._seen or self._seen[file][0] != stamp:
                    before, content = self._content(file), file.read_bytes()
                    self._seen[file], change[file] = (stamp, content), (before, content)
        return {file: (before, after) for file, (before, after) in change.items() if before != after}


def stamps_in(folder: Path) -> dict[Path, tuple[int, ...]]:
    """They differ after any change to its files."""
    with reading(folder):
        return {file: _stamp(file) for file in folder.rglob("*") if file.is_file()}


def _stamp(file: Path) -> tuple[int, ...]:
    """A copy's files are replaced whole, so the inode tells apart two writes within one tick of the clock."""
    status = file.stat()
    return status.st_mtime_ns, status.st_size, status.st_ino


def _restore(file: Path, content: bytes | None) -> None:
    if content is None:
        file.unlink()
    else:
        replace_file(file, content)
