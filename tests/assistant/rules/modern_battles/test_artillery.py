"""8.0 Artillery and 9.0 Air Power."""

import pytest

from assistant.errors import Impossible
from assistant.units import ELIMINATED
from tests.assistant.rules.scenes import (
    FOOT,
    PAIR,
    TANK,
    attack,
    column,
    fighting,
    judge,
    play_until,
    put,
    refused,
    resolve,
    scene,
)
from tests.support.games import Playing, position

GUN = "gun soviet artillery 4-1-5/1-9 0702\n"
CLOSE = "close soviet artillery 4-1-5/1-9 0706\n"
COVER = "cover yugoslav artillery 3-2-4/1-9 0711\n"
FLANK = "flank yugoslav infantry 1-2-8 0806\n"
SECOND_FIGHT = "wing soviet armor 4-2-12 1010\nnext yugoslav infantry 1-2-8 0910\n"
RIVER = {"river": "0706/0707", "more": "[terrain]\nriver = { shift = 2 }"}


def test_8_11_and_8_12_range_counts_the_target_but_not_the_gun():
    assert judge(scene(FOOT + GUN), "gun").working.attack == 4
    assert refused(judge, scene(FOOT + GUN.replace("0702", "0701")), "gun") == "8.11"


def test_8_11_a_barrage_is_never_owed():
    assert fighting(FOOT + GUN).do("end-phase").position.state.phasing == "nato"


def test_8_13_a_barrage_alone_hits_one_hex():
    assert refused(judge, scene(FOOT + FLANK + GUN), "gun", "foot flank") == "8.13"


@pytest.mark.parametrize("result", ["Ae", "A1", "Br", "D1"])
def test_8_14_and_8_15_a_barrage_alone_risks_nothing_and_needs_d2(result):
    game = fighting(FOOT + GUN, result)
    assert judge(game.position, "gun", die=1).result == "none"
    resolve(game, "gun")
    assert (game.where("gun"), game.where("foot"), game.step) == ("0702", "0707", "mb.combat")


def test_8_15_a_barrage_alone_can_drive_off_or_kill():
    assert resolve(fighting(FOOT + GUN, "D2"), "gun").do("retreat", route="0709").step == "mb.combat"
    assert resolve(fighting(FOOT + GUN, "De"), "gun").where("foot") == ELIMINATED


@pytest.mark.parametrize(("units", "by"), [(GUN, "gun"), (CLOSE, "close"), ("", "")])
def test_8_15_guns_and_air_alone_use_the_mobile_table(units, by):
    assert judge(scene(FOOT + units), by, air=1, table="").table == "mobile"
    assert refused(judge, scene(FOOT + units), by, air=1, table="active") == "8.15"


def test_8_15_holds_once_the_ground_attackers_are_corrected_away():
    game = attack(fighting(PAIR + GUN + COVER), "tank gun", table="active").do("fire", guns="cover")
    working = put(game, "tank", "box:eliminated").position.step.describe(game.position).working
    assert (working.table, working.attack, working.defense) == ("Mobile", 4, 3)


def test_8_21_and_8_22_a_barrage_joins_in_if_one_defender_is_in_range():
    start = scene(PAIR + FLANK + "gun soviet artillery 4-1-3/1-9 1105")
    assert judge(start, "tank gun", "foot flank", air=2).working.attack == 11


def test_8_31_a_gun_in_contact_must_attack_with_its_barrage():
    game = fighting(FOOT + CLOSE)
    assert "7.12" in refused(game.do, "end-phase")
    assert judge(game.position, "close").working.attack == 4


def test_8_32_a_gun_in_contact_attacks_its_neighbours_only():
    start = scene(FOOT + FLANK + CLOSE + "far yugoslav infantry 1-2-8 0709")
    assert judge(start, "close", "foot flank").working.defense == 5
    assert refused(judge, start, "close", "far") == "8.31 8.32"
    assert refused(judge, start, "close", "foot far") == "7.23 8.32"


def test_8_33_a_gun_in_contact_suffers_the_result():
    assert resolve(fighting(FOOT + CLOSE, "Ae"), "close").where("close") == ELIMINATED
    game = resolve(fighting(FOOT + CLOSE, "Br"), "close").do("retreat", route="0705")
    assert (game.where("close"), game.where("foot")) == ("0705", "0707")


def test_8_33_a_gun_in_contact_pays_for_an_exchange_with_its_barrage():
    game = resolve(fighting(FOOT + CLOSE + "wing soviet armor 6-2-12 0606", "Ex"), "close wing")
    assert game.do("lose", units="close").where("wing") == "0606"


def test_8_41_a_gun_in_contact_gives_no_fire():
    assert refused(judge, scene(PAIR + COVER + "wing soviet armor 4-2-12 0712"), fpf="cover") == "8.41"


