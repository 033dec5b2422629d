"""Countries, ports and the like, on the page and on the command line. All that is marked is made up."""

import numpy as np
import pytest

from assistant.drawing.layout import layout_of
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from assistant.grid import Grid
from calibration.adopting import adopt
from calibration.calibration import from_artwork
from hexsight.cli import main
from tests.hexsight.host.tables import asynchronous
from tests.hexsight.teaching.rooms import stroke, teaching

NATO, CAMPAIGN = "objective-moscow/nato-front", "objective-moscow/contemporary-campaign"


def stored(home, name=NATO):
    return Copy(*find_scenario(name), home).setting()


@pytest.mark.slow
@asynchronous
async def test_a_finger_outlines_and_fills_a_country_and_marks_a_port(home):
    at = layout_of(stored(home).board.grid).centres

    def through(brush, *labels, mode="draw"):
        return {"brush": brush, "mode": mode, "stroke": stroke(*map(at.get, labels))}

    async with teaching(home, NATO, "terrain") as owner:
        assert "china" not in [option.value for option in (await owner.form("paint")).fields[0].options]
        await owner.do("paint", through("poland", "NW0501", "NW0504", "NW0106"))
        await owner.do("paint", through("poland", "NW0202", mode="fill"))
        await owner.do("paint", through("major-port", "NW0303"))
        await owner.do("complete", {"what": "port"})
        assert {"4/poland", "5/major-port"} & owner.view.tracing.keys() == {"5/major-port"}
    places = stored(home, CAMPAIGN).places
    assert [places.has("poland", label) for label in ("NW0101", "NW0503", "NW0603")] == [True, True, None]
    assert [places.has("major-port", label) for label in ("NW0303", "NW0304", "NE0304")] == [True, False, None]


def test_the_command_teaches_each_sheet_of_the_four(home, capsys):
    marks = [
        "--outline",
        "SE0401,SE0403,SE0104=china",
        "--fill",
        "SE0202=china",
        "--mark",
        "NW0505/NW0506=primary-rail",
    ]
    main(["terrain", CAMPAIGN, *marks, "--complete", "primary-rail/nw", "country/SE"])
    assert "primary-rail: 1 hexside, complete on NW" in capsys.readouterr().out
    korea = stored(home, "objective-moscow/korea-minigame").places
    assert [korea.has("china", label) for label in ("SE0101", "SE0505")] == [True, False]
    main(["terrain", CAMPAIGN, "--reopen", "country/SE", "--erase", "SE0101=china"])
    assert stored(home, CAMPAIGN).places.has("china", "SE0101") is None
    main(["sheets", CAMPAIGN, "--overlap", "NW0115/SW3816"])
    assert "NW0115 lies on SW3816" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("change", "cause"), [(["--fill", "NW1220=poland"], "marked already"), (["--fill", "NW0505=warsaw"], "all at once")]
)
def test_a_fill_that_makes_no_sense_changes_nothing(home, capsys, change, cause):
    assert main(["terrain", NATO, "--mark", "NW0101=refinery", *change])
    assert cause in capsys.readouterr().err
    assert stored(home).places.has("refinery", "NW0101") is None


def test_a_photo_taken_for_the_campaign_serves_the_sheet_s_own_scenarios(home):
    part = Grid.between("NW0101", "NW0404")
    centres = {label: tuple(40 * (value + 1) for value in part.centre(label)) for label in part.cubes}
    photo = from_artwork(np.full((240, 240, 3), 200, np.uint8), part, centres)
    campaign, front = (Copy(*find_scenario(name), home) for name in (CAMPAIGN, NATO))
    file = adopt(campaign, photo, more_to_come=True)
    assert front.calibrations == campaign.calibrations == [file]
