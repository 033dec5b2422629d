import numpy as np
import pytest

from assistant.errors import BadInput
from calibration.cutting.finding import find_counters
from calibration.cutting.taking import cut_faces
from tests.calibration.cutting.sheets import errors, ossel_faces, photographed, rows, sheet


def assert_all_cut(laid, within):
    corners = find_counters(laid.picture).corners
    nearest, out = errors(laid, corners)
    assert nearest.tolist() == list(range(len(corners)))  # no more, no fewer, and in reading order
    assert out.max() < within


def test_a_sheet_is_cut_without_its_title_or_its_blanks():
    faces = list(ossel_faces().values())[:12]
    faces[4] = None
    assert_all_cut(sheet(faces, across=6, block=(2, 3)), 0.05)


@pytest.mark.slow
@pytest.mark.parametrize(
    "lay", [sheet, rows, lambda faces: sheet(faces, line=0, bleed=0.08)], ids=["sheet", "rows", "no lines"]
)
def test_a_photo_with_keystone_is_cut(lay):
    assert_all_cut(photographed(lay(list(ossel_faces().values())[:20])), 0.13)


def test_a_picture_with_no_counters_says_so():
    with pytest.raises(BadInput, match="no counters were found"):
        cut_faces(np.full((90, 120, 3), 200, np.uint8))
