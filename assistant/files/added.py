"""The games that a player has added: folders within `games` in the data folder, or named by a file there."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from assistant.engine.rules import rules_for
from assistant.errors import BadInput, reading
from assistant.files.charts import check_names
from assistant.files.copies import data_folder
from assistant.files.games import id_from, read_game, shipped_folders, toml_files
from assistant.files.mistakes import Finding, apart, gathering
from assistant.files.section import Section
from assistant.files.wordings import read_rulebook
from assistant.files.writing import replace_file
from assistant.game import Game

POINTER = ".folder"
"""Ends the name of a file that holds the path of a game's folder. A link would need privileges on Windows."""


@dataclass(frozen=True)
class Added:
    folder: Path
    game: Game | None
    """None if there is any mistake, since a game with a part left out would give wrong rulings."""
    mistakes: tuple[Finding, ...]

    @property
    def complaint(self) -> str:
        more = f" (and {len(self.mistakes) - 1} more: run hexsight check)" * (len(self.mistakes) > 1)
        return f"the game in {self.folder.name} cannot be used: {self.mistakes[0]}{more}"


def games_folder() -> Path:
    return data_folder() / "games"


def added_folders() -> dict[str, Path]:
    """By id. A folder whose id is taken or empty is listed under its path, so that it can be complained of."""
    folders: dict[str, Path] = {}
    for folder in _candidates():
        name = id_from(folder.name)
        folders[name if name and name not in (*shipped_folders(), *folders) else str(folder)] = folder
    return folders


def read_added(folder: Path) -> Added:
    """As one of the player's games, whose id must be its own."""
    name = id_from(folder.name)
    if not name:
        cause = "rename the folder: its name becomes the game's id, and needs some of the letters a to z"
    elif _holder(name, folder) != folder:
        cause = f"rename the folder: there is already a game called {name}"
    else:
        return read_folder(folder)
    return Added(folder, None, (Finding(folder, 0, cause),))


def read_folder(folder: Path) -> Added:
    """Read again whenever one of its files changes, so that a mended folder needs no restart."""
    return _read(folder, tuple(_versions(folder)))


def add_folder(folder: Path) -> Game:
    """Name a folder that stays where it is."""
    added = read_added(folder := folder.resolve())
    if not added.game:
        raise BadInput(added.complaint)
    if folder not in _candidates():
        with reading(games_folder()):
            replace_file(games_folder() / f"{added.game.id}{POINTER}", f"{folder}\n".encode())
    return added.game


def _holder(name: str, otherwise: Path) -> Path:
    """The folder that has this id. One that has moved away gives it up."""
    folders = (*shipped_folders().values(), *_candidates())
    return next((each for each in folders if id_from(each.name) == name and each.is_dir()), otherwise)


def _candidates() -> list[Path]:
    """Saved games lie in the same place, and so may a folder of them."""
    found = []
    for entry in sorted(games_folder().glob("[!._]*")):
        with suppress(OSError, ValueError):
            if entry.suffix == POINTER and entry.is_file():
                found.append(Path(entry.read_text("utf-8-sig").strip()).resolve())
            elif entry.is_dir() and any(_versions(entry)):
                found.append(entry.parent.resolve() / entry.name)
    return list(dict.fromkeys(found))


def _versions(folder: Path) -> Iterator[tuple[Path, int, int]]:
    for pattern in ("*.[tT][oO][mM][lL]*", "*/*.[tT][oO][mM][lL]"):
        with suppress(OSError):
            for file in sorted(folder.glob(pattern)):
                status = file.stat()
                yield file, status.st_mtime_ns, status.st_size


@lru_cache(maxsize=64)
def _read(folder: Path, version: object) -> Added:
    game = None
    with gathering(folder) as mistakes:
        try:
            game = _vetted(read_game(folder))
        except OSError as error:
            raise BadInput("the folder is gone" if not folder.exists() else str(error.strerror).lower()) from error
    if game and not mistakes:  # or a unit that could not be read would make its mix seem misspelt
        with gathering(folder) as mistakes:
            _check_chart_names(game)
    return Added(folder, None if mistakes else game, tuple(mistakes))


def _vetted(game: Game) -> Game:
    """What our own games are spared at each start, since the tests vet them."""
    for scenario in game.scenarios:
        with apart():
            rules_for(game, scenario).check_special()
    with apart():
        read_rulebook(game)
    return game


def _check_chart_names(game: Game) -> None:
    with reading(game.folder):
        own = toml_files(game.folder, "scenarios")
        for file in (toml_files(game.folder)["game"], *(own[each.id] for each in game.scenarios if each.id in own)):
            for part in Section.load(file).sections("charts"):
                check_names(part, game)
