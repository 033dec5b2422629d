"""`hexsight calibrate` with no taps, on rendered photos of the maps that we print."""

import json

import cv2
import numpy as np
import pytest

from assistant.board import grid_of
from assistant.files.catalog import find_game
from calibration.calibration import load
from calibration.pictures import encode_picture
from calibration.printkit.pictures import map_artwork
from hexsight.cli import main
from tests.vision.artwork import Map
from tests.vision.tables import Shot, photo

GAME = find_game("ossel")


def photographed(scenario, shot, covered=0):
    """With so many of the markers painted out."""
    artwork = map_artwork(GAME, scenario)
    picture = artwork.picture.copy()
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50))
    for outline in detector.detectMarkers(picture)[0][:covered] if covered else ():
        cv2.fillConvexPoly(picture, outline.astype(np.int32), (255, 255, 255))
    return photo(Map(grid_of(scenario.map.facts), picture, artwork.centres, 128), {}, shot)


def calibrate(tmp_path, taken, *options):
    (tmp_path / "map.jpg").write_bytes(encode_picture(taken.picture))
    return main(["calibrate", str(tmp_path / "map.jpg"), "--out", str(tmp_path / "board"), "--json", *options])


@pytest.mark.parametrize(
    ("scenario", "shot", "covered"),
    [
        (0, Shot(tilt=25, turn=170), 0),
        pytest.param(0, Shot(), 3, marks=pytest.mark.slow),
        pytest.param(1, Shot((3000, 2250), tilt=20, turn=90), 0, marks=pytest.mark.slow),
    ],
)
def test_our_own_map_needs_no_taps(tmp_path, capsys, scenario, shot, covered):
    taken = photographed(GAME.scenarios[scenario], shot, covered)
    assert calibrate(tmp_path, taken) == 0
    centres = json.loads(capsys.readouterr().out)["centres"]
    assert centres.keys() == taken.centres.keys()
    assert max(np.hypot(*np.subtract(centres[label], at)) for label, at in taken.centres.items()) < 0.04 * taken.pitch
    assert len(load(tmp_path / "board").markers) == 4 - covered


def test_without_markers_or_with_half_the_options_it_says_what_to_give(tmp_path, capsys):
    taken = photographed(GAME.scenarios[0], Shot((800, 600)), covered=4)
    assert calibrate(tmp_path, taken) == 2
    assert "corner marker" in capsys.readouterr().err
    assert calibrate(tmp_path, taken, "--first", "0101") == 2
    assert "--last" in capsys.readouterr().err
