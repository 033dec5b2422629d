"""How a new calibration stands to those that a copy already holds. It needs no OpenCV, so the host can ask."""

from pathlib import Path

from assistant.board import loose_sheets, overlaps_of, seams_of, sheets_of
from assistant.errors import BadInput, reading
from assistant.files.copies import Copy
from assistant.files.extents import listed
from assistant.files.own_sheets import forget_sheet, whole_sheet
from assistant.files.writing import all_or_nothing
from assistant.grid import Grid
from assistant.hexes import Hex
from calibration.board_file import grid_in


def calibrated(copy: Copy) -> dict[Path, Grid | None]:
    """None for a file that cannot be read."""
    return {file: _readable_grid(file) for file in copy.calibrations}


def sheet_with(copy: Copy, part: Grid, more_to_come: bool) -> tuple[Grid, list[Path]]:
    """The whole sheet once this part is adopted, and the files that it replaces."""
    held = calibrated(copy)
    kept = {file: old for file, old in held.items() if old and not much_the_same(old, part)}
    others = [old for old in kept.values() if old.sheet == part.sheet]
    return whole_sheet(copy, [part, *others], more_to_come), [file for file in held if file not in kept]


def forget(copy: Copy, sheet: Grid) -> None:
    """The sheet, and its calibrations."""
    files = [file for file, part in calibrated(copy).items() if part and part.sheet == sheet.sheet]
    with reading(copy.folder), all_or_nothing(*copy.files, *files):
        forget_sheet(copy, sheet)
        for file in files:
            file.unlink()


def unphotographed(copy: Copy) -> dict[Grid, set[Hex]]:
    """For each of the board's sheets, the hexes that no calibration has."""
    shown = {label for part in calibrated(copy).values() if part for label in part.cubes}
    return {sheet: sheet.cubes.keys() - shown for sheet in sheets_of(copy.setting().facts)}


def sheet_lines(copy: Copy) -> list[str]:
    """How each sheet stands, and what joins them."""
    facts, lines = copy.setting().facts, []
    for sheet, lacking in unphotographed(copy).items():
        photos = "no photo" if lacking == sheet.cubes.keys() else f"no photo of {listed(lacking)}"
        apart = "; not yet joined" * (sheet in loose_sheets(facts))
        lines.append(f"{sheet.description}: {photos if lacking else 'photographed'}{apart}")
    lines += [f"{one} touches {other}" for one, other in seams_of(facts)]
    return lines + [f"{one} lies on {other}" for one, other in overlaps_of(facts)]


def _readable_grid(file: Path) -> Grid | None:
    try:
        return grid_in(file)
    except BadInput:
        return None


def much_the_same(one: Grid, other: Grid) -> bool:
    return 2 * len(one.cubes.keys() & other.cubes.keys()) > min(len(one.cubes), len(other.cubes))
