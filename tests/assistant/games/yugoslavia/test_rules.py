"""12.0, 15.0, 16.0, 19.0 and 20.0."""

import pytest

from assistant.errors import Impossible
from tests.assistant.rules.scenes import (
    FOOT,
    PAIR,
    TANK,
    attack,
    fighting,
    judge,
    moves,
    refused,
    resolve,
    retreats,
    scene,
)

HELICOPTER = "foot american helicopter 2-3-2/2-30 0707\n"
MOAT = "0707/0606 0707/0607 0707/0706 0707/0708 0707/0806 0707/0807"
ROAD = "0707 0708"
ALLIES = PAIR + "ally american infantry 2-2-8 0806\n"


def step_cost(nation, allowance, **features):
    start = scene(f"a {nation} infantry 1-1-{allowance} 0707", more="[terrain]\ntown = { move = 2 }", **features)
    return moves(start, "a")["0708"]


@pytest.mark.parametrize(("allowance", "cost"), [(12, 3.5), (4, 4)])
def test_12_1_a_river_costs_three_more_even_by_road(allowance, cost):
    assert step_cost("american", allowance, river=MOAT, road=ROAD) == cost


@pytest.mark.parametrize(("allowance", "crosses"), [(4, True), (8, True), (30, True), (9, False), (12, False)])
def test_12_2_the_allowance_decides_who_retreats_over_a_river(allowance, crosses):
    start = scene(TANK + f"foot yugoslav infantry 1-1-{allowance} 0707", river=MOAT)
    assert retreats(start) == ("0607 0708 0807" if crosses else "", False)


def test_12_2_is_cited_for_a_retreat_into_the_river():
    units = TANK + "foot yugoslav armor 3-2-12 0707"
    assert refused(resolve(fighting(units, "D1", river="0707/0708")).do, "retreat", route="0708") == "12.2"


def test_15_11_soviets_get_nothing_from_a_road():
    assert step_cost("soviet", 12, woods="0708", road=ROAD) == 2
    assert step_cost("yugoslav", 12, woods="0708", road=ROAD) == 0.5


@pytest.mark.parametrize(("allowance", "cost"), [(12, 6), (9, 6), (8, 4), (4, 4)])
def test_15_12_towns_are_dear_for_soviets_and_their_paratroops(allowance, cost):
    assert step_cost("soviet", allowance, town="0708", road=ROAD) == cost


def test_15_12_others_pay_the_chart_for_a_town():
    assert step_cost("yugoslav", 12, town="0708") == 2


@pytest.mark.parametrize("features", [{"rough": "0708"}, {"town": "0708"}, {"road": ROAD}])
def test_15_13_an_allowance_of_4_pays_one_a_hex(features):
    assert step_cost("yugoslav", 4, **features) == 1


def test_15_13_an_allowance_of_8_pays_two_for_broken_and_rough():
    assert [step_cost("yugoslav", 8, **{terrain: "0708"}) for terrain in ("broken", "rough")] == [2, 2]
    assert step_cost("yugoslav", 8, rough="0708", road=ROAD) == 0.5


def test_16_11_the_helicopter_pays_one_a_hex_so_no_map_is_needed():
    assert moves(scene(HELICOPTER, default="rough", river=MOAT, road=ROAD), "foot")["0708"] == 1
    assert moves(scene(HELICOPTER, default="", unknown=["river", "road"]), "foot")["0714"] == 7


def test_16_12_only_adjacent_guns_and_air_hit_the_helicopter():
    start = scene(HELICOPTER + "gun soviet artillery 4-1-8/1-9 0702\nclose soviet artillery 3-1-7/1-9 0706")
    assert refused(judge, start, "gun close") == "16.12"
    assert judge(start, "close", air=2).working.attack == 5


def test_16_13_the_helicopter_flies_through_zones_but_not_units():
    costs = moves(scene(HELICOPTER + TANK), "foot")
    assert (costs["0605"], costs["0705"]) == (2, 3)
    assert "0706" not in costs


def test_16_13_the_helicopter_cannot_retreat_through_a_zone():
    assert retreats(scene(HELICOPTER + TANK + "rear soviet armor 4-2-12 0708")) == ("", False)


def test_16_14_the_helicopter_has_a_zone_and_gives_fire():
    assert moves(scene(HELICOPTER + TANK), "tank") == {}
    start = scene(TANK + "foot american infantry 2-2-8 0707\ncover american helicopter 2-3-2/2-30 0709")
    assert judge(start, fpf="cover").working.defense == 5


def test_19_0_the_table_is_picked_for_each_attack_before_defensive_fire():
    game = fighting(PAIR + "wing soviet armor 4-2-12 1010\nnext yugoslav infantry 1-2-8 0910", "De")
    with pytest.raises(Impossible, match="table"):
        game.do("attack", by="tank", on="foot")
    assert resolve(game, table="active").position.state.last_combat.table == "Active"
    assert resolve(game.do("stay"), "wing", "next").position.state.last_combat.table == "Mobile"


def test_19_0_gives_guns_alone_no_choice():
    game = attack(fighting(FOOT + "gun soviet artillery 4-1-8/1-9 0702"), "gun", table="active")
    assert game.position.step.attack.table == "mobile"


def test_20_0_allies_are_friends():
    start = scene(FOOT + "ally american infantry 2-2-8 0708")
    assert moves(start, "foot")["0709"] == 2


@pytest.mark.parametrize(
    ("gun", "defender", "allowed"),
    [
        ("american", "italian", True),
        ("italian", "american", True),
        ("yugoslav", "yugoslav", True),
        ("american", "yugoslav", False),
        ("yugoslav", "italian", False),
    ],
)
def test_20_11_fire_stays_within_a_nation_or_within_nato(gun, defender, allowed):
    start = scene(TANK + f"foot {defender} infantry 2-3-8 0707\ncover {gun} artillery 1-2-7/1-9 0711")
    if allowed:
        assert judge(start, fpf="cover").working.defense == 5
    else:
        assert refused(judge, start, fpf="cover") == "20.11"


def test_20_11_nato_air_does_not_protect_yugoslavs():
    assert refused(judge, scene(PAIR), air_fpf=1) == "20.11"
    assert attack(fighting(PAIR, their_air=4)).step == "mb.combat-roll"


def test_20_12_a_mixed_defense_has_the_fire_of_both():
    start = scene(ALLIES + "own yugoslav artillery 3-3-7/1-9 0711\ntheirs american artillery 1-2-7/2-12 1106")
    assert judge(start, on="foot ally", fpf="own theirs", air_fpf=1).working.defense == 11


def test_20_12_range_is_traced_to_the_guns_own_nation():
    start = scene(ALLIES + "theirs american artillery 1-2-3/2-12 0710")
    assert refused(judge, start, on="foot ally", fpf="theirs") == "20.12"
