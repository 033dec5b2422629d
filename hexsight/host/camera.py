"""Vision runs in a process of its own, so that it never blocks a tap and a crash there costs only one photo."""

import asyncio
import multiprocessing
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.board import grid_of
from assistant.errors import BadInput
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from assistant.proposals import Expected
from hexsight.host.photo import Reading
from hexsight.libraries import system_libraries

if TYPE_CHECKING:
    from vision.scanner import Scanner


class Camera:
    def __init__(self) -> None:
        self._worker: ProcessPoolExecutor | None = None

    async def read(self, copy: Copy, units: Sequence[Expected], picture: bytes) -> Reading:
        worker = self._worker = self._worker or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
        scenario = f"{copy.game.id}/{copy.scenario.id}"
        try:
            return await asyncio.wrap_future(worker.submit(_read, scenario, copy.home, units, picture))
        except BrokenProcessPool as error:
            self._worker = None
            raise BadInput("reading that photo crashed; the game is unharmed, so try another") from error

    def close(self) -> None:
        if self._worker:
            self._worker.shutdown(cancel_futures=True)


def _read(scenario: str, home: Path, units: Sequence[Expected], data: bytes) -> Reading:
    with system_libraries():
        from calibration.pictures import decode_picture
        from vision.annotate import annotated
        from vision.tracking import track

    copy = Copy(*find_scenario(scenario), home)
    picture = decode_picture(data)
    changed_at = tuple(path.stat().st_mtime_ns if path.exists() else 0 for path in (copy.calibration, copy.faces))
    scan = _scanner(copy, changed_at).scan(picture)
    moves, doubts = track(units, scan)
    arrows = [(move.start, move.end) for move in moves if move.start in scan.centres]
    return Reading(tuple(moves), tuple(doubts), annotated(picture, scan, arrows), len(scan.counters))


@lru_cache(maxsize=2)
def _scanner(copy: Copy, changed_at: tuple[int, ...]) -> "Scanner":
    """What the owner has taught comes first. A game that we print needs no teaching."""
    from calibration import calibration
    from calibration.faces import read_faces
    from calibration.printkit.pictures import all_faces, face_pictures, map_artwork
    from vision.scanner import Scanner

    game, scenario = copy.game, copy.scenario
    if copy.calibration.exists():
        board = calibration.load(copy.calibration)
    elif game.print_and_play:
        artwork = map_artwork(game, scenario)
        board = calibration.from_artwork(artwork.picture, grid_of(scenario.map.facts), artwork.centres)
    else:
        raise BadInput(
            f"the camera does not know your {game.title} map yet: run hexsight calibrate --out {copy.calibration}"
        )
    faces = face_pictures(game, all_faces(game, scenario)) if game.print_and_play else {}
    return Scanner(board, faces | (read_faces(copy.faces) if copy.faces.exists() else {}))
