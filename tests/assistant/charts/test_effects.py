"""A Terrain Effects Chart whose system names its columns. The figures that do not ship are made up."""

import pytest

from assistant.charts.pasted import read_chart
from assistant.charts.printed import TERRAIN, find_chart
from assistant.errors import BadInput
from assistant.files.catalog import find_scenario
from tests.assistant.rules.objective_moscow.positions import playing, position

UNIT = "a soviet armor 4-4-5 0505"


def pasted(text, chart=TERRAIN):
    game, _ = find_scenario("objective-moscow")
    return read_chart(text, game, find_chart(game, chart)).values


def test_the_chart_is_pasted_as_printed():
    text = "Terrain,Mechanized,Infantry,Regular,Camouflage,Nuclear\n"
    text += "Rough,3,2,Doubled,C,Shift two cols. left\nRoad,1/2,1,-,-,-\n"
    text += "Swamp,2,2,-,-,-\nSea,P,P,,,\n"
    assert pasted(text) == {
        "chart/rough/move": 3,
        "chart/rough/infantry": 2,
        "chart/rough/defense": 2,
        "chart/rough/nuclear": 2,
        "chart/swamp/move": 2,
        "chart/swamp/infantry": 2,
        "chart/swamp/defense": 1,
        "chart/swamp/nuclear": 0,
        "chart/road/move": 0.5,
        "chart/road/infantry": 1,
    }


@pytest.mark.parametrize("between", ["\t", ",", " "])
def test_the_combat_table_is_pasted_under_its_headings(between):
    headings = ["Die", "1-4", "1-3", "1-2", "1-1", "2-1", "3-1", "4-1", "5-1", "6-1", "7-1, 8-1, 9-1", "10-1+"]
    values = pasted(f"{between.join(headings)}\n{between.join(['3', *['Ae'] * 9, 'D1', 'De'])}", "combat")
    assert (values["table/combat/3/7-1, 8-1, 9-1"], values["table/combat/3/10-1+"]) == ("D1", "De")


def test_the_nuclear_table_has_a_dash_for_no_effect():
    values = pasted("3 - - 1/2e ½e 1/2e 1/2e e e e e e e", "nuclear")
    assert [values[f"table/nuclear/3/{column}"] for column in (1, 4, 12)] == ["none", "1/2e", "e"]


def test_a_typed_cost_serves_infantry_that_has_none():
    setting = position(UNIT, "[terrain]\nroad = { move = 0.5 }\nforest = { move = 2 }").setting
    assert (setting.value("chart/road/infantry"), setting.value("chart/forest/infantry")) == (0.5, 1)


def test_a_column_of_another_system_is_refused():
    with pytest.raises(BadInput, match="shift"):
        position(UNIT, "[terrain]\nrough = { shift = 2 }")


def test_a_road_is_corrected_to_a_fraction():
    game, picks = playing(UNIT), {"chart": TERRAIN, "name": "road", "effect": "infantry"}
    assert list(game.options("correct-chart", "effect", **picks)) == ["move", "infantry"]
    assert not game.form("correct-chart", picks={**picks, "chart/road/infantry": "1/7"}).ready
    game.do("correct-chart", picks={**picks, "chart/road/infantry": "1/2"})
    assert game.position.setting.value("chart/road/infantry") == 0.5
