"""Places that are known hex by hex, on small made-up maps."""

import pytest

from assistant.engine.questions import fact_text
from assistant.errors import BadInput
from assistant.facts import Fact, feature_key, hexside_key, terrain_key
from assistant.files.catalog import find_scenario
from assistant.files.positions import parse_position, position_text
from assistant.rules.objective_moscow import geography
from assistant.setting import Setting
from tests.assistant.rules.objective_moscow.positions import position

UNIT = "a soviet armor 3-3-5 0101"


def blank(scenario):
    game, played = find_scenario(f"objective-moscow/{scenario}")
    return Setting(game, played, played.facts)


def test_a_question_is_about_one_hex_and_its_answer_settles_the_alternatives():
    setting = blank("nato-front")
    (need,) = setting.in_place("NW3006", "major-airbase").needs
    assert (need.text, need.options) == ("Is there an airbase in NW3006?", ("none", "minor-airbase", "major-airbase"))
    told = setting.learning({need.fact: Fact("minor-airbase", "made up")})
    assert [told.places.has(name, "NW3006") for name in need.options[1:]] == [True, False]
    assert told.places.has("minor-airbase", "NW3007") is None
    assert setting.places.has("minor-airbase", "NW3006") is None
    assert fact_text(need.fact, told.facts[need.fact]) == "airbase of hex NW3006: minor-airbase"


def test_only_countries_that_could_be_on_the_sheet_are_offered():
    setting = blank("contemporary-campaign")
    (need,) = setting.in_place("SE0839", "china").needs
    assert "north-korea" in need.options
    assert "poland" not in need.options
    assert setting.places.has("poland", "SE0839") is False
    assert setting.places.has("warsaw", "SE0839") is False
    assert {label[:2] for label in setting.places.in_doubt("poland")} == {"NW"}


@pytest.mark.parametrize("label", ["NW1220", "NW1221", "NW1121", "SE1442"])
def test_moscow_and_vladivostok_ship(label):
    setting = blank("contemporary-campaign")
    assert (setting.board.terrain(label), setting.places.has("ussr", label)) == ("urban", True)


def test_learning_leaves_the_earlier_board_alone():
    before = blank("nato-front")
    assert "NW0505" in before.board.by_terrain[None]
    values = {terrain_key("NW0505"): "swamp", hexside_key("road", "NW0505", "NW0506"): True}
    after = before.learning({key: Fact(value, "made up") for key, value in values.items()})
    assert (after.board.by_terrain["swamp"], after.board.has("road", "NW0506", "NW0505")) == ({"NW0505"}, True)
    assert (before.board.terrain("NW0505"), before.board.has("road", "NW0506", "NW0505")) == (None, None)


def test_a_position_s_country_leaves_out_the_hexes_that_it_lists_under_another():
    typed = position(UNIT, '[map.hexes]\nwest-germany = ["0505"]\nrefinery = ["0606"]\n')
    assert [geography.country_of(typed, label) for label in ("0505", "0606")] == ["west-germany", "ussr"]
    assert geography.is_in(typed, "0505", "ussr").value is False
    assert geography.weather_area_of(typed, "0505") == ""


def test_a_correction_of_one_hex_comes_before_a_list():
    told = position(UNIT).known.learning({feature_key("country", "0505"): Fact("poland", "made up")})
    assert (told.places.has("ussr", "0505"), told.places.hexes("poland")) == (False, {"0505"})


def test_what_is_known_in_part_survives_an_export():
    more = 'unknown = ["major-port", "minor-port"]\ncomplete = ["minor-port"]\n[map.features.port]\nnone = ["0202"]\n'
    typed = position(UNIT, more + 'major-port = ["0303"]\n')
    again = parse_position(position_text(typed).encode()).position
    assert again.known.facts == typed.known.facts
    assert [again.known.places.has("major-port", label) for label in ("0202", "0303", "0404")] == [False, True, None]


def test_a_hex_has_one_feature_of_a_group():
    with pytest.raises(BadInput, match="already under none"):
        position(UNIT, '[map.features.port]\nnone = ["0202"]\nmajor-port = ["0202"]\n')
