import numpy as np
import pytest

from assistant.grid import Grid
from calibration.sheet import Sheet
from calibration.warp import Warp
from vision.parallax import THICKNESS, Viewpoint
from vision.placing import place_counters
from vision.staging import Camera

SHEET = Sheet(Grid.between("0101", "0505"))
MIDDLE = SHEET.centres_of(["0303"])[0]


def placed(offsets, lean=(0, 0)):
    places = place_counters(MIDDLE + offsets, np.tile(lean, (len(offsets), 1)), SHEET.centres)
    return {SHEET.labels[place.hex]: place.sure for place in places}


def test_a_tall_stack_stands_in_its_own_hex_though_its_top_is_seen_over_the_next():
    assert placed([(0, -0.55)], lean=(0, -0.16)) == {"0303": True}


def test_a_counter_on_a_hexside_is_a_doubt():
    assert placed([(0, 0.48)]) == {"0303": False}


def test_two_counters_side_by_side_in_one_hex_raise_a_doubt():
    assert not all(placed([(0, -0.3), (0, 0.3)]).values())


def test_a_counter_beside_the_map_is_left_out():
    assert placed([(-3, 0)]) == {}


@pytest.mark.parametrize("tilt", [0, 15, 30])
def test_the_lean_of_a_counter_is_found_from_the_homography_alone(tilt):
    camera = Camera.over(np.zeros((20, 30, 3), np.uint8), tilt, turn=20)
    warp, corner = Warp.flat(camera.plane(), (30, 20)), np.array([[28.0, 2.0]])
    top = warp.locate(Warp.flat(camera.plane(THICKNESS), (30, 20)).project(corner))
    assert Viewpoint.of(warp, camera.size[::-1]).lean(corner, 1) == pytest.approx(top - corner, abs=0.005)
