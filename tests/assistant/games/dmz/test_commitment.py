"""22.14, 22.17, 22.24, 22.34 and 22.35: who may move, who arrives, and who may use the Active table."""

import pytest

from assistant.games.dmz import rulings
from tests.assistant.games.dmz.scenes import NORTH, PAIR, cited, fight, fighting, playing, rows, scene, until
from tests.assistant.rules.scenes import judge, moves, put, refused

RESERVE = "".join(f'r{n} south-korean infantry U-8 0{n}13 formation = "RR"\n' for n in range(1, 5))
HELD = 'marks = ["uncommitted"]'
CAMPS = "".join(f"a{n} american infantry 2-2-8 0{n}10 {HELD}\n" for n in range(1, 7))
COUNTERSTROKE = {"scenario": "counterstroke", "phasing": "south", "last": "3926"}


def waiting(force, nation="american", count=1):
    return "".join(f'w{n} {nation} infantry U-8 reinforcements force = "{force}"\n' for n in range(count))


def arrivals(game):
    return tuple(game.position.count(f"arrival/{force}") for force in ("ninth", "division-1a"))


@pytest.mark.parametrize(
    ("scenario", "turn", "free"),
    [("battle-for-seoul", 1, 0), ("battle-for-seoul", 2, 3), ("battle-for-seoul", 3, 4), ("us-withdrawal", 1, 4)],
)
def test_22_14_the_ready_reserve_moves_by_stages(scenario, turn, free):
    game = playing(RESERVE, scenario=scenario, turn=turn, phasing="south")
    for n in range(1, free + 1):
        assert game.do("move", unit=f"r{n}", to=f"0{n}12").where(f"r{n}") == f"0{n}12"
    assert free == 4 or refused(game.do, "move", unit="r4", to="0412") == "22.14"


def test_22_14_a_reserve_unit_that_leaves_the_map_is_one_of_the_three():
    game = playing(RESERVE, turn=2, phasing="south").do("exit", unit="r3", **{"from": "0314"})
    game.do("move", unit="r1", to="0112").do("move", unit="r2", to="0212")
    assert refused(game.do, "move", unit="r4", to="0412") == "22.14"


def test_22_14_the_die_releases_us_units_and_twice_as_many_after_turn_one():
    game = playing(CAMPS, turn=1, phasing="south").do("die", die=2).do("release", units=["a1", "a2"])
    assert refused(game.do, "move", unit="a3", to="0309") == "22.14"
    game.do("move", unit="a1", to="0109")
    while game.step != "dmz.release-roll":
        game.do("end-phase")
    assert moves(game.do("die", die=2).position, "a6")


def test_22_14_an_attack_releases_a_us_unit():
    game = fight(fighting(f"{NORTH}s american infantry 2-9-8 0707 {HELD}"), die=3)
    assert "uncommitted" not in game.position.unit("s").marks


def test_22_12_us_units_stay_stacked_only_until_they_are_released():
    stack = "".join(f"a{n} american infantry U-8 0707 {HELD}\n" for n in range(3))
    game = playing(stack, turn=1, phasing="south").do("die", die=1).do("release", units="a0")
    assert refused(game.do, "end-phase") == "5.31"
    assert game.do("move", unit="a0", to="0708").do("end-phase").position.state.phase == "combat"


def test_22_17_the_souths_active_table_waits_for_the_last_us_unit():
    assert refused(judge, scene(PAIR + CAMPS, phasing="south"), "s", "n", table="active") == "22.17"
    assert judge(scene(PAIR + CAMPS), "n", "s", table="active").table == "active"


@pytest.mark.parametrize(("off", "step"), [("", "mb.choose-table"), ("absent-are-released", "mb.combat")])
def test_22_27_us_units_that_have_not_arrived_count_as_released(off, step):
    game = playing(PAIR + waiting("us-division"), scenario="us-withdrawal", turn=1, phasing="south", off=off)
    assert game.do("end-phase").step == step
    assert cited(game, rulings.ABSENT_ARE_RELEASED)


@pytest.mark.parametrize(("scenario", "north"), [("battle-for-seoul", 3), ("us-withdrawal", 3), ("counterstroke", 1)])
def test_22_17_and_22_37_each_side_has_its_turns_on_the_active_table(scenario, north):
    start = scene(PAIR, scenario=scenario)
    assert [start.rules.active_turns(start, side) for side in ("north", "south")] == [north, 3]


def test_22_24_three_us_units_enter_on_turn_nine_and_the_rest_on_ten():
    road = "off 0714 0713 0712 0711"
    game = playing(waiting("us-division", count=4), scenario="us-withdrawal", turn=8, phasing="south", road=road)
    assert refused(game.do, "move", unit="w0", to="0714") == "13.0"
    assert list(until(game, 9, "south").options("enter", "entry", unit="w0")) == ["0714"]
    for n in range(3):
        game.do("move", unit=f"w{n}", to=f"071{n + 1}")
    assert refused(game.do, "move", unit="w3", to="0714") == "22.24"
    assert until(game, 10, "south").do("move", unit="w3", to="0714").where("w3") == "0714"


@pytest.mark.parametrize(("force", "due"), [("capital-1", 1), ("capital-2", 2)])
def test_22_34_a_capital_group_may_enter_by_1926_a_turn_late(force, due):
    games = [playing(waiting(force, "south-korean"), turn=turn, **COUNTERSTROKE) for turn in (due, due + 1)]
    assert [list(game.options("enter", "entry", unit="w0")) for game in games] == [["0126"], ["0126", "1926"]]


def test_22_34_and_22_35_entering_chorwon_calls_up_both_reserves():
    game = playing("s american infantry U-8 3609\n" + waiting("ninth", "south-korean"), **COUNTERSTROKE)
    assert arrivals(game.do("move", unit="s", to="3608")) == (6, 4)
    assert refused(until(game, 5, "south").do, "move", unit="w0", to="3914") == "13.0"
    assert until(game, 6, "south").do("move", unit="w0", to="3914").where("w0") == "3914"


def test_22_35_crossing_the_air_defense_line_calls_up_only_the_northern_armor():
    game = playing("s american infantry U-8 0707", north_korean_air_defense=rows(1, 6), **COUNTERSTROKE)
    assert arrivals(game.do("move", unit="s", to="0706")) == (None, 4)


def test_22_34_a_unit_that_is_put_in_chorwon_by_hand_counts_too():
    game = put(playing("s american infantry U-8 0707", **COUNTERSTROKE), "s", "3608")
    assert arrivals(game.do("end-phase")) == (6, 4)
