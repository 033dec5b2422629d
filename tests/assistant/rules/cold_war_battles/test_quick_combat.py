import pytest

from assistant.files.catalog import find_scenario
from assistant.quick import quick_opening
from assistant.setting import Setting
from tests.assistant.rules.scenes import asked
from tests.support.games import Playing


@pytest.fixture(params=["budapest", "angola"])
def game(request):
    game, scenario = find_scenario(request.param)
    return Playing(quick_opening(Setting(game, scenario, scenario.facts)))


def test_10_16_five_against_two_on_a_hilltop(game):
    shown = game.do("combat", attack=5, defense=2, terrain="hilltop", table="assault", die=1).position.state.last_combat
    assert (shown.heading, shown.result[:2]) == ("+1", "A1")


def test_10_8_a_bombardment_needs_no_defense_and_has_results_of_its_own(game):
    assert [note.case for note in game.form("combat", attack=5, table="fire").hints] == ["10.10"]
    shown = game.do("combat", attack=5, defense=2, terrain="hilltop", table="fire", die=1).position.state.last_combat
    assert (shown.defense, shown.heading, shown.result, game.lines[-1].case) == (0, "+2,3", "BR: no effect", "9.15")


def test_a_missing_cell_is_asked_for_once(game):
    picks = {"attack": 5, "defense": 2, "table": "assault", "die": 4}
    assert asked(game.do("combat", **picks)) == {"table/assault/4/+2,3"}
    assert game.options("answer", "table/assault/4/+2,3")["DE"].label == "DE"
    game.do("answer", picks={"table/assault/4/+2,3": "D2"}).do("combat", **picks)
    assert (game.step, game.position.state.last_combat.result[:2]) == ("quick-combat", "D2")
    assert [line.die for line in game.lines if line.die] == [4, 4]


def test_shifts_are_netted_and_go_as_far_as_a_refit_in_the_monsoon(game):
    assert game.form("combat", attack=0, defense=9, terrain="hilltop", other=-1).working.heading == "-7"
    assert game.form("combat", attack=12, defense=0, other=5).working.heading == "+1"


def test_it_reminds_of_what_turns_on_the_units(game):
    terrain, cases = {"budapest": ("suburban", ["9.13", "18.1"]), "angola": ("savanna", ["18.1"])}[
        game.position.game.id
    ]
    assert [
        note.case for note in game.form("combat", attack=5, defense=2, terrain=terrain, table="mobile").hints
    ] == cases


@pytest.mark.parametrize("game", ["budapest"], indirect=True)
def test_9_13_the_last_table_is_proposed_again_unless_the_terrain_bars_it(game):
    game.do("combat", attack=5, defense=2, table="mobile", die=1)
    tables = [game.form("combat", attack=5, defense=2, terrain=name).working.table for name in ("clear", "suburban")]
    assert tables == ["Mobile", "Assault"]


def test_the_turns_run_to_a_verdict_by_the_levels_of_15_2(game):
    game.do("correct-score", picks={"side": game.position.all_sides[0]}, amount=9)
    while game.position.step:
        game.do("end-phase")
    assert game.position.state.verdict == "A draw, at 9 to 0 points (15.2)."
