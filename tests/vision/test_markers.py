"""Loose markers laid round a map that has none of its own."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from assistant.grid import Grid
from calibration.calibration import calibrate, load, save
from calibration.pyramid import Pyramid
from tests.vision.artwork import printed_faces, printed_map
from tests.vision.tables import Shot, faces_read, photo, position
from vision.scanner import Scanner
from vision.signposts import Signposts

GRID = Grid.between("0101", "1410")
FACES = printed_faces(10)
BORDER, MARKER = 240, 100  # pixels of the artwork, whose hexes are 80
IDS = (46, 47, 48, 49)


def on_a_table(ids=IDS, slid=(0, 0), knocked=(0, 0), seed=0):
    """The map, `slid` from its place between the markers, and the first marker `knocked` from its own."""
    board = printed_map(GRID, seed)
    height, width = board.picture.shape[:2]
    table = np.full((height + 2 * BORDER, width + 2 * BORDER, 3), 235, np.uint8)
    left, top = np.add(slid, BORDER)
    table[top : top + height, left : left + width] = board.picture
    near, right, bottom = 40, table.shape[1] - MARKER - 40, table.shape[0] - MARKER - 40
    places = dict(zip(IDS, [np.add(knocked, near), (right, near), (right, bottom), (near, bottom)], strict=True))
    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
    for number in ids:
        x, y = places[number]
        table[y : y + MARKER, x : x + MARKER] = cv2.aruco.generateImageMarker(dictionary, number, MARKER)[..., None]
    return replace(board, picture=table, centres={key: (x + left, y + top) for key, (x, y) in board.centres.items()})


@cache
def calibrated():
    empty = photo(on_a_table(), {}, Shot())
    return calibrate(empty.picture, GRID, empty.taps("0202", "1302", "1309", "0209"))


@cache
def scanner():
    return Scanner(calibrated(), FACES)


def test_markers_are_kept_with_the_calibration(tmp_path):
    save(calibrated(), tmp_path / "board")
    markers = load(tmp_path / "board").markers
    assert sorted(markers) == list(IDS)
    assert markers[47] == pytest.approx(calibrated().markers[47])


@pytest.mark.parametrize(
    ("table", "by_markers"),
    [
        pytest.param({}, True, id="all four"),
        pytest.param({"ids": IDS[1:]}, True, id="one covered", marks=pytest.mark.slow),
        pytest.param({"ids": ()}, False, id="none", marks=pytest.mark.slow),
        pytest.param({"knocked": (90, 20)}, False, id="one knocked aside"),
        pytest.param({"slid": (0, 80)}, False, id="the map slid by exactly one hex"),
    ],
)
def test_the_map_is_read_whatever_happens_to_its_markers(table, by_markers):
    board = on_a_table(**table)
    truth = position(board, FACES, 20, seed=1)
    picture = photo(board, {label: FACES[face] for label, face in truth.items()}, Shot(tilt=20, turn=175)).picture
    assert (Signposts(calibrated()).homography(Pyramid(picture)) is not None) == by_markers
    assert faces_read(scanner().scan(picture)) == truth


def test_markers_do_not_vouch_for_another_map_that_lies_between_them():
    assert Signposts(calibrated()).homography(Pyramid(photo(on_a_table(seed=1), {}, Shot()).picture)) is None
