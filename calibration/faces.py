"""The pictures of a copy's counters."""

from pathlib import Path

from assistant.errors import BadInput
from calibration.picture_files import picture_files
from calibration.pictures import Picture, read_picture

MARKER = "marker"
"""A face whose name begins so is one of the game's markers, and no unit."""


def read_faces(folder: Path) -> dict[str, Picture]:
    """One face for each picture in `folder`, named after its file. Other files and hidden ones are passed over."""
    faces: dict[str, Picture] = {}
    for path in picture_files(folder):
        if path.stem in faces:
            raise BadInput(f"{path}: another picture in the folder is also named {path.stem}")
        faces[path.stem] = read_picture(path)
    return faces
