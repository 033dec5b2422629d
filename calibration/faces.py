"""The pictures of a copy's counters."""

from pathlib import Path

from assistant.errors import BadInput, reading
from calibration.pictures import Picture, read_picture

SUFFIXES = frozenset({".bmp", ".gif", ".heic", ".heif", ".jpeg", ".jpg", ".png", ".webp"})

MARKER = "marker"
"""A face whose name begins so is one of the game's markers, and no unit."""


def read_faces(folder: Path) -> dict[str, Picture]:
    """One face for each picture in `folder`, named after its file. Other files and hidden ones are passed over."""
    with reading(folder):
        paths = sorted(path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES and path.name[0] != ".")
    faces: dict[str, Picture] = {}
    for path in paths:
        if path.stem in faces:
            raise BadInput(f"{path}: another picture in the folder is also named {path.stem}")
        faces[path.stem] = read_picture(path)
    return faces
