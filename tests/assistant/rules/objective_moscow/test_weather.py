import pytest

from assistant.errors import BadInput
from assistant.facts import MissingFacts
from assistant.files.positions import parse_position, position_text
from assistant.rules.objective_moscow import weather_chart
from assistant.rules.objective_moscow.chapter import attack_bar
from assistant.rules.objective_moscow.weather import CLOUDS, FREEZE, hexes_under
from tests.assistant.rules.objective_moscow.movement.helpers import (
    CAMPAIGN,
    MADE_UP_COSTS,
    SPARE,
    moves,
    playing,
    position,
)

AREA = '[map.hexes]\nweather-area-7 = ["0102", "0103", "0201"]\n'
WAYS = '[map.routes]\nroad = [["0101", "0201"]]\n[map.hexsides]\nmajor-river = ["0102/0103"]\n'
TANK = "a soviet armor 5-6-5 0101"


def under(kind, units=TANK, scenario=CAMPAIGN):
    return position(units, AREA + WAYS + MADE_UP_COSTS, f'"weather/7" = "{kind}"', scenario=scenario)


def rolling(turn, ledger="", scenario=CAMPAIGN):
    return playing(SPARE, ledger=ledger, turn=turn, phase="interphase", scenario=scenario)


def weather(game):
    return [game.position.word(f"weather/{area}") for area in "1234567890"]


def test_the_example_of_17_21():
    game = rolling(11, '"weather/7" = "snow"')
    assert (game.step, game.side) == ("om.weather", "soviet")
    game.do("dice", first=6, second=2)
    assert weather(game) == [*["freeze"] * 6, "snow", "clear", "clouds", "clouds"]


def test_the_second_die_gains_three_in_summer():
    assert weather(rolling(2).do("dice", first=1, second=6)) == [*["clear"] * 6, "rain", *["clear"] * 3]


def test_only_the_campaigns_have_weather():
    assert rolling(2, scenario="nato-front").step != "om.weather"
    assert moves(under("rain", scenario="nato-front"))["0102"] == 1


def test_a_missing_cell_is_typed_once_and_kept():
    game = rolling(1).do("dice", first=6, second=1)
    assert not game.form("enter-weather", cell="R1; S1").ready
    game.do("enter-weather", cell="C1,9-0; F1")  # made up
    assert weather(game) == ["clouds-and-freeze", *["clear"] * 7, "clouds", "clouds"]
    reopened = parse_position(position_text(game.position).encode()).position
    assert weather_chart.cell(reopened.setting, 7, 1) == weather_chart.parse("C190 F1")


def test_a_missing_modifier_is_asked_for_and_the_dice_stand():
    game = rolling(24).do("dice", first=2, second=6).do("answer", picks={"figure/weather-modifier-24": 2})  # made up
    assert weather(game)[0::6] == ["freeze", "rain"]


def test_with_the_modifier_skipped_the_players_set_the_areas():
    game = rolling(15).do("roll").do("skip")
    assert game.verbs == ["set-weather"]
    assert weather(game.do("set-weather", picks={"area-2": "snow"}))[:2] == ["clear", "snow"]


@pytest.mark.parametrize("text", ["", "X1", "C", "R7-3", "rain"])
def test_a_cell_that_cannot_be_read_is_refused(text):
    with pytest.raises(BadInput):
        weather_chart.parse(text)


@pytest.mark.parametrize(
    ("kind", "clear", "road", "river"),
    [("clouds", 1, 0.5, 4), ("rain", 2, 0.5, 8), ("snow", 2, 2, 2), ("freeze", 1, 0.5, 1)],
)
def test_a_step_pays_for_the_weather_that_it_enters(kind, clear, road, river):
    start = under(kind)
    steps = start.rules.searches(start, start.unit("a"))
    costs = [steps.cost(path).least / 12 for path in (("0101", "0102"), ("0101", "0201"), ("0102", "0103"))]
    assert costs == [clear, road, river]
    assert steps.cost(("0102", "0101")).least == 12


@pytest.mark.parametrize(("kind", "crosses"), [("rain", False), ("snow", True), ("freeze", True)])
def test_zones_cross_a_frozen_river(kind, crosses):
    start = under(kind, "a soviet armor 5-6-5 0102")
    assert ("0103" in start.rules.zone(start, start.unit("a"))) == crosses


def test_an_area_that_is_not_entered_is_asked_for():
    start = position(TANK, 'unknown = ["weather-area-7"]', '"weather/7" = "rain"', scenario=CAMPAIGN)
    with pytest.raises(MissingFacts) as missing:
        moves(start)
    assert all("weather-area" in need.fact for need in missing.value.needs)


@pytest.mark.parametrize(("kind", "is_barred"), [("clouds", True), ("clouds-and-freeze", True), ("freeze", False)])
def test_limited_weather_aircraft_are_grounded(kind, is_barred):
    start = under(kind, "a soviet fighter-bomber 4-4(9) 0505\nb soviet fighter-bomber 4-4-9 0505")
    assert bool(attack_bar(start, start.unit("a"), "0102")) == is_barred
    assert not attack_bar(start, start.unit("b"), "0102")
    assert "0102" in hexes_under(start, CLOUDS, FREEZE)
