"""The calibrations that a copy holds: one for each sheet, or for each part of a sheet that is too big for one photo."""

from itertools import count
from pathlib import Path

from assistant.errors import reading
from assistant.files.copies import Copy
from assistant.files.own_sheets import check_sheet, record_sheet
from calibration.calibration import Calibration, load, save
from calibration.parts import sheet_with


def calibrations(copy: Copy) -> dict[Path, Calibration]:
    """Each by its file. `parts.calibrated` gives their grids alone, without OpenCV."""
    return {file: load(file) for file in copy.calibrations}


def adopt(copy: Copy, calibration: Calibration, more_to_come: bool = False) -> Path:
    """Keep it, in place of any of much the same hexes, and make the copy's sheet what its calibrations show.

    Raises `BadInput`, and changes nothing, if the game or the owner's entries contradict that.
    """
    sheet, replaced = sheet_with(copy, calibration.grid, more_to_come)
    check_sheet(copy, sheet)
    copy = copy.parts.get(sheet.sheet, copy)
    file = replaced[0] if replaced else next(file for file in map(copy.nth_calibration, count(1)) if not file.exists())
    with reading(file.parent):
        file.parent.mkdir(parents=True, exist_ok=True)
        save(calibration, file)
        for old in replaced[1:]:
            old.unlink()
    record_sheet(copy, sheet)
    return file
