import json

from hexsight.cli import main
from tests.calibration.sharing.owners import calibrate, give_face, owner
from tests.hexsight.host.tables import asynchronous
from tests.hexsight.teaching.rooms import teaching


def unknown(capsys, name):
    assert main(["readiness", name, "--json"]) == 0
    return {gap["title"]: gap["unknown"] for gap in json.loads(capsys.readouterr().out)["gaps"]}


def test_each_thing_that_is_taught_leaves_the_list(home, capsys):
    before = unknown(capsys, "dmz")
    facts = {
        "terrain/0505": "town",
        "hexside/river/0504/0505": False,
        "complete/road": True,
        "place/seoul": ("1010",),
        "table/rok-air/5/A": 0,
        "mix/south-korean-armor-u-12": ("3-2-12",),
        "roster/south-korean-30-9-artillery": ("artillery 3-1-7/1-9",),
    }
    calibrate(copy := owner(home, facts, "dmz"), 5)
    give_face(copy, "south-korean-armor-u-12.png", 90)
    after = unknown(capsys, "dmz")
    gone = {title: set(names) - set(after.get(title, ())) for title, names in before.items()}
    assert len(gone.pop("Hexes that are not calibrated")) == 16
    assert gone.pop("Hexsides not known for road") == set(before["Hexsides not known for river"])
    assert {title: names for title, names in gone.items() if names} == {
        "Edges that are inferred from the rulebook": {"0101 to 3926"},
        "Hexes with no terrain": {"0505"},
        "Hexsides not known for river": {"0504/0505"},
        "Places that are not marked": {"Seoul"},
        "Faces with no picture": {"South Korean armor U-12"},
        "Counters that the rulebook does not list": {"South Korean 30/9 artillery"},
        "Untried counters whose backs are not known": {"South Korean armor U-12"},
        "ROK Ground Support Points, empty cells": {"die 5, column A"},
    }
    assert after["Backs with no picture"] == ["South Korean armor 3-2-12"]
    assert any("artillery 3-1-7/1-9" in name for name in set(after["Faces with no picture"]))


def test_the_list_is_the_scenarios_own_and_the_bundled_game_lacks_nothing(home, capsys):
    def americans(name):
        return [face for face in unknown(capsys, name)["Faces with no picture"] if face.startswith("American")]

    assert americans("yugoslavia/thrust-for-zagreb") != americans("yugoslavia/civil-war")
    assert unknown(capsys, "ossel") == {}
    (copy := owner(home, name="ossel")).folder.mkdir(parents=True)
    copy.calibration.write_text("torn")
    assert unknown(capsys, "ossel")["Calibrations that cannot be read"] == ["map.board"]


@asynchronous
async def test_the_page_gives_each_gap_its_cost_and_leads_to_the_step(home):
    async with teaching(home, page="readiness") as user:
        (place,) = next(section.entries for section in user.view.sections if section.title == "Places and zones")
        assert (place.value, "Zagreb. The game asks" in place.text) == ("1", True)
        verbs = [form.verb for form in user.view.prompt.forms]
        assert verbs[:4] == ["open/map", "open/terrain", "open/counters", "open/charts"]
        await user.do("open/charts")
        assert user.view.prompt.title.startswith("Soviet Ground Support Points")
