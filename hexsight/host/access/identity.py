"""Which host this is. Several may run on one data folder, and each then has a folder of its own within it."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from filelock import FileLock, Timeout

from assistant.errors import reading
from assistant.files.writing import replace_file


@dataclass(frozen=True)
class Identity:
    id: str
    folder: Path
    """For its devices, their seats, and the games that it has open."""


@contextmanager
def identity(home: Path, port: int) -> Iterator[Identity]:
    """That of the last host on this port, so that two may restart in either order. Or else the first that is free."""
    with reading(home):
        folder, lock = _claimed(home, port)
    try:
        with reading(folder):
            if not (host_id := _text(folder / "id")):
                replace_file(folder / "id", (host_id := secrets.token_hex(8)).encode())
        with suppress(OSError):  # a full disk is no reason not to start
            (folder / "port").write_text(str(port or ""), encoding="utf-8")
        yield Identity(host_id, folder)
    finally:
        lock.release()


def _claimed(home: Path, port: int) -> tuple[Path, FileLock]:
    here_before = [file.parent for file in sorted(home.glob("host*/port")) if _text(file) == str(port)]
    folders = chain(here_before, [home / "host"], (home / f"host-{number}" for number in count(2)))
    while True:
        folder = next(folders)
        folder.mkdir(parents=True, exist_ok=True)
        with suppress(Timeout):
            (lock := FileLock(folder / "lock", timeout=0)).acquire()
            return folder, lock


def _text(file: Path) -> str:
    """Only letters and digits, so that a damaged id is still fit for a cookie's name."""
    return "".join(filter(str.isalnum, file.read_text("ascii", "ignore"))) if file.exists() else ""
