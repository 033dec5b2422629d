import math

import pytest

from assistant.errors import BadInput
from assistant.files.positions import parse_position, position_text
from assistant.grid import Grid
from assistant.seams import Joined

WEST, EAST = Grid.between("W0101", "W0605"), Grid.between("E0101", "E0605")
ABUTTING = (("W0601", "E0101"), ("W0601", "E0102"), ("W0604", "E0105"))
POSITION = """
game = "yugoslavia"
[map]
default = "clear"
sheets = [{ first = "W0101", last = "W0605" }, { first = "E0101", last = "E0605", missing = ["e605"] }]
seams = [%s]
[units]
tank = { nation = "soviet", type = "armor", factors = "4-2-1", hex = "w603" }
"""


def test_sheets_that_abut_are_one_map():
    joined, whole = Joined((WEST, EAST), ABUTTING), Grid.between("0101", "1205")
    assert joined.loose == ()
    assert list(map(joined.centre, joined.cubes)) == list(map(whole.centre, whole.cubes))
    assert joined.edge("east") == {f"E060{row}" for row in range(1, 6)}
    assert len(joined.edge("north")) == 12


def test_a_sheet_may_lie_upside_down():
    joined = Joined((WEST, EAST), (("W0601", "E0605"), ("W0601", "E0604"), ("W0604", "E0601")))
    assert {"E0603", "E0602"} <= set(joined.neighbours("W0603"))
    assert math.isclose(joined.centre("E0101")[0], 11 * math.sqrt(3) / 2)


def test_a_column_that_two_sheets_share_is_there_once():
    east = Grid.between("E0101", "E0605", "odd")
    joined = Joined((WEST, east), (("W0502", "E0101"), ("W0502", "E0102"), ("W0505", "E0105")))
    assert (len(joined.cubes), joined.find("e103")) == (55, "W0603")
    assert "E0203" in joined.neighbours("W0603")


@pytest.mark.parametrize("seams", [(), ABUTTING[:1]])
def test_a_sheet_that_could_lie_in_two_ways_is_not_guessed_into_place(seams):
    joined = Joined((WEST, EAST), seams)
    assert joined.loose == (EAST,)
    assert not any(other in EAST.cubes for label in WEST.cubes for other in joined.neighbours(label))


def test_a_unit_crosses_a_seam_also_after_an_export():
    typed = parse_position((POSITION % '"W0601/E0101", "w601 e102", "W0604-E0105"').encode()).position
    position = parse_position(position_text(typed).encode()).position
    assert {"E0103", "E0104"} <= position.rules.moves(position, position.unit("tank")).keys()
    assert "E0605" not in position.board


@pytest.mark.parametrize(
    ("seams", "cause"),
    [
        ('"W0601/E0101", "W0605/E0101"', "cannot lie so that all of these touch"),
        ('"W0601/W0602"', "not hexes of two different sheets"),
    ],
)
def test_seams_that_cannot_be_are_refused(seams, cause):
    with pytest.raises(BadInput, match=f"map.seams: .*{cause}"):
        parse_position((POSITION % seams).encode())
