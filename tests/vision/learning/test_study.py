import numpy as np

from calibration.pictures import decode_picture
from tests.vision.artwork import printed_faces
from vision.learning.cuttings import Cutting
from vision.learning.study import Study, new_looks
from vision.learning.upright import upright

FACES = printed_faces(8)
RED, BLUE, OTHER_RED = FACES["unit-0"], FACES["unit-1"], FACES["unit-5"]
GREY, OTHER_GREY = FACES["unit-2"], FACES["unit-7"]


def study(*pictures):
    """In hexes 0101, 0102 and so on, each turned a quarter further and a little less clear."""
    cuttings = (Cutting(np.rot90(picture, n).copy(), 1 - n / 10, True) for n, picture in enumerate(pictures))
    return Study.of({f"01{row:02}": cutting for row, cutting in enumerate(cuttings, 1)})


def taught(studied, faces, stacks=None):
    return {group: face for group, (face, _) in studied.lessons(faces, stacks or {}).items()}


def test_twins_are_grouped_whichever_way_they_face_and_shown_side_by_side():
    studied = study(RED, BLUE, OTHER_RED, RED)
    assert studied.groups == (("0101", "0104"), ("0102",), ("0103",))
    height, width, _ = decode_picture(studied.picture(studied.groups[0])).shape
    assert width == 2 * height


def test_counters_in_each_others_hexes_teach_neither_face():
    faces = {"0101": "tank", "0102": "gun", "0103": "tank", "0104": "foe"}
    assert taught(study(RED, RED, OTHER_RED, BLUE), faces) == {("0104",): "foe"}


def test_a_stack_teaches_nothing_but_can_contradict():
    studied = study(RED, RED, BLUE)
    assert taught(studied, {"0101": "tank"}, {"0102": ["gun", "tank"], "0103": ["foe", "gun"]}) == {
        ("0101", "0102"): "tank"
    }
    assert taught(studied, {"0101": "tank"}, {"0102": ["gun", "foe"]}) == {}


def test_a_face_gains_a_look_only_from_a_counter_that_differs_and_it_lies_as_its_kin():
    fresh = new_looks([("tank", RED), ("tank", np.rot90(OTHER_RED).copy())], {"tank": RED})
    assert list(fresh) == ["tank+2"]
    assert np.abs(fresh["tank+2"].astype(int) - OTHER_RED).mean() < 1


def test_a_face_in_a_shadow_is_kept_as_it_is_and_mended():
    shaded = (GREY * np.clip(np.linspace(0.4, 2, 128), 0, 1)[:, None]).astype(np.uint8)
    seen, mended = new_looks([("gun", shaded)], {"tank": OTHER_GREY}).values()
    assert np.abs(seen.astype(int) - shaded).mean() < 1
    assert np.abs(mended.astype(int) - GREY)[:, :32].mean() < np.abs(shaded.astype(int) - GREY)[:, :32].mean() / 4


def test_the_factors_end_up_at_the_bottom():
    assert all(np.array_equal(upright(np.rot90(face, n).copy()), face) for n, face in enumerate(FACES.values()))
