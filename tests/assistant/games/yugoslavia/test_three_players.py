"""21.3 Battle for Zagreb."""

import pytest

from assistant.errors import Impossible
from assistant.units import ELIMINATED
from tests.assistant.games.yugoslavia.scenes import BATTLE, air, always, dead, opened, playing, points, staged, verdict
from tests.assistant.rules.scenes import (
    PAIR,
    TANK,
    attack,
    judge,
    moves,
    override,
    play_until,
    refused,
    resolve,
    retreats,
)
from tests.support.games import Playing

YANK = "yank american infantry 2-2-8 0806\n"
GUNS = "own yugoslav artillery 3-3-7/1-9 0711\ntheirs american artillery 1-2-7/2-12 1106\n"


def both_attacked(result, units=PAIR + YANK):
    return resolve(playing(BATTLE, units, 1, "combat", more=always(result)).do("die", die=1), on="foot yank")


def scored(units, **features):
    return staged(BATTLE, units, **{"zagreb": "1414", **features})


def test_21_38_they_set_up_and_move_in_the_order_soviet_nato_yugoslav():
    game, order = Playing(opened(BATTLE)).do("skip"), []
    for _ in range(3):
        order.append(game.side)
        override(game, "ready")
    play_until(game, 2, "soviet", "movement")
    assert order == ["soviet", "nato", "yugoslav"]
    assert [line.text.split()[2] for line in game.lines if "Movement" in line.text] == [
        "Soviet",
        "NATO",
        "Yugoslav",
        "Soviet",
    ]


def test_21_38_nato_and_the_yugoslavs_are_enemies():
    start = staged(BATTLE, "foot yugoslav infantry 2-3-8 0707\n" + YANK, phasing="nato")
    assert moves(start, "yank") == {}
    assert judge(start, "yank").working.heading == "-1"


def test_21_38_the_third_sides_zone_bars_a_retreat():
    assert retreats(staged(BATTLE, PAIR + "yank american infantry 2-2-8 0709")) == ("0607 0807", False)


def test_21_38_only_the_phasing_side_owes_attacks():
    game = playing(BATTLE, "foot yugoslav infantry 2-3-8 0707\n" + YANK, 1, "combat").do("die", die=1)
    assert game.do("end-phase").side == "nato"


def test_21_38_a_unit_next_to_both_enemies_attacks_both():
    game = playing(BATTLE, PAIR + YANK, 1, "combat").do("die", die=3)
    game.do("correct-ledger", entry="air/soviet", value=0)
    assert refused(attack, game) == "7.11"


def test_21_38_each_defending_side_adds_its_own_fire():
    game = attack(playing(BATTLE, PAIR + YANK + GUNS, 1, "combat").do("die", die=3), on="foot yank")
    with pytest.raises(Impossible):
        game.do("fire", side="yugoslav", guns="theirs")
    game.do("fire", side="nato", guns="theirs", air=3)
    assert [field.name for field in game.form("fire").fields] == ["guns"]
    game.do("fire", side="yugoslav", guns="own").do("die", die=1)
    assert game.position.state.last_combat.defense == 3 + 2 + 3 + 2 + 3
    assert air(game) == {"soviet": 4, "nato": 1, "yugoslav": 0}


def test_21_38_a_side_that_is_not_attacked_gives_no_fire():
    assert refused(judge, staged(BATTLE, PAIR + GUNS), fpf="theirs") == "8.41"


def test_21_38_a_gun_must_reach_its_own_sides_defender():
    start = staged(BATTLE, PAIR + YANK + "theirs american artillery 1-2-3/2-12 0710")
    assert refused(judge, start, on="foot yank", fpf="theirs") == "8.42"


def test_21_38_each_owner_turns_over_his_own_counter():
    units = TANK + "foot yugoslav infantry U-8 0707\nyank american infantry U-8 0806"
    game = attack(playing(BATTLE, units, 1, "combat").do("die", die=1), on="foot yank")
    game.do("turn-over", side="nato", picks={"yank/attack": 2, "yank/defense": 2})
    assert game.position.step.sides(game.position) == ("yugoslav",)


def test_21_38_each_owner_retreats_his_own_unit_clear_of_both_enemies():
    game = both_attacked("D1")
    assert set(game.position.step.sides(game.position)) == {"yugoslav", "nato"}
    assert set(game.options("retreat", "route", unit="foot")) == {"0607", "0708"}
    with pytest.raises(Impossible):
        game.do("retreat", side="nato", unit="foot", route="0708")
    game.do("retreat", side="nato", route="0906").do("retreat", side="yugoslav", route="0708")
    assert set(game.options("advance", "to")) == {"0707", "0806"}


