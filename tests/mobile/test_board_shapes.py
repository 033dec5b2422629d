import math

import pytest

from mobile.board import triangles
from mobile.board.highlights import Highlights
from mobile.board.stacks import SPREAD, places, stacks
from mobile.board.ticks import thinned, ticks_of
from mobile.board.viewport import Viewport
from mobile.widgets.spacing import spread
from protocol.drawing import BoardDrawing, Drawing, Line, Polygon, Text
from protocol.prompts import Field, Mark, Option, Prompt
from protocol.views import Counter, View
from tests.mobile.crowds import STACK, view_of

CORNERS = tuple((math.cos(n * math.pi / 3) / 3**0.5, math.sin(n * math.pi / 3) / 3**0.5) for n in range(6))
BOARD = BoardDrawing(Drawing(3, 3, ()), {"0101": (1, 1), "0102": (1, 2)}, CORNERS)


def area(patches):
    total = 0
    for corners, indices in patches:
        for first in range(0, len(indices), 3):
            (ax, ay), (bx, by), (cx, cy) = (corners[index] for index in indices[first : first + 3])
            total += abs((bx - ax) * (cy - ay) - (cx - ax) * (by - ay)) / 2
    return total


def test_an_outline_covers_its_band_once():
    assert area(triangles.outline([(0, 0), (2, 0), (2, 2), (0, 2)], 0.2)) == pytest.approx(2.2**2 - 1.8**2)


def test_a_line_has_round_ends_even_with_no_length():
    assert area(triangles.stroke([(0, 0), (1, 0), (1, 0), (3, 0)], 1)) == pytest.approx(3 + math.pi / 4, rel=0.01)
    assert area(triangles.stroke([(1, 1), (1, 1)], 1)) == pytest.approx(math.pi / 4, rel=0.03)


def test_zooming_keeps_the_point_under_the_finger():
    before = Viewport(5, 5, 40)
    assert before.dragged((80, -20), (30, 10), 100).to_map((30, 10)) == pytest.approx(before.to_map((80, -20)))


def test_the_map_cannot_be_dragged_off_the_screen():
    lost = Viewport(-50, 500, 100).within((20, 10), (800, 600), slack=50)
    assert lost.to_screen((0, 10)) == pytest.approx((-400 + 50, -300 + 50))


def test_a_tall_stack_shows_every_counter_and_stays_in_its_hex():
    counters = {str(n): Counter("Unit", "red", "face", "0101") for n in range(9)} | {"off": Counter("Off", "red", "f")}
    centres = places(View(1, "Game", "board", Prompt(""), counters=counters), BOARD)
    assert len(set(centres.values())) == 9
    assert all(abs(x - 1) <= SPREAD / 2 + 1e-9 for x, _ in centres.values())


def test_an_unchecked_hex_differs_in_outline_and_label():
    def looks(unchecked):
        lit = Highlights(BOARD, {}).add([], [Field("to", "hexes", "To", (Option("0101", "3", unchecked),))])
        texts = [stamp.shape.text for stamp in lit.labels if isinstance(stamp.shape, Text)]
        return {type(stamp.shape) for stamp in lit.under}, texts

    assert looks(False) == ({Polygon}, ["3"])
    assert looks(True) == ({Polygon, Line}, ["3?"])


def test_marks_off_the_map_or_of_no_length_are_harmless():
    marks = [Mark("arrow", ("edge", "0101")), Mark("arrow", ("0101", "0101")), Mark("hexes", ("9999",), label="x")]
    lit = Highlights(BOARD, {}).add(marks, [])
    assert (len(lit.under), lit.over, lit.labels) == (1, [], [])


def test_two_labels_on_one_hex_do_not_hide_each_other():
    lit = Highlights(BOARD, {}).add([Mark("hexes", ("0101",), label=label) for label in ("cut", "Red", "cut")], [])
    first, second = (shape for shape in lit.labels if isinstance(shape, Text))
    assert second.at[1] - first.at[1] > first.size


def test_rulers_number_the_columns_and_rows_as_closely_as_there_is_room():
    centres = {f"{c:02}{r:02}": (0.87 * c, r + c % 2 / 2) for c in range(1, 11) for r in range(1, 4)}
    columns, rows = ticks_of(centres)
    assert rows == {"01": 1.25, "02": 2.25, "03": 3.25}
    assert len(thinned(columns, 0.8)) == 10
    assert thinned(columns, 2) == pytest.approx({"05": 4.35, "10": 8.7})


@pytest.mark.parametrize("centres", [{}, {"A1": (0, 0)}, {"0101": (0, 0), "0102": (1, 0)}])
def test_a_map_that_is_numbered_in_another_way_has_no_rulers(centres):
    assert ticks_of(centres) == ({}, {})


def test_an_arrow_leaves_the_counters_readable():
    lit = Highlights(BOARD, {"attacker": (1, 1), "defender": (1, 2)}, {"0101", "0102"}).add(
        [Mark("arrow", ("0101", "0102"))], []
    )
    assert {type(shape) for shape in lit.under} == {Line}
    assert all(1.3 < y < 1.7 for shape in lit.over for _, y in shape.points)


def test_a_picked_counter_comes_to_the_top_and_what_is_printed_lies_at_the_bottom():
    board = BoardDrawing(Drawing(3, 3, ()), {"1005": (1, 1)}, CORNERS)
    assert list(places(view_of(), board)) == list(STACK)
    assert list(places(view_of(), board, {"s2"}))[-1] == "s2"
    assert stacks(view_of())["1006"] == ["fort", "friend"]


def test_labels_move_only_as_far_as_they_must():
    assert spread([1, 3, 50, 97, 99], 10, 100) == [5, 15, 50, 85, 95]
