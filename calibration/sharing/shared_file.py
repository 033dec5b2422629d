"""The zip in which a copy travels. `docs/sharing.md` describes it."""

import io
import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import tomlkit

from assistant.errors import BadInput, reading
from assistant.facts import Facts
from assistant.files.archives import Archive, open_archive
from assistant.files.bounds import check_size
from assistant.files.catalog import find_game
from assistant.files.copies import Copy
from assistant.files.section import Section, one_of
from assistant.game import Game
from assistant.grid import Grid
from assistant.limits import MOST_SHEETS
from calibration.picture_files import is_picture
from calibration.sharing.holdings import (
    FaceFile,
    Fit,
    HeldMap,
    Holdings,
    copies_by_map,
    face_name,
    fit_of,
    holdings_of,
    kept_with_map,
)

FORMAT = 1
SUFFIX = ".hexcopy"
MANIFEST, COUNTERS = "shared.toml", "counters"
_PORTABLE = re.compile(r'(?!(con|prn|aux|nul|com\d|lpt\d)\.)[^\x00-\x1f<>:"|?*\\]{1,120}', re.IGNORECASE)
"""A file name that every system can hold."""


@dataclass(frozen=True)
class Shared:
    game: Game
    holdings: Holdings


def board_entry(map_id: str, number: int) -> str:
    return f"maps/{map_id}/{number}.board"


def export(game: Game, home: Path, with_pictures: bool) -> bytes:
    """The facts are written afresh, so the owner's comments stay at home. The same copy gives the same bytes."""
    held = holdings_of(game, home)
    held = held if with_pictures else held.without_pictures()
    if not held.faces and not any(each.facts or each.boards for each in held.maps.values()):
        raise BadInput(f"your copy of {game.title} has nothing to share{'' if with_pictures else ' but pictures'} yet")
    with ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in _entries(game, home, held).items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED if name.endswith(".toml") else None)
    with reading("nobody could import that file"):
        read_shared(file.getvalue(), home)
    return file.getvalue()


def read_shared(source: Path | bytes, home: Path, expected: Game | None = None) -> Shared:
    """Its pictures are not decoded: `pictures.check_pictures` does that. Entries that it does not know are left."""
    with open_archive(source) as archive:
        if MANIFEST not in archive.sizes:
            raise BadInput(f"it is not a copy that Hexsight has exported: it has no {MANIFEST}")
        with reading(MANIFEST):
            manifest = _section(archive, MANIFEST)
        game = _game_of(manifest, expected)
        copies, listed = copies_by_map(game, home), manifest.section("maps")
        maps = dict.fromkeys(copies, HeldMap())
        for key in listed:
            name = one_of(key, copies, "map")
            maps[name] = HeldMap(_facts(archive, copies[name]), _fits(archive, name, listed.section(key)))
        return Shared(game, Holdings(maps, _faces(archive)))


def _entries(game: Game, home: Path, held: Holdings) -> dict[str, bytes]:
    entries, listed = {}, {}
    for name, copy in copies_by_map(game, home).items():
        fits = held.maps[name].fits
        listed[name] = {"calibrations": [{"grid": fit.grid.words, "fingerprint": fit.fingerprint} for fit in fits]}
        entries[_facts_entry(name)] = tomlkit.dumps(copy.write_facts(held.maps[name].facts)).encode()
        entries |= {board_entry(name, number): board for number, board in enumerate(held.maps[name].boards, 1)}
    entries |= {f"{COUNTERS}/{face.name}": face.content for face in held.faces.values()}
    return {MANIFEST: tomlkit.dumps({"format": FORMAT, "game": game.id, "maps": listed}).encode()} | entries


def _game_of(manifest: Section, expected: Game | None) -> Game:
    """The format comes first, since a newer one may spell everything else differently."""
    if (version := manifest.whole("format")) > FORMAT:
        raise BadInput(f"it is in format {version}, from a newer Hexsight; this one reads format {FORMAT}: upgrade")
    game = find_game(manifest.text("game"))
    if expected and game.id != expected.id:
        raise BadInput(f"it is a copy of {game.title}, not of {expected.title}")
    return expected or game


def _section(archive: Archive, name: str) -> Section:
    check_size(archive.sizes.get(name, 0))
    return Section.parse(archive.read(name))


def _facts_entry(map_id: str) -> str:
    return f"maps/{map_id}/copy.toml"


def _facts(archive: Archive, copy: Copy) -> Facts:
    with reading(entry := _facts_entry(copy.scenario.map.id)):
        facts = kept_with_map(copy, copy.read_facts(_section(archive, entry)))
        for key in facts:
            if key.startswith("mix/") and key.count("/") > 1:
                raise BadInput(f"{key.removeprefix('mix/')!r} is not the name of a counter")
    return facts


def _fits(archive: Archive, map_id: str, listed: Section) -> tuple[Fit, ...]:
    listed.at_most("calibrations", MOST_SHEETS, len(parts := listed.sections("calibrations")), "calibrations")
    entries = [board_entry(map_id, number) for number in range(1, len(parts) + 1)]
    if any(entry in archive.sizes for entry in entries):
        return tuple(fit_of(Path(entry), archive.read(entry)) for entry in entries)
    return tuple(Fit(_grid(part), part.text("fingerprint")) for part in parts)


def _grid(part: Section) -> Grid:
    if len(words := part.texts("grid")) < 3:
        part.fail("grid", "expected the first hex, the last, and which columns are low")
    with part.at("grid"):
        return Grid.from_words(words)


def _faces(archive: Archive) -> dict[str, FaceFile]:
    faces: dict[str, FaceFile] = {}
    for entry in archive.sizes:
        path = PurePosixPath(entry)
        if str(path.parent) == COUNTERS and is_picture(path):
            if not _PORTABLE.fullmatch(path.name):
                raise BadInput(f"the picture {path.name!r} has a name that some systems cannot hold")
            if face_name(path.name) in faces:
                raise BadInput(f"two pictures are named {path.stem}")
            faces[face_name(path.name)] = FaceFile(path.name, archive.read(entry))
    return faces
