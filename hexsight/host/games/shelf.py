"""The saved games in the data folder: what they are, what to call a new one, and which were left open."""

import json
import re
from collections.abc import Collection, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import chain, count
from pathlib import Path

from assistant.engine.rules import rules_for
from assistant.errors import BadInput, reading
from assistant.files.added import added_folders, read_added
from assistant.files.catalog import find_saved
from assistant.files.journal import Journal
from assistant.files.writing import replace_file
from protocol.codec import Malformed, loads

SUFFIX = ".hexsight"
LONGEST_STEM = 48
WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]")


@dataclass(frozen=True)
class Saved:
    file: Path
    changed_at: float
    name: str
    about: str
    """Its scenario and turn, or why it cannot be opened."""

    @property
    def label(self) -> str:
        day = datetime.fromtimestamp(self.changed_at)
        return f"{self.name}: {self.about}; {day.day} {day:%b %Y, %H:%M}"


def file_stem(name: str) -> str:
    """A person's name for something, as one that every system takes for a file."""
    stem = "-".join(re.findall(r"[^\W_]+", name.lower()))[:LONGEST_STEM].rstrip("-")
    return f"{stem}-game" if WINDOWS_DEVICES.fullmatch(stem) else stem or "game"


def name_of(journal: Journal) -> str:
    """As the players typed it. The file's name is added where it says more, as for a second game of one name."""
    name, stem = journal.name(), journal.file.stem
    return name if name and file_stem(name) == stem else f"{name} ({stem})" if name else stem


def unlike(name: str, taken: Collection[str]) -> str:
    return next(one for one in chain([name], (f"{name}-{number}" for number in count(2))) if one not in taken)


class Shelf:
    def __init__(self, home: Path, host_folder: Path) -> None:
        self.folder = home / "games"
        self._left_open = host_folder / "open.json"

    def saved(self) -> list[Saved]:
        """Newest first."""
        found, games = [], tuple(map(read_added, added_folders().values()))
        for file in self._files():
            with suppress(OSError):  # it has just gone, or is a link to nowhere
                status = file.stat()
                found.append(Saved(file, status.st_mtime, *_about(file, status.st_mtime_ns, status.st_size, games)))
        return sorted(found, key=lambda saved: saved.changed_at, reverse=True)

    def new_file(self, name: str, taken: Collection[str]) -> Path:
        """Its name differs from the others' by more than case, which macOS and Windows ignore."""
        with reading(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        return self.folder / (
            unlike(file_stem(name), {*taken, *(file.stem.lower() for file in self._files())}) + SUFFIX
        )

    def left_open(self) -> dict[str, str]:
        """Files' names, each with the id of the action that opened it. The list is only a convenience."""
        try:
            names: dict[str, str] = loads(self._left_open.read_bytes(), dict[str, str])
        except (OSError, Malformed):
            return {}
        return names

    def note_open(self, names: Mapping[str, str]) -> None:
        with suppress(OSError):
            replace_file(self._left_open, json.dumps(names).encode())

    def _files(self) -> list[Path]:
        return [file for file in self.folder.glob("*") if file.suffix.lower() == SUFFIX and file.name[0] != "."]


@lru_cache(maxsize=1024)
def _about(file: Path, *version: object) -> tuple[str, str]:
    """Its name, and how it stands. `version` differs when the file does, or the games that the player has added."""
    try:
        with closing(Journal(file)) as journal:
            game, scenario = find_saved(journal.about("game"), journal.about("scenario"))
            rules_for(game, scenario)  # its kinds of step must be known
            name, state = name_of(journal), journal.state()
    except BadInput as error:
        return file.stem, f"cannot be opened ({str(error).removeprefix(f'{file}: ')})"
    turn = "finished" if state.verdict else f"turn {state.turn} of {scenario.turns}" if state.turn else "setting up"
    return name, f"{game.title}, {scenario.title}, {'quick combat, ' * state.is_quick}{turn}"
