"""The zip in which a calibration is kept, as far as it can be read without OpenCV."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from assistant.errors import BadInput, reading
from assistant.files.archives import Archive, Damaged, open_archive
from assistant.files.bounds import check_size
from assistant.grid import MIRRORED, Grid

FORMAT = 2
FACTS = "board.json"
_DAMAGE = (Damaged, RuntimeError, KeyError, TypeError, ValueError, AttributeError)


@contextmanager
def opened(path: Path, content: bytes | None = None) -> Iterator[tuple[Archive, dict[str, Any]]]:
    """The archive and its facts. Whatever goes wrong in reading them is put down to the file.

    Given its `content`, the path only names it.
    """
    with reading(path):
        if not (path.stat().st_size if content is None else content):
            raise BadInput("the file is empty")
        try:
            with open_archive(content or path) as archive:
                check_size(archive.sizes.get(FACTS, 0))
                facts = json.loads(archive.read(FACTS))
                if facts["format"] > FORMAT:
                    remedy = "upgrade, or calibrate the map again"
                    raise BadInput(f"written by a newer Hexsight, in format {facts['format']}: {remedy}")
                yield archive, facts
        except _DAMAGE:
            raise BadInput("not a calibration, or a damaged one: calibrate the map again") from None


def grid_in(path: Path) -> Grid:
    with opened(path) as (_, facts):
        return read_grid(facts)


def read_grid(facts: dict[str, Any]) -> Grid:
    traits = [MIRRORED] * facts["mirrored"] if facts["format"] == 1 else facts["numbering"]
    return Grid.between(facts["first"], facts["last"], facts["low_columns"], traits).without(facts.get("missing", ()))


def grid_facts(grid: Grid) -> dict[str, Any]:
    ends = {"first": grid.first, "last": grid.last, "low_columns": grid.low_columns}
    return ends | {"numbering": grid.traits, "missing": sorted(grid.missing)}
