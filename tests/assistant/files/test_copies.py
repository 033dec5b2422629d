from dataclasses import replace

import pytest

from assistant.errors import BadInput
from assistant.facts import OWNER, Fact
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from assistant.maps import Map

EVERY_KIND = {
    "terrain/0505": "town",
    "place/zagreb": ("0505", "0506"),
    "hexside/river/0504/0505": True,
    "hexside/river/0505/0506": False,
    "hexside/road/0105/off": True,
    "hexside/road/0106/off": False,
    "chart/river/shift": 2,
    "table/soviet-air/4/A": 7,
    "table/paradrop/4/A": "yes",
    "table/active/6/+12": "De",
    "mix/soviet-armor-u-12": ("3-2-12", "4-2-12", "4-2-12"),
}


@pytest.fixture
def copy(home):
    return Copy(*find_scenario("yugoslavia"), home)


def facts(values):
    return {key: Fact(value, OWNER) for key, value in values.items()}


def test_every_kind_of_fact_is_kept_and_nothing_else_is_implied(copy):
    for key, fact in facts(EVERY_KIND).items():
        copy.learn({key: fact})
    assert copy.facts() == facts(EVERY_KIND)


def test_a_later_answer_replaces_an_earlier_one(copy):
    copy.learn(facts({"terrain/0505": "town", "hexside/river/0504/0505": True}))
    copy.learn(facts({"terrain/0505": "woods", "hexside/river/0504/0505": False}))
    assert copy.facts() == facts({"terrain/0505": "woods", "hexside/river/0504/0505": False})


def test_what_the_owner_typed_survives(copy):
    copy.folder.mkdir(parents=True)
    copy.file.write_text('# From the 1977 printing\n[map]\ncomplete = ["river"]\n[map.hexes]\nwoods = [101]\n')
    copy.learn(facts({"terrain/0505": "town"}))
    assert "# From the 1977 printing" in copy.file.read_text()
    assert copy.facts() == facts({"terrain/0505": "town", "terrain/0101": "woods", "complete/river": True})


def test_a_copy_that_cannot_be_read_is_named_and_never_overwritten(copy):
    copy.folder.mkdir(parents=True)
    copy.file.write_text('[map.hexes]\nwoods = ["4501"]\n')
    with pytest.raises(BadInput, match=r"copy\.toml: map\.hexes\.woods: hex 4501 is not on the map"):
        copy.learn(facts({"terrain/0505": "town"}))
    assert copy.file.read_text() == '[map.hexes]\nwoods = ["4501"]\n'


def test_a_second_map_shares_the_charts_and_nothing_else(copy):
    scenario = replace(copy.scenario, id="second", map=Map("coast", copy.scenario.map.facts))
    game = replace(copy.game, scenarios=(copy.scenario, scenario))
    first, second = Copy(game, copy.scenario, copy.home), Copy(game, scenario, copy.home)
    second.learn(facts({"terrain/0101": "woods", "chart/woods/move": 2}))
    before = second.changed_at()
    assert first.facts() == facts({"chart/woods/move": 2})
    first.learn(facts(EVERY_KIND))
    charts = {key: value for key, value in EVERY_KIND.items() if key.startswith(("chart/", "table/"))}
    assert second.facts() == facts({"terrain/0101": "woods", "chart/woods/move": 2} | charts)
    assert second.changed_at() != before
    assert first.calibration == copy.folder / "map.board" != second.calibration
    assert first.faces == second.faces
