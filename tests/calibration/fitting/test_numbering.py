"""From found hexes and a few printed numbers to a sheet, on exact lattices."""

from dataclasses import replace
from itertools import product

import pytest

from assistant.errors import BadInput
from assistant.grid import Grid
from assistant.hexes import COLUMN_SPACING, Cube
from calibration.fitting.cells import Cell, Cells, around
from calibration.fitting.proposal import Proposal

GRID = Grid.between("0101", "1209")
TRAITS = [], ["mirrored"], ["straight-rows"], ["straight-rows", "mirrored"]


def laid(grid, turn=0, across=False):
    """The sheet as a photo's cells, and each label's cube. `across` turns the photo a twelfth back."""
    cubes = {label: Cube(cube.q - 3, cube.r + 2).turned(turn) for label, cube in grid.cubes.items()}
    printed, cells = set(cubes.values()), []
    for cube in sorted(around(printed, 3)):
        pixel = complex(cube.q * COLUMN_SPACING, cube.height) * 50 * (complex(COLUMN_SPACING, -0.5) if across else 1)
        cells.append(Cell(*cube, (pixel.real, pixel.imag), cube in printed))
    return Proposal(Cells(tuple(cells))), cubes


def tapped(grid, *taps, turn=0):
    """A tap such as "0206@0208" is a slip: the first is typed, and the second is tapped."""
    proposal, cubes = laid(grid, turn)
    for tap in taps:
        proposal = proposal.tapped(cubes[tap.split("@")[-1]], tap.split("@")[0])
    return proposal, {cube: label for label, cube in cubes.items()}


def answered(proposal, labels):
    while not proposal.verdict.numbering:
        proposal = proposal.tapped(proposal.verdict.wanted, labels[proposal.verdict.wanted])
    return proposal


@pytest.mark.parametrize("corners", [("0101", "0807"), ("0000", "0706"), ("A1", "H6"), ("X1", "EE6"), ("X1", "AE6")])
def test_the_hexes_that_are_asked_for_settle_any_numbering_in_four_taps(corners):
    for turn, (parity, traits) in enumerate(product(("even", "odd"), TRAITS)):
        grid = Grid.between(*corners, parity, traits)
        proposal = answered(*tapped(grid, turn=turn))
        assert proposal.grid == grid
        assert len(proposal.taps) <= 4


def test_numbers_are_read_as_people_type_them_and_one_tap_names_the_sheet():
    proposal, _ = tapped(GRID, "202@0202", " b 11.02@1102", "1108", "0208")
    assert (proposal.grid, proposal.cautions) == (Grid.between("B0101", "B1209"), [])
    with pytest.raises(BadInput, match="not on sheet B"):
        proposal.tapped(Cube(0, 0), "C0505")


@pytest.mark.parametrize(
    ("grid", "taps", "doubt"),
    [
        (GRID, ["0202", "1208"], "1 to go"),
        (GRID, ["0202", "1202", "1208"], "which columns sit half a hex lower"),
        (GRID, ["0202", "0205", "0208"], "which way the numbers run"),
        (Grid.between("T1", "DD6"), ["U2", "AA5", "V5"], "AB or by BB"),
        (GRID, ["0202", "1102", "1108", "0206@0208"], "the tap for 0206 is in hex 0208"),
        (GRID, ["0202", "1102", "1108", "B8@0208"], "the tap for B8 is in hex 0208"),
    ],
)
def test_a_doubt_is_named_and_the_hex_that_is_asked_for_settles_it(grid, taps, doubt):
    proposal, labels = tapped(grid, *taps, turn=2)
    with pytest.raises(BadInput, match=doubt):
        _ = proposal.grid
    assert proposal.tapped(proposal.verdict.wanted, labels[proposal.verdict.wanted]).grid == grid


def test_a_further_tap_shows_which_of_two_is_a_slip():
    proposal, labels = tapped(GRID, "0202", "1102", "1107@1108", "0208")
    assert "check 1102 and 1107" in proposal.verdict.doubt
    assert answered(proposal, labels).grid == GRID


def test_a_parity_that_rests_on_one_tap_is_pointed_out():
    assert "only the tap for 1108" in tapped(GRID, "0202", "0208", "1108")[0].cautions[0]


def test_half_hexes_of_row_nought_and_hexes_past_the_numbers_are_left_out():
    grid = Grid.between("0100", "1209").without(f"{column:02}00" for column in range(1, 13, 2))
    proposal, _ = tapped(grid, "0202", "1102", "1108", "0208")
    assert proposal.grid == GRID
    assert "0200" in proposal.mended([proposal.cube_of("200")], printed=True).grid.cubes
    proposal, _ = tapped(GRID, "A2@0202", "J2@1102", "J8@1108", "A8@0208")
    assert (proposal.grid.first, proposal.cautions) == (
        "A1",
        ["the numbers run out before the hexes do, which leaves out 9"],
    )


@pytest.mark.parametrize(("parity", "across"), list(product(("even", "odd"), (False, True))))
def test_a_map_with_no_numbers_is_counted_from_its_upper_left(parity, across):
    grid = Grid.between("0101", "0807", parity, ["straight-rows"] * across).without(["0807"])
    assert replace(laid(grid, 5 * across, across)[0], unnumbered=True).grid == grid


def test_edges_are_mended_by_a_stroke_or_by_two_corners():
    proposal, _ = tapped(GRID.without(["0101"]), "0202", "1102", "1108", "0208")
    swept = proposal.cells.along([proposal.centres["1201"], proposal.centres["1209"]])
    assert proposal.mended(swept, printed=False).grid == Grid.between("0101", "1109").without(["0101"])
    assert proposal.squared("101", "1308").grid == Grid.between("0101", "1308")
    with pytest.raises(BadInput, match="not in this photo"):
        proposal.squared("0101", "3926")
    with pytest.raises(BadInput, match="no hex"):
        proposal.mended(proposal.hexes, printed=False)
