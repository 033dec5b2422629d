"""Picking a file, where the system has no picker of its own."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from mobile import theme
from mobile.folders import SUFFIXES, contents, is_file, typed_path
from mobile.panels.parts import Part, group, part
from mobile.screens.sheets import Sheet
from mobile.services.seam import ANY_FILE, PICTURES


@dataclass(frozen=True)
class FileKind:
    title: str
    plural: str
    icon: str
    media_type: str
    suffixes: Collection[str]
    given: Callable[[tuple[str, str]], None] | None = None
    """For the upload of a field. It is called with the field's value."""


PHOTO = FileKind("Send a photo of the map", "pictures", "picture", PICTURES, SUFFIXES)
POSITION = FileKind("Catch up: take the position from a file", "position files", "list", ANY_FILE, {".toml"})
LETTER = FileKind("Read the other player's letter", "letters", "list", ANY_FILE, {".txt", ".toml"})
ANY = FileKind("Send a file", "files", "list", ANY_FILE, ())


class FileSheet(Sheet):
    def __init__(self, kind: FileKind, folder: Path, picked: Callable[[Path], None]) -> None:
        super().__init__(title=kind.title)
        self._kind, self._picked = kind, picked
        self._visit(folder)

    def _visit(self, path: Path) -> None:
        if is_file(path):
            self._picked(path)
            return
        above = partial(self._visit, path.parent)
        place = [
            part("IconButton", icon="up", look="plain", hint="Folder above", action=above),
            part("Entry", value=str(path), hint_text="Folder or file", entered=self._typed),
        ]
        self.parts = (group("Row", place), group("Listing", self._items(path)))
        self.ids.scroller.scroll_to(0)

    def _typed(self, text: str) -> None:
        self._visit(typed_path(text))

    def _items(self, folder: Path) -> Iterator[Part]:
        try:
            files, folders = contents(folder, self._kind.suffixes)
        except OSError as error:
            yield part("Item", text=f"Cannot open it: {error.strerror}", icon="warning", tint=theme.TONES["warn"])
            return
        for file in files:
            action = partial(self._picked, file)
            yield part("Item", text=file.name, icon=self._kind.icon, tint=theme.ACCENT, action=action)
        for inner in folders:
            yield part("Item", text=inner.name, icon="folder", action=partial(self._visit, inner))
        if not files and not folders:
            yield part("Item", text=f"There are no {self._kind.plural} here.")
