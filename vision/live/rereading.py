"""Bring a `Board` up to date with the newest frame, reading no more of it than has changed."""

import numpy as np

from assistant.errors import BadInput
from calibration.arrays import Mask
from calibration.quality import poor_quality
from vision.live.board import Board
from vision.live.motion import Motion
from vision.live.spots import read_spots
from vision.scanner import Scanner, Survey


class Rereader:
    """Raises `BadInput` as the scanner does. If a frame is not `still`, the hexes where things move are unseen."""

    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._survey: Survey | None = None
        self._usual_flaw: str | None = None
        """A cheap lens is always soft, which is no reason to stop reading."""

    def read(self, known: Board | None, motion: Motion, still: bool) -> Board:
        if known is None or self._survey is None:
            return self._first(motion, still)
        change = known.compare(motion.newest, motion.earlier, known.warp)
        if not change.hexes.any():
            return known
        if still and (scan := read_spots(self._scanner, self._survey, known, change)):
            return known.updated(change, scan, np.zeros_like(known.unseen))
        return self._whole(known, motion, still)

    def _first(self, motion: Motion, still: bool) -> Board:
        pyramid = motion.newest
        whole = self._survey = self._scanner.survey(pyramid.picture)
        self._usual_flaw = poor_quality(pyramid.picture)
        return Board.first(self._scanner.sheet, pyramid, whole.warp, whole.scan, self._restless(whole, motion, still))

    def _whole(self, known: Board, motion: Motion, still: bool) -> Board:
        pyramid = motion.newest
        # A lens that has lost its focus may still show enough to find the map, but not to read it.
        if (flaw := poor_quality(pyramid.picture)) and flaw != self._usual_flaw:
            raise BadInput(flaw)
        whole = self._survey = self._scanner.survey(pyramid.picture)
        return known.updated(
            known.compare(motion.newest, motion.earlier, whole.warp), whole.scan, self._restless(whole, motion, still)
        )

    def _restless(self, whole: Survey, motion: Motion, still: bool) -> Mask:
        return motion.restless(whole.warp.project(self._scanner.sheet.centres)) & (not still)
