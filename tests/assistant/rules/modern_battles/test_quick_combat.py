"""Quick combat: the sums, the turn record and a hand-kept score, with no map."""

import pytest

from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from assistant.match import Match
from assistant.quick import quick_opening
from assistant.setting import Setting
from assistant.views import view
from tests.assistant.rules.scenes import asked
from tests.support.games import Playing


@pytest.fixture
def game():
    game, scenario = find_scenario("bundeswehr")
    return Playing(quick_opening(Setting(game, scenario, scenario.facts)))


def test_7_0_thirteen_against_four_in_a_town(game):
    shown = game.form("combat", attack=13, defense=4, terrain="town", table="active").working
    assert (shown.columns[shown.unshifted], shown.heading) == ("+9,11", "+4,5")
    assert {chance.result: round(6 * chance.share) for chance in shown.odds[0].chances} == {
        "Br": 1,
        "Ex": 2,
        "Ax": 1,
        "D2": 1,
        "D4": 1,
    }
    assert shown.outlook == ("3 more points would buy column +6,8.",)
    game.do("combat", attack=13, defense=4, terrain="town", table="active", die=1)
    assert game.position.state.last_combat.result.startswith("D4")


def test_two_strengths_and_a_roll_are_enough_and_the_table_is_remembered(game):
    game.do("combat", attack=5, defense=4, table="active").do("combat", attack=5, defense=4)
    shown = game.position.state.last_combat
    assert (shown.table, shown.heading) == ("Active", "+1")
    assert [line.real for line in game.lines if line.die] == [False, False]


def test_other_shifts_come_after_the_terrain_has_met_the_edge(game):
    assert game.form("combat", attack=0, defense=9, terrain="woods", other=-2).working.heading == "-4,3"


def test_8_15_guns_alone_need_d2(game):
    game.do("combat", attack=4, defense=4, table="fire", die=1)
    assert game.position.state.last_combat.result == "D1: no effect"


def test_a_shift_that_the_chart_lacks_is_asked_for_before_any_die_is_rolled(game):
    game.do("combat", attack=6, defense=2, terrain="river")
    assert asked(game) == {"chart/river/shift"}
    assert not any(line.die for line in game.lines)
    assert game.do("answer", picks={"chart/river/shift": 2}).position.state.last_combat.heading == "+1"


def test_the_turns_run_to_a_verdict_by_the_score_kept_by_hand(game):
    game.do("correct-score", picks={"side": "nato"}, amount=3)
    for _ in range(40):
        game.do("end-phase")
    assert game.position.state.verdict == "The NATO side wins, by 3 to 0 points."
    assert game.position.state.standings[-1] == (10, (0, 3))


def test_it_is_saved_and_shown_with_no_map_but_with_the_schedule(tmp_path):
    start = quick_opening(Copy(*find_scenario("dmz"), tmp_path).setting())
    Match.start_from(tmp_path / "game", start, tmp_path).close()
    match = Match.open(tmp_path / "game", tmp_path)
    seen = view(match, "north")
    match.close()
    assert (seen.board, seen.counters, seen.overlays, seen.record.arrivals) == ("", {}, (), (5,))
    assert [form.verb for form in seen.tools] == ["correct-score", "correct-turn", "correct-chart"]