def test_21_38_an_exchange_is_paid_for_both_defenders():
    game = both_attacked("Ex")
    assert {game.where(unit) for unit in ("tank", "foot", "yank")} == {ELIMINATED}


def test_21_38_either_victorious_defender_may_advance_and_one_cannot_decline_for_the_other():
    game = both_attacked("Ae").do("stay", side="yugoslav")
    assert game.do("advance", side="nato", to="0706").where("yank") == "0706"


def test_21_38_a_unit_is_attacked_and_a_gun_fires_in_both_enemy_turns():
    units = "foot yugoslav infantry 2-3-8 0707\n" + TANK + "yank american armor 3-2-12 0409\n" + GUNS
    game = playing(BATTLE, units, 1, "combat", more=always("Ae")).do("die", die=1)
    attack(game).do("fire", guns="own").do("die", die=1).do("stay").do("end-phase")
    game.do("move", unit="yank", to="0607").do("end-phase").do("die", die=1)
    assert attack(game, "yank").do("fire", guns="own").do("die", die=1).position.state.last_combat.defense == 6


def test_17_0_the_yugoslav_roll_gives_points_only_to_the_invaders():
    game = playing(BATTLE, PAIR + "para american parachute U-4 paradrop", 1, "combat", "yugoslav").do("die", die=1)
    assert (air(game), game.step) == ({"soviet": 7, "nato": 0, "yugoslav": 0}, "mb.combat")
    assert not any("paradrop" in line.text for line in game.lines)


def test_17_0_the_yugoslavs_have_no_ally_to_lend_them_air():
    assert refused(judge, staged(BATTLE, PAIR, phasing="yugoslav"), "foot", "tank", air=2) == "17.0"


@pytest.mark.parametrize(
    ("unit", "by_road", "into_town"),
    [
        ("soviet armor U-12", 2, 6),
        ("american armor U-12", 2, 6),
        ("italian infantry U-8", 2, 4),
        ("american helicopter 2-3-2/2-30", 1, 1),
        ("yugoslav armor U-12", 0.5, 0.5),
    ],
)
def test_21_38_the_militia_slows_both_invaders(unit, by_road, into_town):
    features = {"road": "0706 0707 0708", "woods": "0706", "town": "0708"}
    costs = moves(staged(BATTLE, f"a {unit} 0707", **features), "a")
    assert (costs["0706"], costs["0708"]) == (by_road, into_town)


def test_21_39_the_invaders_score_only_each_others_losses():
    units = dead("soviet", 1) + dead("american", 1) + dead("italian", 1) + dead("yugoslav", 9)
    assert points(scored(units)) == {"soviet": 8, "nato": 4, "yugoslav": 0}


def test_21_39_nato_traces_only_west_and_the_yugoslavs_contest_hexes():
    west, south = "0106 0206 0306 0406 0506 0606 0706 0806", " ".join(f"08{row:02}" for row in range(6, 15))
    assert [points(scored(YANK, zagreb="0806 0906", road=road))["nato"] for road in (south, west)] == [0, 20]
    held = scored(YANK + "foot yugoslav infantry U-8 1006", zagreb="0806 0906", road=f"{west} 0906")
    assert points(held)["nato"] == 10


@pytest.mark.parametrize(
    ("americans", "soviets", "words"),
    [
        (11, 6, "The Soviet side wins, with a Substantive victory, at 55 to 24 points."),
        (1, 13, "The NATO side wins, with a Decisive victory, at 52 to 5 points."),
        (12, 10, "The Soviet side wins, with a Marginal victory, at 60 to 40 points. The Yugoslav side wins too."),
        (12, 15, "The Yugoslav side wins: the invaders draw, at 60 to 60 points."),
        (10, 1, "The Yugoslav side wins: neither invader has over 50 points, at 50 to 4 points."),
    ],
)
def test_21_39_the_yugoslavs_win_unless_an_invader_wins_well(americans, soviets, words):
    assert verdict(scored(dead("american", americans) + dead("soviet", soviets))) == words


def test_21_39_the_yugoslavs_are_not_asked_for_roads_at_the_end():
    game = playing(BATTLE, "foot yugoslav infantry U-8 0707", 16, "combat", "yugoslav", zagreb="0707", unknown=["road"])
    assert game.do("die", die=3).do("end-phase").position.state.verdict.startswith("The Yugoslav side wins")
