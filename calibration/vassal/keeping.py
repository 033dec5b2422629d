"""Where what a module gave goes: into a folder that `hexsight scan` takes, and from such a folder into a copy."""

from dataclasses import dataclass
from pathlib import Path

from assistant.errors import reading
from assistant.files.copies import Copy
from assistant.files.writing import all_or_nothing, replace_files
from calibration.adopting import adopt
from calibration.calibration import load, packed
from calibration.counters.pool import places
from calibration.printkit.roster import roster
from calibration.vassal.importing import Imported
from calibration.vassal.naming import FaceNames, fresh_stem
from calibration.vassal.summary import Summary

BOARD, COUNTERS = "map.board", "counters"


@dataclass(frozen=True)
class Taken:
    has_map: bool
    named: dict[str, str]
    """The key of the face that each of these stems is."""
    unnamed: int

    @property
    def lines(self) -> list[str]:
        counters = f"Counter pictures named: {len(self.named)}. Waiting for a name: {self.unnamed}."
        return ["Your copy now has the module's map."] * self.has_map + [counters] * bool(self.named or self.unnamed)


def folder_of(imported: Imported) -> dict[Path, bytes]:
    """The files, by their paths within the folder."""
    files = {_picture(Path(), stem): content for stem, content in imported.pictures.items()}
    return files | ({Path(BOARD): packed(imported.fitted.calibration)} if imported.fitted else {})


def write_folder(imported: Imported, folder: Path) -> None:
    with reading(folder):
        replace_files({folder / name: content for name, content in folder_of(imported).items()})
        (folder / COUNTERS).mkdir(parents=True, exist_ok=True)


def take_into(copy: Copy, folder: Path, summary: Summary, with_map: bool, with_counters: bool) -> Taken:
    """If the map contradicts the game or the owner's entries, nothing changes. No picture of theirs is replaced."""
    calibration = load(folder / BOARD) if with_map and summary.grid else None
    with reading(copy.folder):
        faces = summary.faces if with_counters else {}
        pictures = {stem: _picture(folder, stem).read_bytes() for stem in faces}
        named = _named(copy, faces)
        files = {copy.faces / f"{key}.png": pictures[stem] for stem, key in named.items()}
        files = {file: content for file, content in files.items() if not any(file.parent.glob(f"{file.stem}.*"))}
        files |= (waiting := _waiting(copy, {stem: each for stem, each in pictures.items() if stem not in named}))
    numbers = range(1, len(copy.calibrations) + 2)
    boards = *copy.calibrations, *(each.nth_calibration(n) for each in (copy, *copy.parts.values()) for n in numbers)
    with reading(copy.game.title), all_or_nothing(*files, *boards, *copy.files):
        replace_files(files)
        if calibration:
            adopt(copy, calibration)
    return Taken(calibration is not None, named, len(waiting))


def _picture(folder: Path, stem: str) -> Path:
    return folder / COUNTERS / f"{stem}.png"


def _named(copy: Copy, faces: dict[str, tuple[str, ...]]) -> dict[str, str]:
    game, owned = copy.game, copy.facts()
    pieces = [piece for scenario in game.scenarios for piece in roster(game, scenario, owned)]
    known = FaceNames(game, (face for piece in pieces for face in (piece.front, piece.back)))
    return {stem: face.key for stem, names in faces.items() if (face := known.meant_by(names))}


def _waiting(copy: Copy, pictures: dict[str, bytes]) -> dict[Path, bytes]:
    """Without those that an earlier import brought, whether or not they have been named since."""
    pool, answered, _ = places(copy)
    held = {file.read_bytes() for folder in (pool, answered, copy.faces) for file in folder.glob("*.png")}
    taken = {file.stem.casefold() for folder in (pool, answered) for file in folder.glob("*")}
    files = {}
    for stem, content in pictures.items():
        if content not in held:
            taken.add((fresh := fresh_stem(stem, taken)).casefold())
            files[pool / f"{fresh}.png"] = content
    return files
