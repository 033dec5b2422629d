import numpy as np
import pytest

from calibration.cutting.alike import first_alike
from calibration.cutting.pairing import Layout, across_a_fold, between_pictures
from calibration.cutting.views import cut_out
from tests.calibration.cutting.sheets import ossel_faces, photographed, rows


def layout(places):
    return Layout(np.array(places, float), np.zeros((len(places), 3)))


def grid(across, down, left=0, top=0):
    return [(left + x, top + y) for y in range(down) for x in range(across)]


def test_faces_that_differ_in_one_digit_are_not_alike():
    keys = [f"kestrian-armor-{factors}" for factors in ("4-2-12", "5-2-12", "3-2-12", "u-12")] + ["marenne-armor-u-12"]
    laid = photographed(rows([ossel_faces()[key] for key in keys * 2], across=5))
    slips = np.random.default_rng(0).uniform(-2, 2, (10, 1, 2))
    assert first_alike([cut_out(laid.picture, corners, 96) for corners in laid.corners + slips]) == [0, 1, 2, 3, 4] * 2


def test_each_strip_folds_by_itself():
    pairs = across_a_fold(layout(grid(4, 2) + grid(2, 2, top=3)))
    assert pairs == {4: 0, 5: 1, 6: 2, 7: 3, 10: 8, 11: 9}


def test_two_blocks_side_by_side_fold_onto_each_other():
    assert across_a_fold(layout([*grid(3, 1), (0, 1), *grid(3, 1, left=4), (6, 1)])) == {6: 0, 5: 1, 4: 2, 7: 3}


@pytest.mark.parametrize("mirrored", [True, False])
def test_backs_find_their_fronts_though_some_are_blank(mirrored):
    fronts = np.array(grid(5, 4)[:-2]) * 1.4
    shown = [index for index in range(len(fronts)) if index not in (0, 7)]
    slips = np.random.default_rng(0).uniform(-0.15, 0.15, (len(shown), 2))
    backs = fronts[shown] * (-1.02 if mirrored else 1.02, 1.02) + (9, 3) + slips
    assert between_pictures(layout(fronts), layout(backs), mirrored) == dict(enumerate(shown))


def test_counters_that_lie_otherwise_are_not_paired():
    assert between_pictures(layout(grid(8, 1)), layout(grid(2, 4)), mirrored=False) == {}
