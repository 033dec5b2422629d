"""Keeping a file that the host has made, where its owner will look for it. It needs no Kivy."""

import itertools
import re
from pathlib import Path, PurePosixPath

import platformdirs

LONGEST_STEM, LONGEST_SUFFIX = 50, 10
"""In letters, which take up to four of the 255 bytes that a file name may have."""
WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


def save(name: str, content: bytes) -> str:
    """Put it in the downloads folder, beside any namesake, and say where it is. Raises `OSError`."""
    file = write_new(platformdirs.user_downloads_path(), harmless(name), content)
    return f"Saved as {file.name} in {file.parent}."


def harmless(name: str) -> str:
    """A name that every system takes, and that is neither hidden nor a way into another folder."""
    last = re.split(r"[/\\]", name)[-1]
    plain = PurePosixPath(re.sub(r"[^\w .,()+-]", "_", last).strip(" .-") or "download")
    short = plain.stem[:LONGEST_STEM] + plain.suffix[:LONGEST_SUFFIX].rstrip()
    return f"_{short}" if WINDOWS_DEVICE.match(short) else short


def write_new(folder: Path, name: str, content: bytes) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    file = _claim(folder / name)
    try:
        file.write_bytes(content)
    except OSError:
        file.unlink()  # half a file would pass for a whole one
        raise
    return file


def _claim(wanted: Path) -> Path:
    file, numbers = wanted, itertools.count(2)
    while True:
        try:
            file.touch(exist_ok=False)
        except FileExistsError:
            file = wanted.with_stem(f"{wanted.stem} ({next(numbers)})")
        else:
            return file
