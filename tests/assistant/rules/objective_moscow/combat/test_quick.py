import pytest

from assistant.engine.options import with_switches
from assistant.files.catalog import find_scenario
from assistant.quick import quick_opening
from assistant.setting import Setting
from tests.support.games import Playing


@pytest.fixture
def game():
    game, scenario = find_scenario("objective-moscow/korea-minigame")
    return Playing(quick_opening(Setting(game, scenario, scenario.facts)))


def test_11_33_halved_against_doubled(game):
    shown = game.do("combat", attack=99, defense=5, terrain="rough", halved=1, die=1).position.state.last_combat
    assert (shown.attack, shown.defense, shown.heading, shown.result[:2]) == (49.5, 10, "4-1", "De")


def test_mountain_troops_out_of_supply_and_a_shift(game):
    shown = game.form("combat", attack=21, defense=2, terrain="broken", defenders="both", other=1).working
    assert (shown.defense, shown.columns[shown.unshifted], shown.heading) == (3, "7-1, 8-1, 9-1", "10-1+")


def test_under_1_4_takes_no_die(game):
    shown = game.do("combat", attack=1, defense=5).position.state.last_combat
    assert (shown.die, shown.result[:2]) == (None, "Ae")


def test_a_missing_cell_is_asked_for_or_left_to_the_players(game):
    game.do("combat", attack=4, defense=2, die=5).do("skip")
    assert game.position.state.last_combat.result == "?: read it from your table"
    game.do("combat", attack=4, defense=2, die=5).do("answer", picks={"table/combat/5/2-1": "A1"})
    assert game.position.state.last_combat.result[:2] == "A1"


def test_a_nuclear_attack_asks_for_the_shift_of_its_terrain(game):
    game.position = with_switches(game.position, {"nuclear": True})
    game.do("combat", attack=6, table="nuclear", terrain="urban", die=1)
    assert game.do("answer", picks={"chart/urban/nuclear": 2}).position.state.last_combat.heading == "4"
