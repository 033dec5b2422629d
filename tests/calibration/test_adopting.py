from dataclasses import replace

import numpy as np
import pytest

from assistant.board import sheets_of
from assistant.errors import BadInput
from assistant.facts import OWNER, Fact, terrain_key
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from assistant.grid import Grid
from calibration.adopting import adopt, calibrations
from calibration.calibration import SCALE, Calibration
from calibration.sheet import Sheet

SHIPPED = Grid.between("0101", "3926")


def blank(grid):
    sheet = Sheet(grid)
    shape = sheet.size[1] * SCALE, sheet.size[0] * SCALE
    return Calibration(sheet, np.zeros((*shape, 3), np.uint8), np.ones(shape, bool), sheet.named(sheet.centres))


@pytest.fixture
def copy(home):
    return Copy(*find_scenario("bundeswehr"), home)


def test_the_sheet_is_recorded_only_while_it_differs_from_the_shipped_one(copy):
    ragged = replace(SHIPPED, mirrored=True).without(["3901"])
    assert adopt(copy, blank(ragged)) == copy.calibration
    assert copy.setting().board.grid == ragged
    adopt(copy, blank(SHIPPED))
    assert copy.facts() == {}
    assert [each.grid for each in calibrations(copy).values()] == [SHIPPED]


def test_parts_add_up_to_a_sheet_and_named_sheets_stand_beside_it(copy):
    adopt(copy, blank(Grid.between("0101", "2027")), more_to_come=True)
    assert "3926" in copy.setting().board
    with pytest.raises(BadInput, match="not numbered as the part from 0101 to 2027"):
        adopt(copy, blank(Grid.between("2001", "3927", "odd")))
    adopt(copy, blank(Grid.between("2001", "3927")))
    adopt(copy, blank(Grid.between("B0101", "B0303")))
    assert sheets_of(copy.facts()) == (Grid.between("0101", "3927"), Grid.between("B0101", "B0303"))
    assert [file.name for file in copy.calibrations] == ["map.board", "map-2.board", "map-3.board"]


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        (Grid.between("0101", "1010"), "leave off the map .* more, which the game's scenarios name"),
        (SHIPPED.without(["3901"]), "leave off the map 3901, of which you have entered"),
        (replace(SHIPPED, low_columns="odd"), "1601 and 1702 would not touch"),
    ],
)
def test_a_contradiction_is_refused_and_changes_nothing(copy, grid, cause):
    copy.learn({terrain_key("3901"): Fact("clear", OWNER)})
    before = copy.file.read_bytes()
    with pytest.raises(BadInput, match=cause):
        adopt(copy, blank(grid))
    assert (copy.file.read_bytes(), copy.calibrations) == (before, [])
