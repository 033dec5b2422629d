"""What one owner's box adds to a game. It lives in the data folder, as TOML that the owner can read and edit."""

import os
import uuid
from collections.abc import Collection, MutableMapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from assistant.board import layout_in, sheets_of
from assistant.errors import BadInput, reading
from assistant.facts import OWNER, Fact, Facts, holds_on_every_map
from assistant.files.bounds import text_in
from assistant.files.charts import CHART_KEYS, read_charts, write_charts
from assistant.files.composing import composed, shared_out
from assistant.files.maps import read_map, write_map
from assistant.files.section import FORMAT, Section, check_format
from assistant.files.writing import replace_file
from assistant.game import Game, Scenario
from assistant.setting import Setting


def data_folder() -> Path:
    import platformdirs

    return Path(os.environ.get("HEXSIGHT_HOME") or platformdirs.user_data_path("hexsight"))


@dataclass(frozen=True)
class Copy:
    """The part of an owner's box that one scenario uses.

    The first map's files lie in the game's folder, and each further map has a folder within it. All maps share the
    counter faces, and the chart entries in the first map's file. A map that is put together from others keeps only
    how they join, and the rest with each of them.
    """

    game: Game
    scenario: Scenario
    home: Path
    _last_read: dict[bytes, dict[str, Fact]] = field(default_factory=dict, init=False, repr=False, compare=False)
    _last_written: dict[bytes, Any] = field(default_factory=dict, init=False, repr=False, compare=False)
    """tomlkit takes a second to parse a whole sheet, which every answer in a game would wait for."""

    @cached_property
    def folder(self) -> Path:
        return self.home / "copies" / self.game.id

    @cached_property
    def file(self) -> Path:
        return self._map_folder / "copy.toml"

    @cached_property
    def calibration(self) -> Path:
        """The first of `calibrations`, and the only one of a map that fits in one photo."""
        return self.nth_calibration(1)

    @property
    def calibrations(self) -> list[Path]:
        """The board files that there are."""
        return self.own_calibrations + [file for part in self.parts.values() for file in part.calibrations]

    @property
    def own_calibrations(self) -> list[Path]:
        return [file for pattern in ("map.board", "map-*.board") for file in sorted(self._map_folder.glob(pattern))]

    @cached_property
    def parts(self) -> dict[str, "Copy"]:
        """By its name, the copy of each sheet that this map is put together from."""
        scenarios = {each.map: each for each in reversed(self.game.scenarios)}
        return {
            sheets_of(part.facts)[0].sheet: replace(
                self, scenario=scenarios.get(part) or replace(self.scenario, map=part, forces=())
            )
            for part in self.scenario.map.parts
        }

    @cached_property
    def files(self) -> set[Path]:
        """All that hold its facts."""
        return {self.file, self._first.file, *(part.file for part in self.parts.values())}

    def nth_calibration(self, number: int) -> Path:
        return self._map_folder / ("map.board" if number == 1 else f"map-{number}.board")

    @cached_property
    def faces(self) -> Path:
        return self.folder / "counters"

    @property
    def drafts(self) -> Path:
        """For what a step of teaching keeps until it is taken up again. No game reads it."""
        return self._map_folder / "drafts"

    @cached_property
    def _map_folder(self) -> Path:
        played_on = self.scenario.map
        return self.folder if played_on is self.game.maps[0] else self.folder / "maps" / played_on.id

    @cached_property
    def _first(self) -> "Copy":
        held = (copy for copy in (self, *self.parts.values()) if copy.scenario is self.game.scenario())
        return next(held, None) or replace(self, scenario=self.game.scenario())

    def identity(self, make: bool = False) -> str:
        """What tells this copy from another of the same game, or from one that takes its place when it is lost."""
        file = self.folder / ".identity"
        with reading(file):
            if make and not file.exists():
                replace_file(file, uuid.uuid4().hex.encode())
            return file.read_text("ascii", "replace") if file.exists() else ""

    def changed_at(self) -> int:
        """Differs after any change to the facts, and is 0 while there are none."""
        with reading(self.file):
            found = [file.stat() for file in self.files if file.exists()]
        return sum(status.st_mtime_ns + status.st_ino for status in found)  # two writes can share a tick of the clock

    def facts(self) -> dict[str, Fact]:
        if self.file == self._first.file:
            return self._read()
        charts = {key: fact for key, fact in self._first._read().items() if holds_on_every_map(key)}
        return (self._composed() if self.parts else self._read()) | charts

    def own_facts(self) -> dict[str, Fact]:
        """Without those that are kept with its parts."""
        return self._read() if self.parts else self.facts()

    def _composed(self) -> dict[str, Fact]:
        """A sheet's own word that it lacks a place counts towards knowing all of that place."""
        parts = {name: {**part.scenario.map.facts, **part._read()} for name, part in self.parts.items()}
        shipped, facts = self.scenario.map.facts, composed(parts, self._read(), self.game.legend)
        return {key: fact for key, fact in facts.items() if shipped.get(key) != fact}

    def setting(self) -> Setting:
        return Setting(self.game, self.scenario, {**self.scenario.facts, **self.facts()})

    def learn(self, learned: Facts, forgotten: Collection[str] = ()) -> None:
        """Add to the files as they are now, keeping whatever the owner has written there, comments too."""
        if not self.parts:
            self._learn(learned, forgotten)
            return
        layout = layout_in({**self._sheets(), **self._read(), **learned})
        for name, share in shared_out({**dict.fromkeys(forgotten), **learned}, layout, self.game.legend).items():
            copy = self.parts.get(name, self)
            lost = [key for key, fact in share.items() if fact is None]
            copy._learn({key: fact for key, fact in share.items() if fact}, lost if copy.file.exists() else ())

    def _learn(self, learned: Facts, forgotten: Collection[str]) -> None:
        for copy, is_shared in ((self._first, True), (self, False)):
            if touched := {key for key in (*learned, *forgotten) if holds_on_every_map(key) == is_shared}:
                kept = {key: fact for key, fact in copy._read().items() if key not in touched}
                copy._write(kept | {key: fact for key, fact in learned.items() if key in touched})

    def _read(self) -> dict[str, Fact]:
        """A sheet's file is long, and is read again only once it has changed."""
        with reading(self.file):
            if not self.file.exists():
                return {}
            content = text_in(self.file)
            if self.parts or (facts := self._last_read.get(content)) is None:
                facts = self.read_facts(Section.parse(content, self.file))
                self._last_read.clear()
                self._last_read[content] = facts
            return dict(facts)

    def read_facts(self, data: Section) -> dict[str, Fact]:
        """What a `copy.toml` for this map says, wherever it comes from."""
        check_format(data)
        data.allow("format", "map", *CHART_KEYS)
        values = read_charts(data, self.game.legend, self.game.tables)
        if "map" in data:
            values |= read_map(data.section("map"), self.game.legend, self._sheets(), partial=True)
        return {key: Fact(value, OWNER) for key, value in values.items()}

    def _sheets(self) -> Facts:
        """Those that its own file starts from."""
        owned = (layout_in(part._read()) for part in self.parts.values())
        return layout_in(self.scenario.map.facts) | {key: fact for each in owned for key, fact in each.items()}

    def write_facts(self, facts: Facts) -> dict[str, Any]:
        tables = {"format": FORMAT, "map": write_map(facts, self.game.legend, partial=True)}
        return tables | write_charts(facts, self.game.tables)

    def _write(self, facts: Facts) -> None:
        import tomlkit

        with reading(self.file):
            old = self.file.read_bytes() if self.file.exists() else b""
            if old and not os.access(self.file, os.W_OK):  # which would not keep a new file from taking its place
                raise BadInput("the file is read-only")
            document = self._last_written.pop(old, None) or tomlkit.parse(old.decode("utf-8-sig"))
            _update(document, self.write_facts(facts))
            replace_file(self.file, content := tomlkit.dumps(document).encode())
            self._last_written.clear()
            self._last_written[content] = document


def _update(old: MutableMapping[str, Any], new: dict[str, Any]) -> None:
    for key in old.keys() - new.keys():
        del old[key]
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(key), MutableMapping):
            _update(old[key], value)
        elif old.get(key) != value:
            old[key] = value
