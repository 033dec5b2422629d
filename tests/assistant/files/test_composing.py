"""Four sheets that are entered once. Every entry, and how the sheets overlap, is made up."""

from dataclasses import replace
from random import Random

import pytest

from assistant.engine.position import Position
from assistant.engine.rules import rules_for
from assistant.engine.state import State
from assistant.errors import BadInput
from assistant.facts import OFF_MAP, OWNER, Fact, complete_key, feature_key, hexside_key, place_key, terrain_key
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from assistant.files.own_sheets import overlap_sheets, part_sheets
from assistant.files.positions import parse_position, position_text
from assistant.match import Match
from calibration.sharing.comparing import compare
from calibration.sharing.holdings import holdings_of
from calibration.sharing.merging import merge
from calibration.sharing.shared_file import Shared
from tests.assistant.rules.objective_moscow.positions import position
from tests.support.games import action

NATO, MIDEAST, CAMPAIGN = "nato-front", "mideast-front", "contemporary-campaign"


def copy_of(scenario, home):
    return Copy(*find_scenario(f"objective-moscow/{scenario}"), home)


def enter(copy, values):
    copy.learn({key: Fact(value, OWNER) for key, value in values.items()})


@pytest.fixture
def joined(tmp_path):
    overlap_sheets(copy := copy_of(CAMPAIGN, tmp_path), "NW0115", "SW3816")
    return copy


def test_the_path_of_6_1_crosses_the_seam(joined):
    board = joined.setting().board
    assert "NW0214" in board.neighbours["NW0314"]
    assert "NW0115" in board.neighbours["NW0214"]
    assert "SW3717" in board.neighbours["NW0115"]
    assert board.grid.find("SW3810") == "NW0109"


def test_sheets_that_are_not_joined_lie_clear_of_those_that_are(joined):
    grid = joined.setting().board.grid
    assert {label[:2] for label in grid.covered} == {"SW"}
    assert (grid.joins("NW", "SW"), grid.joins("NW", "NE")) == (True, False)


def test_what_is_entered_for_one_front_serves_the_campaign(joined, tmp_path):
    road, leaving = hexside_key("road", "SW3710", "SW3810"), hexside_key("road", "NW0120", OFF_MAP)
    enter(copy_of(MIDEAST, tmp_path), {terrain_key("SW3810"): "urban", road: True, place_key("iraq"): ("SW2001",)})
    enter(copy_of(NATO, tmp_path), {complete_key("road"): True, leaving: True, place_key("warsaw"): ("NW2408",)})
    setting = joined.setting()
    board = setting.board
    assert (board.terrain("NW0109"), board.has("road", "NW0109", "SW3710")) == ("urban", True)
    assert [board.has("road", f"{sheet}2020", f"{sheet}2021") for sheet in ("NW", "NE")] == [False, None]
    assert board.hexsides("road") == [("NW0109", "SW3710")]
    assert (board.place("warsaw"), board.place("iraq")) == ({"NW2408"}, {"SW2001"})
    assert "road" not in setting.crossings("NW2020")["NW2021"].unknown
    assert "road" in setting.crossings("NE2020")["NE2021"].unknown


def test_what_is_answered_in_the_campaign_serves_each_front(joined, tmp_path):
    answers = {feature_key("country", "NW0109"): "ussr", hexside_key("rail", "NW0115", "SW3717"): True}
    enter(joined, answers | {place_key("warsaw"): ("NW2408",), complete_key("blocked", "SW"): True})
    north, south = (copy_of(front, tmp_path).setting() for front in (NATO, MIDEAST))
    assert (north.places.has("ussr", "NW0109"), south.places.has("ussr", "SW3810")) == (True, True)
    assert south.board.has("rail", "SW3816", "SW3717")
    assert (north.board.place("warsaw"), south.board.place("warsaw")) == ({"NW2408"}, frozenset())
    assert (north.board.is_complete("blocked", "NW0505"), south.board.is_complete("blocked", "SW0505")) == (False, True)
    joined.learn({}, [feature_key("country", "NW0109")])
    assert copy_of(MIDEAST, tmp_path).setting().places.has("ussr", "SW3810") is None


def test_a_position_on_joined_sheets_survives_an_export(joined, tmp_path):
    enter(copy_of(MIDEAST, tmp_path), {terrain_key("SW3810"): "urban", complete_key("road"): True})
    enter(copy_of(NATO, tmp_path), {terrain_key("NW0109"): "swamp", hexside_key("road", "NW0120", OFF_MAP): True})
    played = Position(rules_for(joined.game, joined.scenario), joined.setting(), State(1, "us", "land-movement"))
    again = parse_position((text := position_text(played)).encode()).position
    assert position_text(again) == text
    assert (again.board.terrain("NW0109"), again.board.has("road", "SW0505", "SW0506")) == ("swamp", False)
    assert again.known.places.in_doubt("poland") == played.known.places.in_doubt("poland")


def test_a_game_goes_on_when_sheets_are_joined_under_one_of_its_units(tmp_path):
    copy, typed = copy_of(CAMPAIGN, tmp_path), position("a soviet armor 3-3-5 SW3810", sheet="SW", last="3952")
    start = Position(rules_for(copy.game, copy.scenario), copy.setting(), replace(typed.state))
    match = Match.start_from(tmp_path / "game.hexsight", start, tmp_path, Random(0))
    overlap_sheets(copy, "NW0115", "SW3816")
    enter(copy, {terrain_key("NW0109"): "swamp"})
    match.attempt("soviet", action("end-phase"))
    assert match.position.board.terrain(match.position.unit("a").location) == "swamp"
    match.close()


def test_a_shared_copy_brings_every_sheet_and_the_seams(joined, tmp_path):
    enter(joined, {feature_key("port", "NE2020"): "minor-port", terrain_key("NW0505"): "forest"})
    merge(compare(Shared(joined.game, holdings_of(joined.game, tmp_path)), friend := tmp_path / "friend", {}))
    assert copy_of(CAMPAIGN, friend).facts() == joined.facts()


def test_sheets_can_be_taken_apart_and_a_slip_is_refused(joined):
    with pytest.raises(BadInput, match="hide most of the other"):
        overlap_sheets(joined, "NE0115", "SE0816")
    part_sheets(joined)
    assert "SW3810" in joined.setting().board
