"""What a copy holds that is worth sharing, whether it lies in the data folder or in a file."""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path

from assistant.errors import reading
from assistant.facts import LAYOUT, Facts, holds_on_every_map
from assistant.files.copies import Copy
from assistant.game import Game
from assistant.grid import Grid
from calibration.board_file import opened, read_grid
from calibration.picture_files import picture_files
from protocol.codec import content_hash

HEX_FACTS = (*LAYOUT, "terrain/", "hexside/", "complete/", "place/", "feature/")
"""The kinds of fact that mean something only under one numbering."""


@dataclass(frozen=True)
class Fit:
    """A calibration. A file without pictures still tells which ones its hexes were taught on."""

    grid: Grid
    fingerprint: str
    content: bytes = b""


@dataclass(frozen=True)
class FaceFile:
    name: str
    content: bytes


@dataclass(frozen=True)
class HeldMap:
    facts: Facts = field(default_factory=dict)
    """The first map's include the charts."""
    fits: tuple[Fit, ...] = ()

    @property
    def hex_facts(self) -> Facts:
        return {key: fact for key, fact in self.facts.items() if key.startswith(HEX_FACTS)}

    @property
    def is_taught(self) -> bool:
        return bool(self.hex_facts or self.boards)

    @property
    def boards(self) -> list[bytes]:
        return [fit.content for fit in self.fits if fit.content]


@dataclass(frozen=True)
class Holdings:
    maps: dict[str, HeldMap]
    """Every map of the game, by its id."""
    faces: dict[str, FaceFile]
    """By `face_name`."""

    def without_pictures(self) -> "Holdings":
        bare = {name: tuple(replace(fit, content=b"") for fit in held.fits) for name, held in self.maps.items()}
        return Holdings({name: replace(held, fits=bare[name]) for name, held in self.maps.items()}, {})


def copies_by_map(game: Game, home: Path) -> dict[str, Copy]:
    scenarios = (next(scenario for scenario in game.scenarios if scenario.map is each) for each in game.maps)
    copies = [Copy(game, scenario, home) for scenario in scenarios]
    return {each.scenario.map.id: each for copy in copies for each in (*copy.parts.values(), copy)}


def holdings_of(game: Game, home: Path) -> Holdings:
    copies, folder = copies_by_map(game, home), Copy(game, game.scenario(), home).faces
    maps = {
        name: HeldMap(
            kept_with_map(copy, copy.own_facts()), tuple(fit_of(file, _read(file)) for file in copy.own_calibrations)
        )
        for name, copy in copies.items()
    }
    files = picture_files(folder) if folder.exists() else []
    return Holdings(maps, {face_name(file.name): FaceFile(file.name, _read(file)) for file in files})


def kept_with_map(copy: Copy, facts: Facts) -> Facts:
    is_first = copy.scenario.map is copy.game.maps[0]
    return {key: fact for key, fact in facts.items() if is_first or not holds_on_every_map(key)}


def fit_of(path: Path, content: bytes) -> Fit:
    """It is known by where its hexes lay, which stays the same when play adds to its picture."""
    with opened(path, content) as (_, facts):
        return Fit(read_grid(facts), content_hash(json.dumps(facts["centres"], sort_keys=True).encode()), content)


def face_name(file_name: str) -> str:
    """In one case, since some disks tell no case apart."""
    return Path(file_name).stem.casefold()


def _read(file: Path) -> bytes:
    with reading(file):
        return file.read_bytes()
