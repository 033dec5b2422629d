"""Turning a map, getting to a hex without pointing, and the shapes of overlays."""

import math

import pytest

from assistant.drawing.layout import OUTLINE, layout_of
from assistant.grid import Grid
from mobile.board.finding import HEADINGS, find, step
from mobile.board.patterns import PATTERNS, area, swatch
from mobile.board.ticks import ticks_of
from mobile.board.turning import turned
from protocol.drawing import BoardDrawing, Drawing, Text

GRID = Grid.between("0101", "9906")
LAYOUT = layout_of(GRID)


def board(*texts):
    return BoardDrawing(Drawing(LAYOUT.width, LAYOUT.height, texts), LAYOUT.centres, OUTLINE)


@pytest.mark.parametrize(
    ("typed", "found"),
    [("505", "0505"), (" 05 05", "0505"), ("5.05", "0505"), ("nw505", "NW0505"), ("1005", "1005"), ("b7", "B07")]
    + [(typed, None) for typed in ("", "55", "105", "0505x", "nw", "[b]", "0" * 5000)],
)
def test_a_hex_is_found_however_its_number_is_typed(typed, found):
    assert find(typed, ["0505", "NW0505", "1005", "B07"]) == found


@pytest.mark.parametrize(("quarters", "along", "down"), [(0, "right", "down"), (1, "down", "left"), (2, "left", "up")])
def test_steps_keep_to_a_row_or_a_column_and_stop_at_the_edge(quarters, along, down):
    centres = turned(board(), quarters).centres

    def walk(heading, count):
        path = ["0103"]
        for _ in range(count):
            path.append(step(centres, path[-1], HEADINGS[heading]))
        return path[1:]

    assert walk(down, 4) == ["0104", "0105", "0106", "0106"]
    assert walk(along, 3) == ["0203", "0303", "0403"]


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_turned_map_keeps_each_number_atop_its_hex_and_the_lines_of_a_name_in_order(quarters):
    x, y = LAYOUT.centres["0303"]
    lines = Text((x, y - 0.1), "Harlin", 0.18, "#000000"), Text((x, y + 0.1), "Wood", 0.18, "#000000")
    seen = turned(board(Text((x, y - 0.425), "0303", 0.1, "#000000"), *lines), quarters)
    x, y = seen.centres["0303"]
    assert [text.at for text in seen.drawing.shapes] == [pytest.approx((x, y + dy)) for dy in (-0.4, -0.1, 0.1)]
    assert all(0 < x < seen.drawing.width and 0 < y < seen.drawing.height for x, y in seen.centres.values())
    top, left = ticks_of(seen.centres, sideways=quarters % 2)
    assert (len(top), len(left)) == ((6, 99) if quarters % 2 else (99, 6))


@pytest.mark.parametrize("quarters", [0, 1])
def test_an_area_has_a_border_only_where_it_ends(quarters):
    seen, hexes = turned(board(), quarters), {"0101", *GRID.around(["9703"], 1), "9703"}
    sides = list(area(seen, [seen.centres[label] for label in sorted(hexes)], 0, "#000000"))[-6:]
    assert sum(len(side.at) for side in sides) == 6 + 18
    assert all(math.dist(at, seen.centres["9703"]) > 0.9 for side in sides for at in side.at)


def test_overlays_differ_in_one_colour():
    assert len({swatch(pattern, "#000000") for pattern in range(len(PATTERNS))}) == len(PATTERNS) > 7
