import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.errors import BadInput
from assistant.grid import Grid
from assistant.hexes import Direction
from assistant.labels import tidy_label
from assistant.search import cheapest_paths, points_text


def test_even_columns_sit_low_unless_told_otherwise():
    assert set(Grid.between("0101", "3926").neighbours("2215")) == {"2115", "2116", "2214", "2216", "2315", "2316"}
    assert set(Grid.between("0101", "3926", "odd").neighbours("2215")) == {
        "2114",
        "2115",
        "2214",
        "2216",
        "2314",
        "2315",
    }


def test_directions_run_clockwise_from_the_first_row():
    grid = Grid.between("0101", "1212")
    assert [grid.step("0505", way) for way in Direction] == ["0504", "0604", "0605", "0506", "0405", "0404"]
    assert grid.step("0101", Direction.NORTH) is None


@settings(derandomize=True, max_examples=30)
@given(st.integers(0, 20), st.integers(0, 20), st.sampled_from(["even", "odd"]), st.booleans(), st.booleans())
def test_distance_and_centres_agree_with_adjacency(left, top, parity, straight_rows, mirrored):
    grid = Grid(range(left, left + 6), range(top, top + 5), parity, straight_rows=straight_rows, mirrored=mirrored)
    (x, y), (east_x, east_y), (south_x, south_y) = (
        grid.centre(grid.label(left + across, top + down)) for across, down in ((0, 0), (2, 0), (0, 2))
    )
    assert ((east_x - x) * (south_y - y) < (east_y - y) * (south_x - x)) == mirrored
    assert Grid.from_words(grid.words) == grid
    steps = cheapest_paths({grid.first: 0}, lambda here: ((there, 1) for there in grid.neighbours(here))).costs
    for label, cube in grid.cubes.items():
        assert steps[label] == cube.distance(grid.cubes[grid.first])
        touching = {other for other in grid.cubes if math.isclose(math.dist(grid.centre(label), grid.centre(other)), 1)}
        assert touching == set(grid.neighbours(label))


def test_labels_are_tidied_and_checked():
    assert [tidy_label(text) for text in ("505", " 0505 ", "nw505")] == ["0505", "0505", "NW0505"]
    with pytest.raises(BadInput, match="not a hex number"):
        tidy_label("5x")
    with pytest.raises(BadInput, match="1305 is not on the map, which runs from 0101 to 1212"):
        Grid.between("0101", "1212").find("1305")


def test_lettered_columns_go_on_from_z_in_either_way():
    doubled, counted = Grid.between("a1", "GG10"), Grid.between("A01", "ag 10")
    assert [grid.label(28, 3) for grid in (doubled, counted)] == ["BB3", "AB3"]
    assert len(doubled.cubes) == len(counted.cubes) == 330
    assert "AA12" in Grid.between("2A1", "2AA12").find("2aa12")
    assert Grid.from_words(Grid.between("A1", "BB9", traits=["counted-letters"]).words).columns[-1] == 54


def test_a_ragged_edge_moves_no_hex_and_is_an_edge():
    whole = Grid.between("0101", "0403")
    ragged = whole.without(["101", "0102", "0103", "0203"])
    assert all(ragged.centre(label) == whole.centre(label) for label in ragged.cubes)
    assert ragged.edge("west") == {"0201", "0202", "0303"}
    assert ragged.edge("south") == {"0202", "0303", "0403"}
    with pytest.raises(BadInput, match="beyond the ragged edge"):
        ragged.find("0203")


def test_edges():
    grid = Grid.between("0101", "0402")
    assert grid.edge("east", 2) == {"0301", "0302", "0401", "0402"}
    assert grid.edge("south") == {"0102", "0202", "0302", "0402"}


def test_costs_read_as_players_write_them():
    assert [points_text(cost) for cost in (0, 6, 12, 18, 39)] == ["0", "½", "1", "1½", "3¼"]
