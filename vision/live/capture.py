"""Webcams and video files, which OpenCV reads."""

import os
import sys
import time
from pathlib import Path

import cv2

from assistant.errors import BadInput
from calibration.pictures import Picture, as_picture
from vision.live.feed import Feed, Lost, Shots
from vision.live.frames import Frame

WANTED = (1920, 1080)  # unasked, a webcam gives 640 x 480, in which no counter can be read
USUAL_RATE = 30.0  # frames a second, for a file that does not say
FFMPEG_QUIET = "-8"
ENDED = "the video has ended"
BACKEND = {"win32": cv2.CAP_MSMF, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
"""The system's own. Each backend numbers the webcams in its own way."""
AWAY = "is unplugged, another program has it, or the system's privacy settings forbid it"


def webcams() -> dict[int, str]:
    """Their names, by number. No picture is taken, so no light comes on."""
    from cv2_enumerate_cameras import enumerate_cameras

    return dict(sorted((found.index, found.name) for found in enumerate_cameras(BACKEND)))


def webcam(device: int | str) -> Feed:
    return Feed(f"camera {device}", lambda: _shots(device))


class VideoFile:
    """Every frame in order, as fast as they are taken."""

    def __init__(self, path: Path) -> None:
        path.open("rb").close()  # OpenCV would not say why it cannot
        self._capture = _opened(str(path.resolve()), cv2.CAP_FFMPEG)
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._interval = 1 / (rate if rate > 0 else USUAL_RATE)
        self._seconds = -self._interval
        self._first = self._decoded()
        if self._first is None:
            raise BadInput("not a video, or a damaged one")
        self.status = f"playing {path.name}"

    def next(self, timeout: float) -> Frame | None:
        frame, self._first = self._first or self._decoded(), None
        if frame is None:
            self.status = ENDED
            time.sleep(max(timeout, 0))  # as a silent camera would, so that the caller's loop does not spin
        return frame

    def close(self) -> None:
        self._capture.release()

    def _decoded(self) -> Frame | None:
        picture = _read(self._capture)
        if picture is None:
            return None
        # Phones record at a varying rate, so the stamp comes first. Some containers have none.
        stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        self._seconds = stamp if stamp > self._seconds else self._seconds + self._interval
        return Frame(picture, self._seconds)


def _shots(device: int | str) -> Shots:
    capture = _opened(device, BACKEND)
    try:
        # Uncompressed, USB 2 carries only five such frames a second.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED[1])
        while (picture := _read(capture)) is not None:
            yield picture
    except cv2.error:
        pass  # some drivers raise where others return no frame
    finally:
        capture.release()
    raise Lost(AWAY)


def _opened(what: int | str, backend: int) -> cv2.VideoCapture:
    """OpenCV and FFmpeg would each complain on standard error, at every retry."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", FFMPEG_QUIET)
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    return cv2.VideoCapture(what, backend)


def _read(capture: cv2.VideoCapture) -> Picture | None:
    found, picture = capture.read()
    return as_picture(picture) if found else None