def test_8_41_a_gun_that_was_shelled_gives_no_fire_even_if_unharmed():
    game = resolve(fighting(PAIR + COVER, "A1", air=1), "", "cover", air=1)
    assert attack(game).step == "mb.combat-roll"


def test_8_41_a_displaced_gun_gives_no_fire():
    assert refused(judge, scene(PAIR + COVER.strip() + ' marks = ["displaced"]'), fpf="cover") == "8.41"


def test_8_41_a_gun_fires_once_in_a_phase():
    game = attack(fighting(PAIR + COVER + SECOND_FIGHT, "De")).do("fire", guns="cover").do("die", die=1).do("stay")
    assert attack(game, "wing", "next").step == "mb.combat-roll"


@pytest.mark.parametrize(("result", "fires"), [("A1", False), ("D1", True)])
def test_8_41_a_gun_fires_in_both_phases_unless_it_was_driven_back(result, fires):
    game = resolve(fighting(FOOT + CLOSE + "post soviet armor 4-2-12 0905", result), "close")
    if result == "A1":
        game.do("retreat", route="0705").do("stay")
    play_until(game, 2, "nato", "movement")
    put(put(game, "close", "0703"), "foot", "0906").do("end-phase").do("die", die=3)
    attack(game, "foot", "post")
    assert ("close" in game.options("fire", "guns")) == fires


def test_8_42_range_is_counted_to_the_friend():
    assert judge(scene(PAIR + COVER), fpf="cover").working.defense == 5
    assert refused(judge, scene(PAIR + COVER.replace("0711", "0702")), fpf="cover") == "8.42"


def test_8_43_and_8_44_fire_adds_to_the_defense_and_shares_no_result():
    game = attack(fighting(PAIR + COVER, "De")).do("fire", guns="cover").do("die", die=1)
    assert (game.position.state.last_combat.defense, game.where("cover")) == (5, "0711")


@pytest.mark.parametrize(("units", "by"), [(GUN, "gun"), (CLOSE, "close")])
def test_8_45_there_is_no_fire_against_guns_alone(units, by):
    game = fighting(FOOT + COVER + units)
    assert refused(judge, game.position, by, fpf="cover") == "8.45"
    assert attack(game, by).step == "mb.combat-roll"


def test_8_5_a_gun_defends_with_its_defense_alone():
    start = scene(TANK + COVER.replace("0711", "0707"))
    assert judge(start, on="cover").working.defense == 1
    assert refused(judge, start, on="cover", fpf="cover") == "8.41"


def test_8_61_nothing_blocks_a_gun():
    start = scene(FOOT + GUN + "screen yugoslav infantry 1-2-8 0705", mountain="0703 0704")
    assert column(start, "gun") == "+1"


def test_8_62_against_guns_the_hex_counts_and_the_hexside_does_not():
    assert column(scene(FOOT + GUN, grove="0707"), "gun") == "0"
    assert column(scene(FOOT + CLOSE, **RIVER), "close") == "+1"


def test_8_62_a_hexside_counts_if_all_but_the_guns_cross_it():
    start = scene(PAIR + "wing soviet armor 4-2-12 0606\nclose soviet artillery 4-1-5/1-9 0806", **RIVER)
    assert column(start, "tank close") == "+2,3"
    assert column(start, "tank wing") == "+6,8"


def test_9_11_and_9_13_a_point_is_a_point_anywhere():
    working = judge(scene(TANK + "foot american infantry 2-3-8 0707"), air=3, air_fpf=2).working
    assert (working.attack, working.defense) == (8, 5)
    assert judge(scene("foot yugoslav infantry 2-3-8 1414"), "", air=6).working.attack == 6


def test_9_12_points_are_shared_out_until_they_are_gone():
    game = resolve(fighting(FOOT + FLANK, "A1", air=5), "", air=3)
    with pytest.raises(Impossible):
        attack(game, "", "flank", air=3)
    assert resolve(game, "", "flank", air=2).position.count("air/soviet") == 0


@pytest.mark.parametrize("points", [10, 8])
def test_9_0_9_14_and_9_15_a_turns_points_serve_twice_and_are_not_saved(points, monkeypatch):
    units = "tank kestrian armor 5-3-12 1405\nfoot marenne infantry 2-3-8 1205"
    start = position(units, game="ossel", head='turn = 1\nphase = "combat"', board="")
    monkeypatch.setitem(start.scenario.special.raw("air"), "kestrian", [points, 3])
    game = attack(Playing(start), "", air=points).do("die", die=6)
    assert game.position.count("air/kestrian") == 0
    game.do("end-phase").do("move", unit="foot", to="1305").do("end-phase").do("table", table="mobile")
    assert attack(game, "foot", "tank").form("fire", air=points).working.defense == 3 + points
    game.do("fire")
    play_until(put(game, "foot", "box:eliminated"), 2, "kestrian", "combat")
    assert game.position.count("air/kestrian") == 3
