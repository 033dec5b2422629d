"""The map page's work on pictures, which runs in another process."""

from pathlib import Path

from assistant.files.copies import Copy
from calibration.fitting.cells import Cells
from calibration.fitting.proposal import Proposal
from hexsight.host.games.artworks import Pictures, map_pictures
from protocol.drawing import Point, Tile


def look(photo: bytes, near: list[Point]) -> tuple[Cells, dict[Tile, bytes]]:
    from calibration.fitting.spreading import find_cells
    from calibration.for_screens import photo_tiles
    from calibration.pictures import decode_picture

    picture = decode_picture(photo)
    cells = find_cells(picture, near)
    return cells, photo_tiles(picture, cells.pitch)


def keep(copy: Copy, photo: Path, proposal: Proposal, more_to_come: bool) -> Pictures:
    from calibration.adopting import adopt
    from calibration.calibration import from_centres
    from calibration.pictures import read_picture

    adopt(copy, from_centres(read_picture(photo), proposal.grid, proposal.centres), more_to_come)
    return map_pictures(copy.calibrations, copy.setting().board.grid)
