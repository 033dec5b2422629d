"""The one way that Hexsight reads a zip. An archive comes from a stranger, so it is vetted whole before any is read."""

import io
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from assistant.errors import BadInput

MOST_ENTRIES = 20_000
MOST_BYTES = 500_000_000
"""Of all the entries together, unpacked."""
MOST_LIST_BYTES = 250 * MOST_ENTRIES
CHUNK = 1 << 20
ENCRYPTED = 0x41
"""The flag bits of both kinds of encryption."""


class Damaged(BadInput):
    """Not a whole zip, or not the one expected, as against one that is refused."""


class Archive:
    """Its names are relative, with forward slashes, and none leaves the folder to which it is joined."""

    def __init__(self, zipped: ZipFile) -> None:
        self._zipped = zipped
        self.sizes = _vetted(zipped.infolist())
        """The unpacked bytes of each file, by name. No read gives more."""

    def read(self, name: str) -> bytes:
        if name not in self.sizes:
            raise Damaged(f"the archive has no {name}")
        with _unpacking(f"{name} is damaged, or is not the size that the archive says"):
            with self._zipped.open(name) as entry:
                # In chunks, since one read would inflate a gigabyte before it noticed that the stated size is a lie.
                content = b"".join(iter(lambda: entry.read(CHUNK), b""))
            if len(content) != self.sizes[name]:
                raise EOFError
        return content


@contextmanager
def open_archive(source: Path | bytes) -> Iterator[Archive]:
    """Errors do not name the file, since an upload's name is not its path: use `errors.reading`."""
    with _Sipped(io.BytesIO(source) if isinstance(source, bytes) else io.FileIO(source)) as file:
        with _unpacking("it is not a zip archive, or it is damaged or cut short"):
            zipped = ZipFile(file)
        with zipped:
            yield Archive(zipped)


class _Sipped(io.BufferedReader):
    """`ZipFile` takes the list of entries in one read and parses all of it, whatever count the archive states."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > MOST_LIST_BYTES:
            raise BadInput(f"the archive's list of entries is too long: the limit is {MOST_ENTRIES:,} entries")
        return super().read(size)


@contextmanager
def _unpacking(cause: str) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, EOFError, NotImplementedError, OSError, OverflowError, ValueError, zlib.error) as error:
        raise Damaged(cause) from error


def _vetted(entries: list[ZipInfo]) -> dict[str, int]:
    if len(entries) > MOST_ENTRIES:
        raise BadInput(f"the archive has {len(entries):,} entries, and the limit is {MOST_ENTRIES:,}")
    if (size := sum(entry.file_size for entry in entries)) > MOST_BYTES:
        raise BadInput(f"the archive's unpacked size is {size / 1e6:,.0f} MB, and the limit is {MOST_BYTES / 1e6:,.0f}")
    sizes: dict[str, int] = {}
    for entry in entries:
        if fault := _fault(entry) or (entry.filename in sizes and "is there twice"):
            raise BadInput(f"the archive's entry {entry.orig_filename!r} {fault}")
        if not entry.is_dir():
            sizes[entry.filename] = entry.file_size
    return sizes


def _fault(entry: ZipInfo) -> str:
    if _may_leave(entry.orig_filename) or _may_leave(entry.filename):
        return "has a path that could leave the folder"
    if stat.S_ISLNK(entry.external_attr >> 16):
        return "is a link, which could leave the folder"
    if entry.flag_bits & ENCRYPTED:
        return "is encrypted"
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # `zipfile` cannot bound what the others inflate to
        return "is packed by a method other than the usual deflate"
    return ""


def _may_leave(name: str) -> bool:
    """On any system. Windows drops the spaces and dots that end a name, so `.. ` climbs as `..` does."""
    climbs = any(part.startswith("..") and not part.strip(". ") for part in name.split("/"))
    return not name or climbs or "\\" in name or "\0" in name or bool(PureWindowsPath(name).anchor)
