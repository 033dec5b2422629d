"""The pictures of a copy's counters."""

from pathlib import Path
from typing import TYPE_CHECKING

from assistant.errors import BadInput
from calibration.picture_files import picture_files

if TYPE_CHECKING:
    from calibration.pictures import Picture

MARKER = "marker"
"""A face whose name begins so is one of the game's markers, and no unit."""


def read_faces(folder: Path) -> "dict[str, Picture]":
    """One face for each picture in `folder`, named after its file. Other files and hidden ones are passed over."""
    from calibration.pictures import read_picture  # the host names markers, and must do without OpenCV

    faces: dict[str, Picture] = {}
    for path in picture_files(folder):
        if path.stem in faces:
            raise BadInput(f"{path}: another picture in the folder is also named {path.stem}")
        faces[path.stem] = read_picture(path)
    return faces
