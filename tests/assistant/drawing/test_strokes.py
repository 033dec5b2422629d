import pytest

from assistant.drawing.geometry import between
from assistant.drawing.layout import layout_of
from assistant.drawing.strokes import Stroke
from assistant.grid import Grid

LAYOUT = layout_of(Grid.between("0101", "0808").without(["0505"]))
AT = LAYOUT.centres


def stroke(*points):
    return Stroke(LAYOUT, points)


def corners(one, other):
    return [LAYOUT.point(spot) for spot in LAYOUT.hexside(one, other)]


def test_a_quick_stroke_paints_every_hex_between_its_points():
    assert stroke(AT["0202"], AT["0205"]).hexes() == ["0202", "0203", "0204", "0205"]


def test_a_stroke_does_not_paint_the_hexes_that_it_brushes_but_a_tap_counts_anywhere():
    assert stroke(AT["0202"], AT["0402"]).hexes() == ["0202", "0402"]
    assert stroke(between(AT["0202"], AT["0203"], 0.47)).hexes() == ["0202"]


def test_a_route_ignores_a_step_taken_back():
    wavering = stroke(AT["0202"], AT["0203"], AT["0303"], AT["0203"], AT["0204"])
    assert wavering.route() == [("0202", "0203"), ("0203", "0204")]


def test_a_route_leaves_the_map_only_if_the_stroke_does():
    assert stroke(AT["0302"], AT["0301"]).route() == [("0301", "0302")]
    assert stroke(AT["0302"], (AT["0301"][0], -0.2)).route() == [("0301", "0302"), ("0301", "off")]


def test_a_route_does_not_jump_a_hole():
    assert all("0505" not in link for link in stroke(AT["0503"], AT["0507"]).route())


def test_a_river_follows_the_hexsides_under_the_finger():
    river = stroke(*corners("0202", "0203"), corners("0203", "0303")[1])
    assert river.border() == [("0202", "0203"), ("0203", "0303")]


@pytest.mark.parametrize("other", LAYOUT.grid.neighbours("0303"))
def test_a_tap_near_a_hexside_means_that_hexside(other):
    tap = stroke(between(AT["0303"], AT[other], 0.35))
    assert tap.border() == tap.route() == tap.hexside() == [tuple(sorted(("0303", other)))]


def test_a_touch_far_off_the_map_means_nothing():
    far = stroke((-999999, 3), (-999999, 999999))
    assert far.hexes() == far.route() == far.border() == []
