"""Open whatever `--camera` names."""

from pathlib import Path

from assistant.errors import BadInput, reading
from vision.live.capture import VideoFile, webcam
from vision.live.folder import PhotoFolder
from vision.live.frames import Frame, Source
from vision.live.mjpeg import stream

__all__ = ["Frame", "Source", "open_source"]

DEVICES = ("/dev/video", "/dev/v4l/")  # a webcam's path exists only while it is plugged in
INDEX_DIGITS = 2  # a longer number is the name of a file or folder
CHOICES = "give a webcam's number, a video file, a phone's http:// address, or a folder of photos"


def open_source(spec: str) -> Source:
    """Raises `BadInput` only for what can never work. A camera that is away for now is a status, and is retried."""
    if not spec.strip():
        raise BadInput(f"no camera was named: {CHOICES}")
    if spec.isascii() and spec.isdigit() and len(spec) <= INDEX_DIGITS:
        return webcam(int(spec))
    if spec.startswith(DEVICES):
        return webcam(spec)
    with reading(spec):
        if "://" in spec:
            return stream(spec)
        path = Path(spec).expanduser()
        if path.is_dir():
            return PhotoFolder(path)
        if path.is_file():
            return VideoFile(path)
        raise BadInput(f"no such file or folder: {CHOICES}")
