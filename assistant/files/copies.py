"""What one owner's box adds to a game. It lives in the data folder, as TOML that the owner can read and edit."""

import os
from collections.abc import MutableMapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from assistant.board import grid_of
from assistant.errors import reading
from assistant.facts import OWNER, Fact, Facts
from assistant.files.catalog import FORMAT, check_format
from assistant.files.charts import CHART_KEYS, read_charts, write_charts
from assistant.files.maps import read_map, write_map
from assistant.files.section import Section
from assistant.game import Game


def data_folder() -> Path:
    import platformdirs

    return Path(os.environ.get("HEXSIGHT_HOME") or platformdirs.user_data_path("hexsight"))


@dataclass(frozen=True)
class Copy:
    game: Game
    home: Path

    @property
    def folder(self) -> Path:
        return self.home / "copies" / self.game.id

    @property
    def file(self) -> Path:
        return self.folder / "copy.toml"

    @property
    def calibration(self) -> Path:
        return self.folder / "map.board"

    @property
    def faces(self) -> Path:
        return self.folder / "counters"

    def changed_at(self) -> int:
        with reading(self.file):
            return self.file.stat().st_mtime_ns if self.file.exists() else 0

    def facts(self) -> dict[str, Fact]:
        game = self.game
        with reading(self.file):
            if not self.file.exists():
                return {}
            data = Section.load(self.file)
            check_format(data)
            data.allow("format", "map", *CHART_KEYS)
            values = read_charts(data, game.legend, game.tables)
            if "map" in data:
                values |= read_map(data.section("map"), game.legend, grid_of(game.map), partial=True)
        return {key: Fact(value, OWNER) for key, value in values.items()}

    def learn(self, learned: Facts) -> None:
        """Add to the file as it is now, keeping whatever the owner has written there, comments too."""
        import tomlkit

        facts = self.facts() | dict(learned)
        tables = {"format": FORMAT, "map": write_map(facts, self.game.legend, partial=True)}
        with reading(self.file):
            document = tomlkit.parse(self.file.read_text(encoding="utf-8-sig") if self.file.exists() else "")
            _update(document, tables | write_charts(facts, self.game.tables))
            self.folder.mkdir(parents=True, exist_ok=True)
            draft = self.file.with_suffix(f".{os.getpid()}.new")
            draft.write_text(tomlkit.dumps(document), encoding="utf-8")
            draft.replace(self.file)


def _update(old: MutableMapping[str, Any], new: dict[str, Any]) -> None:
    for key in old.keys() - new.keys():
        del old[key]
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(key), MutableMapping):
            _update(old[key], value)
        elif old.get(key) != value:
            old[key] = value
