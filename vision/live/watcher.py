"""Turn a stream of frames into one scan for each time that the table changes."""

import math

from assistant.errors import BadInput
from calibration.pyramid import Pyramid
from calibration.quality import TOO_DARK
from vision.live.board import Board
from vision.live.frames import Frame
from vision.live.motion import RESTLESS, Glance, Motion
from vision.live.rereading import Rereader
from vision.scanner import Scanner
from vision.sightings import Scan

STILL = 0.35  # seconds without motion before a frame is read: longer than a hand takes to turn round
PATIENCE = RESTLESS  # seconds after which whatever lies or fidgets on the map is taken to be staying
LONGEST_WAIT = 10.0  # seconds, for a hand that keeps shifting and never leaves
GLANCE_BACK = 0.5  # seconds between closer looks at the counters: a slow stream can miss the hand that turns one over

STARTING = "waiting for a still picture"
WATCHING = "watching the map"
MOVING = "something is moving over the map"
HAND = "a hand is over the map"


class Watcher:
    """Decides when a frame is worth reading, and whether what was read is news."""

    def __init__(self, scanner: Scanner) -> None:
        self.status = STARTING
        self.sees_map = False
        self.scanner = scanner
        self._motion: Motion | None = None
        self._rereader = Rereader(scanner)
        self._board: Board | None = None
        self._held_back: Board | None = None
        """A reading with a hand in it, which is reported only if the hand stays."""
        self._held_since = math.inf
        self._read_at = self._checked_at = -math.inf
        self._refused = False

    def see(self, frame: Frame) -> Scan | None:
        """The whole board, if this frame is the first to show that it has changed. Its points are this frame's."""
        try:
            return self._photo(frame) if frame.photo else self._video(frame)
        except BadInput as error:
            self.status, self.sees_map = str(error), False
            return None

    def _photo(self, frame: Frame) -> Scan:
        scan = self.scanner.scan(frame.picture)
        self.status, self.sees_map = WATCHING, True
        return scan

    def _video(self, frame: Frame) -> Scan | None:
        motion = self._follow(frame)
        if self._read_at > motion.moved_at:
            return self._during_lull(motion)
        if motion.still_for >= STILL or motion.now - max(motion.spread_at, self._read_at) >= PATIENCE:
            return self._read(motion)
        if self._read_at < motion.spread_at:
            self.status = MOVING if self._board else STARTING
        return None

    def _follow(self, frame: Frame) -> Motion:
        glance = Glance.at(Pyramid(frame.picture), frame.seconds)
        if glance.is_dark:
            self._motion = None
            raise BadInput(TOO_DARK)
        if self._motion and self._motion.continues_with(glance):
            self._motion.notice(glance)
        else:
            self._motion = Motion(glance)
            self._read_at, self._checked_at, self._held_since = -math.inf, -math.inf, math.inf
        return self._motion

    def _during_lull(self, motion: Motion) -> Scan | None:
        """Nothing has moved since the last reading."""
        if self._refused:  # light can return too evenly to count as motion
            return self._read(motion) if motion.now - self._read_at >= PATIENCE else None
        if self._held_back:
            stays = motion.still_for >= PATIENCE or motion.now - self._held_since >= LONGEST_WAIT
            return self._report(self._held_back) if stays else None
        if self._board and motion.now - self._checked_at >= GLANCE_BACK:
            self._checked_at = motion.now
            if not self._board.has_same_counters(motion.newest, motion.earlier):
                motion.moved_at = motion.now
        return None

    def _read(self, motion: Motion) -> Scan | None:
        self._read_at = self._checked_at = motion.now
        known, still = self._board, motion.still_for >= STILL
        try:
            board = self._rereader.read(known, motion, still)
        except BadInput:
            self._refused = True
            motion.watch_everything()  # the map may come back anywhere
            raise
        self._refused, self.sees_map = False, True
        motion.watch_only(board.warp.project(board.sheet.centres))
        if still and known and (board.unseen & ~known.unseen).any():
            self._held_back, self._held_since, self.status = board, min(self._held_since, motion.now), HAND
            return None
        return self._report(board)

    def _report(self, board: Board) -> Scan | None:
        known, self._board, self._held_back, self._held_since = self._board, board, None, math.inf
        hidden = int(board.unseen.sum())
        self.status = f"{WATCHING}; hexes that cannot be seen: {hidden}" if hidden else WATCHING
        return None if known and board.reads_as(known) else board.scan()
