"""The files in a folder of counter faces.

Counters that play alike may carry different small print, so one face can have several looks: `KEY.png`, `KEY+2.png`.
"""

import re
from collections.abc import Container
from itertools import chain, count
from pathlib import Path

from assistant.errors import BadInput, reading
from assistant.files.writing import replace_files
from calibration.picture_files import picture_files


def face_of(look: str) -> str:
    return re.sub(r"(?<=.)\+[0-9]+$", "", look)


def free_look(face: str, taken: Container[str]) -> str:
    return next(look for look in chain([face], (f"{face}+{number}" for number in count(2))) if look not in taken)


def look_files(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in picture_files(folder)} if folder.exists() else {}


def correct_look(folder: Path, look: str, face: str | None) -> None:
    """Give a picture to the face that it really shows, or with None delete it."""
    files = look_files(folder)
    if look not in files:
        raise BadInput(f"{folder} has no picture named {look}")
    if face == face_of(look):
        return
    names = {look: face and free_look(face, files)}
    # The plain name is the one that the app shows, so another look takes it over.
    if heir := next((other for other in files if other != look and face_of(other) == look), None):
        names[heir] = look
    with reading(folder):
        moved = {files[old].with_stem(new): files[old].read_bytes() for old, new in names.items() if new}
        replace_files({**{files[old]: None for old in names}, **moved})
