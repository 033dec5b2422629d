"""Counters that Hexsight has never seen, and rendered photos of them."""

from functools import cache

import cv2
import numpy as np

from assistant.board import grid_of
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from calibration import calibration
from calibration.pictures import encode_picture
from calibration.printkit.pictures import all_faces, map_artwork
from tests.vision.artwork import printed_faces, printed_map
from tests.vision.tables import Shot, photo
from vision.staging import table_picture

OSSEL, BRIDGES = find_scenario("ossel")
SET_UP = {label: face.key for force in BRIDGES.forces for face, label in force.counters if label}
TANK, INFANTRY, CAVALRY = "kestrian-armor-u-12", "marenne-infantry-u-8", "marenne-cavalry-u-12"
MECHANIZED, BACK = "kestrian-mechanized-u-12", "kestrian-armor-6-3-12"


@cache
def home_made():
    keys = [face.key for face in all_faces(OSSEL)]
    return dict(zip(keys, printed_faces(len(keys)).values(), strict=True))


def ossel_picture(counters, seed=0):
    """Of faces by hex, or of pairs of them for a stack. Each counter faces any of four ways."""
    artwork, random = _artwork(), np.random.default_rng(seed)
    placed = [
        (np.rot90(home_made()[face], random.integers(4)).copy(), artwork.centres[label])
        for label, face in (counters.items() if isinstance(counters, dict) else counters)
    ]
    return table_picture(artwork.picture, placed, artwork.counter_size, seed)


def ossel_photo(counters, seed=0):
    return encode_picture(ossel_picture(counters, seed))


def looks(home, game="ossel"):
    return {file.stem for file in (home / "copies" / game / "counters").glob("*.png")}


@cache
def _artwork():
    return map_artwork(OSSEL)


FREE_SET_UP = """
    a yugoslav infantry U-8 set-up force = "2nd-infantry"
    b yugoslav infantry U-8 set-up force = "2nd-infantry"
    c yugoslav infantry U-8 set-up force = "2nd-infantry"
    d yugoslav armor U-12 set-up force = "2nd-infantry"
    e soviet mechanized U-12 set-up force = "guards-rifle"
    f soviet mechanized U-12 set-up force = "guards-rifle"
"""
PARTISAN, ARMOR, GUARDS = "yugoslav-infantry-u-8", "yugoslav-armor-u-12", "soviet-mechanized-u-12"


def free_set_up_photo(home, counters):
    """Ossel has no free set-up."""
    faces = dict(zip((PARTISAN, ARMOR, GUARDS), printed_faces(3).values(), strict=True))
    return photo_on(made_up_map(home, "yugoslavia"), {label: faces[face] for label, face in counters.items()})


def made_up_map(home, name):
    """The copy of a published game is calibrated on it."""
    game, scenario = find_scenario(name)
    board, copy = printed_map(grid_of(scenario.facts), pitch=64), Copy(game, scenario, home)
    copy.folder.mkdir(parents=True, exist_ok=True)
    calibration.save(calibration.from_artwork(board.picture, board.grid, board.centres), copy.calibration)
    return board


def photo_on(board, pictures, seed=1):
    return encode_picture(photo(board, pictures, Shot(size=(3200, 2400)), seed=seed).picture)


def marker(word, colour):
    picture = np.full((120, 120, 3), colour, np.uint8)
    cv2.circle(picture, (60, 42), 24, (20, 20, 20), len(word) % 4 + 2)
    return cv2.putText(picture, word, (8, 100), cv2.FONT_HERSHEY_SIMPLEX, 4.6 / len(word), (20, 20, 20), 2)
