"""Turn a stream of frames into one scan for each time that the table changes."""

import numpy as np

from assistant.errors import BadInput
from calibration.arrays import Mask
from calibration.pyramid import Pyramid
from calibration.quality import TOO_DARK, poor_quality
from vision.live.board import Board
from vision.live.frames import Frame
from vision.live.motion import Glance, Motion
from vision.live.rereading import read_whole
from vision.scanner import Scanner
from vision.sightings import Scan

STILL = 0.35  # seconds without motion before a frame is read: longer than a hand takes to turn round
PATIENCE = 3.0  # seconds after which whatever lies or fidgets on the map is taken to be staying

STARTING = "waiting for a still picture"
WATCHING = "watching the map"
MOVING = "something is moving over the map"
HAND = "a hand is over the map"


class Watcher:
    def __init__(self, scanner: Scanner) -> None:
        self.status = STARTING
        self._scanner = scanner
        self._motion: Motion | None = None
        self._earlier: Pyramid | None = None
        self._shape: tuple[int, ...] = ()
        self._read_at = -np.inf
        self._board: Board | None = None
        self._held_back: Board | None = None
        """A reading with a hand in it, which is reported only if the hand stays."""
        self._usual_flaw: str | None = None

    def see(self, frame: Frame) -> Scan | None:
        """The whole board, if this frame is the first to show that it has changed."""
        pyramid = Pyramid(frame.picture)
        try:
            return self._photo(frame) if frame.photo else self._video(pyramid, frame.seconds)
        except BadInput as error:
            self.status = str(error)
            return None
        finally:
            self._earlier = pyramid

    def _photo(self, frame: Frame) -> Scan:
        scan = self._scanner.scan(frame.picture)
        self.status = WATCHING
        return scan

    def _video(self, pyramid: Pyramid, seconds: float) -> Scan | None:
        motion = self._follow(pyramid, seconds)
        if motion.moved_at == seconds:
            self._held_back = None
        if self._read_at > motion.moved_at:
            return self._report(self._held_back) if self._held_back and seconds - motion.moved_at >= PATIENCE else None
        if seconds - motion.moved_at >= STILL:
            return self._read(pyramid, seconds, motion, patient=True)
        if seconds - max(motion.spread_at, self._read_at) >= PATIENCE:
            return self._read(pyramid, seconds, motion, patient=False)
        if self._read_at < motion.spread_at:
            self.status = MOVING if self._board else STARTING
        return None

    def _follow(self, pyramid: Pyramid, seconds: float) -> Motion:
        glance = Glance.at(pyramid)
        if glance.is_dark:
            self._motion = None
            raise BadInput(TOO_DARK)
        if self._motion is None or pyramid.picture.shape != self._shape or seconds < self._motion.moved_at:
            self._motion, self._shape, self._read_at = Motion(pyramid, seconds), pyramid.picture.shape, -np.inf
        else:
            self._motion.notice(glance, seconds)
        return self._motion

    def _read(self, pyramid: Pyramid, seconds: float, motion: Motion, patient: bool) -> Scan | None:
        self._read_at = seconds
        known = self._board
        try:
            board = self._reread(known, pyramid, motion, seconds) if known else self._first(pyramid)
        except BadInput:
            motion.watch_everything()  # the map may come back anywhere
            raise
        motion.watch_only(board.warp.project(board.sheet.centres))
        if patient and known and (board.unseen & ~known.unseen).any():
            self._held_back, self.status = board, HAND
            return None
        return self._report(board)

    def _first(self, pyramid: Pyramid) -> Board:
        board = Board.first(self._scanner._sheet, pyramid, *read_whole(self._scanner, pyramid))
        self._usual_flaw = poor_quality(pyramid.picture)
        return board

    def _reread(self, known: Board, pyramid: Pyramid, motion: Motion, seconds: float) -> Board:
        change = known.compare(pyramid, self._earlier or pyramid, known.warp)
        if not change.hexes.any():
            return known
        # A lens that has lost its focus may still show enough to find the map, but not to read it.
        if (flaw := poor_quality(pyramid.picture)) and flaw != self._usual_flaw:
            raise BadInput(flaw)
        warp, scan = read_whole(self._scanner, pyramid)
        restless: Mask = motion.moved_since(seconds - STILL, warp.project(known.sheet.centres))
        return known.updated(known.compare(pyramid, self._earlier or pyramid, warp), scan, restless)

    def _report(self, board: Board) -> Scan | None:
        known, self._board, self._held_back = self._board, board, None
        hidden = int(board.unseen.sum())
        self.status = f"{WATCHING}; hexes that cannot be seen: {hidden}" if hidden else WATCHING
        return None if known and board.reads_as(known) else board.scan()
