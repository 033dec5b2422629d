"""21.0 Screening, 22.0 Special forces and guerrillas, and 23.0 Fire control."""

import pytest

from tests.assistant.rules.cold_war_battles.scenes import (
    FOOT,
    GUN,
    PAIR,
    TANK,
    attack,
    bombard,
    ends,
    fighting,
    is_dead,
    judge,
    scene,
    strengths,
    zone,
)
from tests.assistant.rules.scenes import moves, refused

SCREEN = PAIR.replace("rebel infantry", "rebel cavalry")
GUERRILLA = FOOT.replace("infantry", "guerrilla")
IRREGULAR = {"on": ["special-forces"]}
AIMED = {"on": ["fire-control"]}
OTHER = "other hungarian-rebel infantry 1-2-4 0905\n"


def test_21_1_a_screen_picks_the_table():
    game = fighting(SCREEN, on=["screening"]).do("attack", by="tank", on="foot")
    assert (game.step, game.side) == ("cwb.screen", "hungarian")
    assert game.do("table", table="mobile").do("die", die=1).position.state.last_combat.table == "Mobile"


def test_21_1_not_with_other_troops_nor_without_the_option():
    mixed = fighting(SCREEN + OTHER.replace("0905", "0707"), on=["screening"])
    assert attack(mixed, on="foot other").step == attack(fighting(SCREEN)).step == "cwb.combat-roll"


@pytest.mark.parametrize(("off", "step"), [((), "cwb.combat-roll"), (("terrain-beats-screen",), "cwb.screen")])
def test_21_1_the_ruling_on_a_screen_in_a_suburb(off, step):
    assert fighting(SCREEN, on=["screening"], off=off, suburban="0707").do("attack", by="tank", on="foot").step == step


def test_22_1_irregulars_pay_one_a_hex_and_for_hexsides_and_gain_nothing_by_road():
    river = {"river": "0707/0708 0607/0708 0807/0708", "more": "[terrain]\nriver = { move = 1 }"}
    found = moves(scene(GUERRILLA, default="urban", road="0707 0706 0705", **river, **IRREGULAR), "foot")
    assert (found["0705"], found["0708"]) == (2, 2)


def test_22_2_they_have_no_zone_and_heed_none():
    start = scene(TANK + GUERRILLA, **IRREGULAR)
    assert (zone(start, "foot"), moves(start, "foot")["0704"], len(ends(start).split())) == ("", 4, 5)
    assert zone(scene(TANK + GUERRILLA), "foot")


@pytest.mark.parametrize("kind", ["police", "special-forces"])
def test_22_3_except_those_of_security_forces(kind):
    start = scene(TANK.replace("armor", kind) + GUERRILLA, **IRREGULAR)
    assert (max(moves(start, "foot").values()), ends(start)) == (2, "0607 0708 0807")


@pytest.mark.parametrize("phasing", ["soviet", "hungarian"])
def test_22_4_they_need_not_attack_and_oblige_no_attack(phasing):
    game = fighting(TANK + GUERRILLA, phasing=phasing, **IRREGULAR).do("end-phase")
    assert game.position.state.phase != "combat"


def test_22_4_bombardment_passes_them_by_but_close_support_does_not():
    start = scene(TANK + GUERRILLA + GUN, **IRREGULAR)
    assert (refused(judge, start, "gun", table=""), strengths(start, "tank gun")) == ("22.4", (8, 2))
    game = fighting(GUERRILLA + OTHER.replace("0905", "0707") + GUN, "DE", **IRREGULAR)
    bombard(game, on="foot other").do("die", die=1)
    assert (is_dead(game, "other"), game.position.unit("foot").marks, game.step) == (True, {"attacked"}, "cwb.combat")


def test_23_2_a_gun_fires_only_where_it_was_aimed():
    game = fighting(FOOT + OTHER + GUN, **AIMED).do("aim", at="0707", guns="gun")
    assert refused(bombard, game, on="other") == "23.2"
    assert bombard(game).step == "cwb.combat-roll"


def test_23_2_air_points_are_spent_as_they_are_aimed_and_keep_to_their_limit():
    game = fighting(FOOT + OTHER, air={"soviet/tac": 6}, **AIMED).do("aim", at="0707", tac=2)
    assert refused(game.do, "aim", at="0707", tac=2) == "12.6"
    game.do("no-more")
    assert (game.position.count("air/soviet/tac"), game.options("attack", "on").keys()) == (4, {"foot"})
    assert game.form("attack", on="foot").working.attack == 2


@pytest.mark.parametrize("aims", [True, False])
def test_23_2_the_defender_aims_his_protective_fire_too(aims):
    game = fighting(PAIR + GUN, phasing="hungarian", **AIMED)
    assert (game.step, game.side) == ("cwb.aim", "soviet")
    game.do("aim", at="0706", guns="gun") if aims else game.do("no-more")
    assert (attack(game, "foot", "tank").step == "cwb.protective-fire") == aims


def test_23_1_other_armies_need_not_aim():
    game = fighting(TANK + "gun hungarian-rebel artillery 3-1-6/1-4 0702\n", phasing="hungarian", **AIMED)
    assert bombard(game, on="tank").step == "cwb.combat-roll"
