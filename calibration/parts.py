"""How a new calibration stands to those that a copy already holds. It needs no OpenCV, so the host can ask."""

from pathlib import Path

from assistant.errors import BadInput
from assistant.files.copies import Copy
from assistant.files.own_sheets import whole_sheet
from assistant.grid import Grid
from calibration.board_file import grid_in


def calibrated(copy: Copy) -> dict[Path, Grid | None]:
    """None for a file that cannot be read."""
    return {file: _readable_grid(file) for file in copy.calibrations}


def sheet_with(copy: Copy, part: Grid, more_to_come: bool) -> tuple[Grid, list[Path]]:
    """The whole sheet once this part is adopted, and the files that it replaces."""
    held = calibrated(copy)
    kept = {file: old for file, old in held.items() if old and not _much_the_same(old, part)}
    others = [old for old in kept.values() if old.sheet == part.sheet]
    return whole_sheet(copy, [part, *others], more_to_come), [file for file in held if file not in kept]


def _readable_grid(file: Path) -> Grid | None:
    try:
        return grid_in(file)
    except BadInput:
        return None


def _much_the_same(one: Grid, other: Grid) -> bool:
    return 2 * len(one.cubes.keys() & other.cubes.keys()) > min(len(one.cubes), len(other.cubes))
