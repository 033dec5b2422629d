import math
from itertools import product

import pytest

from assistant.errors import BadInput
from assistant.labels import tidy_label
from calibration.vassal.hex_grid import HexGrid

SIZE, DX, DY = (700, 500), 52.0, 60.0
FLAGS = ("true", "false")


def vassal_name(x, y, sideways, numbering):
    """The other way about from `HexGrid`, as VASSAL does it: from a point to its name."""
    x, y = (y, x) if sideways else (x, y)
    raw_column = math.floor((x - 20) / DX + 0.5)
    column, row = raw_column, round((y + 11 - DY / 2 * (raw_column % 2)) / DY)
    most_rows, most_columns = round(SIZE[1] / DX), round(SIZE[0] / DY)
    h_down, v_down = numbering["hDescend"] == "true", numbering["vDescend"] == "true"
    if v_down if sideways else h_down:
        column = (most_rows if sideways else most_columns) - column
    if rows_descend := (h_down if sideways else v_down):
        row = (most_columns if sideways else most_rows) - row
    if numbering["stagger"] == "true" and raw_column % 2:
        row += -1 if rows_descend else 1
    parts = f"{column + int(numbering['hOff']):02}", f"{row + int(numbering['vOff']):02}"
    return "".join(parts if numbering["first"] == "H" else parts[::-1])


def read(numbering, sideways="false"):
    return HexGrid.read({"x0": "20", "y0": "-11", "dx": str(DX), "dy": str(DY), "sideways": sideways}, numbering, SIZE)


def test_every_way_of_numbering_gives_vassals_names_and_the_same_neighbours():
    for sideways, h_down, v_down, stagger, first, h_off in product(FLAGS, FLAGS, FLAGS, FLAGS, "HV", "45"):
        numbering = {"hDescend": h_down, "vDescend": v_down, "stagger": stagger, "first": first}
        theirs = read(numbering := numbering | {"hOff": h_off, "vOff": "7"}, sideways)
        grid, places = theirs.numbering.grid(theirs.places(SIZE))
        centres = {label: theirs.centre(place) for label, place in places.items()}
        assert [vassal_name(*at, sideways == "true", numbering) for at in centres.values()] == list(centres)
        for label in list(centres)[::7]:
            touching = {other for other, at in centres.items() if 1 < math.dist(at, centres[label]) < 1.1 * DY}
            assert set(grid.neighbours(label)) == touching


@pytest.mark.parametrize(
    ("numbering", "label"),
    [
        ({}, "0304"),
        ({"sep": ".", "hLeading": "0", "vLeading": "2"}, "0304"),
        ({"hType": "A", "hOff": "0"}, "C4"),
        ({"hType": "A", "hOff": "26"}, "CC4"),
        ({"vType": "A", "vOff": "0", "first": "V"}, "D3"),
        ({"vType": "A", "vOff": "0"}, "D3"),
        ({"locationFormat": "$row$-$column$"}, "0403"),
    ],
)
def test_letters_separators_and_formats_become_our_labels(numbering, label):
    numbered = read(numbering).numbering
    grid, places = numbered.grid([(2, 3), (3, 3)])
    assert places[label] == (2, 3)
    assert grid.find(label) == tidy_label(label)


def test_a_shift_moves_every_label_and_negative_numbers_are_no_hexes():
    numbered = read({"first": "V"}).numbering
    assert numbered.shifted(10, -3).parts((2, 3)) == (14, 0)
    assert not numbered.shifted(10, -4).has((2, 3))


@pytest.mark.parametrize(("geometry", "cause"), [({"dx": "0"}, "too small"), ({"dy": "NaN"}, "dy is 'NaN'")])
def test_a_senseless_grid_is_refused(geometry, cause):
    with pytest.raises(BadInput, match=cause):
        HexGrid.read(geometry, None, SIZE)
