"""Owners' copies with real files in them."""

import io
import zipfile

import numpy as np

from assistant.facts import OWNER, Fact
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from assistant.grid import Grid
from calibration.calibration import SCALE, Calibration, save
from calibration.pictures import encode_picture
from calibration.sharing.shared_file import export
from calibration.sheet import Sheet

FACE = "soviet-armor-u-12"


def owner(home, facts=(), name="yugoslavia"):
    copy = Copy(*find_scenario(name), home)
    copy.learn({key: Fact(value, OWNER) for key, value in dict(facts).items()})
    return copy


def values(copy):
    return {key: fact.value for key, fact in copy.facts().items()}


def give_face(copy, name, level):
    copy.faces.mkdir(parents=True, exist_ok=True)
    (copy.faces / name).write_bytes(encode_picture(np.full((32, 32, 3), level, np.uint8), name[-4:]))


def calibrate(copy, offset, low_columns="even"):
    """A corner of the map, as it lay `offset` pixels across a photo."""
    sheet = Sheet(Grid.between("0101", "0404", low_columns))
    shape = sheet.size[1] * SCALE, sheet.size[0] * SCALE
    centres = sheet.named(sheet.centres * SCALE + offset)
    save(Calibration(sheet, np.zeros((*shape, 3), np.uint8), np.ones(shape, bool), centres), copy.calibration)


def exported(copy, with_pictures=True):
    return export(copy.game, copy.home, with_pictures)


def repacked(content, changes):
    """None takes an entry out."""
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name, entry in ({name: old.read(name) for name in old.namelist()} | changes).items():
            if entry is not None:
                new.writestr(name, entry)
    return file.getvalue()


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
