"""A module's file: an archive of one XML file and a folder of pictures."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import is_zipfile

from assistant.errors import BadInput, reading
from assistant.files.archives import Archive, open_archive
from calibration.vassal.build_file import parse_build_file

BUILD_FILES = ("buildFile.xml", "buildFile")
LARGEST_BUILD_FILE = 50_000_000


class Module:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._names = {_composed(name): name for name in archive.sizes}
        if not (name := next((name for name in BUILD_FILES if name in archive.sizes), None)):
            inner = next((name for name in archive.sizes if name.lower().endswith(".vmod")), None)
            raise BadInput(f"unpack it, and give the {inner} in it" if inner else "not a VASSAL module: no buildFile")
        with reading(name):
            if archive.sizes[name] > LARGEST_BUILD_FILE:
                raise BadInput(f"it is larger than {LARGEST_BUILD_FILE / 1e6:.0f} MB")
            self.contents = parse_build_file(archive.read(name))
        self.missing: dict[str, str] = {}
        """Why each picture that was wanted could not be used."""

    def picture(self, name: str) -> bytes | None:
        """Old modules leave ".gif" off a name, and VASSAL's own designer gives its pictures no extension at all."""
        wanted = _composed(f"images/{name}")
        if not (found := self._names.get(wanted) or self._names.get(f"{wanted}.gif")):
            self.missing[name] = "it is not in the module"
        elif name.lower().endswith(".svg"):
            self.missing[name] = "it is an SVG drawing, which Hexsight does not read"
        else:
            return self._archive.read(found)
        return None

    @contextmanager
    def decoding(self, name: str) -> Iterator[None]:
        """A picture that cannot be decoded is listed, and the import goes on."""
        try:
            yield
        except BadInput as error:
            self.missing[name] = str(error)


@contextmanager
def open_module(file: Path) -> Iterator[Module]:
    if "buildfile" in file.name.lower() and not is_zipfile(file) and file.exists():
        raise BadInput("a build file alone has no pictures: give the whole module, which is a .vmod file")
    with open_archive(file) as archive:
        yield Module(archive)


def _composed(name: str) -> str:
    """A Mac stores an accent apart from its letter."""
    return unicodedata.normalize("NFC", name)
