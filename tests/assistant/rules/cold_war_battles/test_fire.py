"""10.0 Ranged combat, 11.0 Suppression and 12.0 Airpower. The table rows that give results are made up."""

import pytest

from tests.assistant.rules.cold_war_battles.scenes import (
    FOOT,
    GUN,
    MPLA,
    PAIR,
    SADF,
    attack,
    bombard,
    column,
    fighting,
    is_dead,
    is_suppressed,
    judge,
    resolve,
    scene,
    strengths,
)
from tests.assistant.rules.scenes import refused
from tests.assistant.rules.switching import cited

COVER = "cover hungarian-rebel artillery 2-4-3/1-4 0710\n"
STACK = FOOT + "other hungarian-rebel infantry 1-5-4 0707\n"
SHAKEN = FOOT.strip() + " suppressed = true\n"
FLAK = "flak mpla air-defense 0-1-4 0709\n"


def fire(start, by="gun", on="foot", **more):
    return judge(start, by, on, **{"table": "", **more})


def test_10_3_range_counts_the_target_and_not_the_gun():
    assert fire(scene(FOOT + GUN.replace("0702", "0701"))).working.attack == 3
    assert refused(fire, scene(FOOT + GUN.replace("0702", "0601").replace("-6/", "-5/"))) == "10.3"
    assert fire(scene(FOOT + "gun soviet missile 3-1-U/1-4 1401\n")).working.attack == 3


def test_10_1_a_gun_fires_once_in_a_phase():
    game = bombard(fighting(FOOT + GUN + "other hungarian-rebel infantry 1-2-4 0905\n", "A1")).do("die", die=1)
    assert refused(bombard, game, on="other") == "9.3"


def test_10_6_a_bombardment_is_on_one_hex():
    assert refused(fire, scene(FOOT + GUN + "other hungarian-rebel infantry 1-2-4 0806\n"), on="foot other") == "10.6"


def test_10_9_a_bombardment_uses_the_mobile_table_in_any_terrain():
    start = scene(FOOT + GUN, suburban="0707")
    assert (fire(start).table, refused(fire, start, table="assault")) == ("mobile", "10.9")


@pytest.mark.parametrize(("terrain", "heading"), [("clear", "+2,3"), ("hilltop", "+1")])
def test_10_10_three_points_against_two_units_are_two_rolls(terrain, heading):
    game = bombard(fighting(STACK + GUN, **{terrain: "0707"}), on="foot other")
    for _ in range(2):
        assert game.step == "cwb.combat-roll"
        shown = game.do("die", die=1).position.state.last_combat
        assert (shown.defense, shown.heading, shown.result.partition(": ")[2]) == (0, heading, "no effect")
    assert game.step == "cwb.combat"


def test_10_11_close_support_need_reach_only_one_of_the_hexes():
    start = scene(
        PAIR + GUN.replace("-6/", "-4/").replace("0702", "0803") + "other hungarian-rebel infantry 1-2-4 0806\n"
    )
    assert strengths(start, "tank gun", "foot other") == (8, 4)


def test_10_12_a_gun_beside_an_enemy_attacks_it_as_troops_do():
    units = FOOT + GUN + "near hungarian-rebel infantry 1-2-4 0701\n"
    assert refused(fire, scene(units)) == "10.12"
    assert strengths(scene(units), "gun", "near") == (3, 2)
    assert is_dead(resolve(fighting(units, "AE"), "gun", "near"), "gun")


def test_a_cliff_does_not_stop_a_bombardment():
    assert fire(scene(FOOT + GUN.replace("0702", "0706"), cliff="0706/0707")).working.defense == 0


def test_10_13_protective_fire_adds_to_the_defense_once_in_a_phase():
    units = PAIR + COVER + "friend soviet infantry 2-2-4 1009\nother hungarian-rebel infantry 1-2-4 0909\n"
    game = attack(fighting(units, "AE")).do("fire", guns="cover").do("die", die=1)
    assert game.position.state.last_combat.defense == 6
    assert attack(game.do("stay"), "friend", "other").step == "cwb.combat-roll"


@pytest.mark.parametrize(
    ("units", "by", "case"),
    [
        (PAIR + COVER.replace("0710", "0711"), "tank", "10.14"),
        (PAIR + COVER + "near soviet infantry 1-1-4 0711\n", "tank", "10.14"),
        (PAIR + COVER.strip() + " suppressed = true\n", "tank", "11.3"),
        (FOOT + COVER + GUN, "gun", "10.14"),
    ],
)
def test_10_14_no_protective_fire(units, by, case):
    assert refused(fire, scene(units), by, fpf="cover") == case


@pytest.mark.parametrize(
    ("result", "step"), [("A1", "cwb.protective-fire"), ("D1", "cwb.combat-roll"), ("D2", "cwb.combat-roll")]
)
def test_10_14_a_gun_that_was_shelled_still_fires_unless_it_retreated_or_was_suppressed(result, step):
    game = bombard(fighting(PAIR + COVER + GUN.replace("0702", "0410"), result), on="cover").do("die", die=1)
    if game.step == "cwb.retreat":
        game.do("retreat", unit="cover", route="0709")
    assert attack(game).step == step


def test_10_15_a_gun_defends_with_its_defense():
    assert strengths(scene(PAIR.replace("infantry 1-2-4", "artillery 2-4-3/1-4") + COVER), fpf="cover") == (5, 5)


def test_10_16_five_against_two_on_a_hilltop():
    start = scene(PAIR + GUN.replace("3-1-6", "5-1-6"), hilltop="0707")
    assert (column(start), fire(start).working.heading) == ("+1", "+2,3")


def test_10_16_no_hexside_counts_against_a_bombardment():
    assert fire(scene(FOOT + GUN, river="0706/0707")).working.heading == "+2,3"


def test_18_1_a_gun_on_a_hilltop_shifts_right_alone_or_in_support():
    start = scene(PAIR + GUN, hilltop="0702")
    assert (fire(start).working.heading, column(start, "tank gun")) == ("+4,5", "+9,10,11")


@pytest.mark.parametrize("result", ["AE", "A2", "A1", "BR", "AX"])
def test_9_15_other_results_of_a_bombardment_are_void(result):
    assert fire(scene(FOOT + GUN, result=result), die=1).result == "none"


@pytest.mark.parametrize("result", ["DE", "EX"])
def test_9_15_a_kill_takes_one_unit_and_suppresses_the_rest(result):
    game = bombard(fighting(STACK + GUN, result), on="foot other").do("die", die=1).do("die", die=2)
    game.do("answer", picks={"table/mobile/2/+2,3": "A1"})
    assert (is_dead(game, "foot"), is_suppressed(game, "other"), game.where("gun")) == (True, True, "0702")


@pytest.mark.parametrize(
    ("units", "result", "expected"),
    [
        (FOOT, "D1", ("cwb.retreat", False)),
        (FOOT, "D3", ("cwb.combat", True)),
        (SHAKEN, "D2", ("cwb.retreat", True)),
        (SHAKEN.replace("1-2-4", "1-2-0"), "D4", ("cwb.combat", True)),
    ],
)
def test_9_15_a_bombardment_drives_back_or_suppresses(units, result, expected):
    game = bombard(fighting(units + GUN, result)).do("die", die=1)
    assert (game.step, is_suppressed(game, "foot"), game.where("foot")) == (*expected, "0707")


@pytest.mark.parametrize("is_on", [True, False])
def test_9_18_the_ruling_on_shelling_a_unit_that_cannot_move(is_on):
    game = fighting(FOOT.replace("1-2-4", "1-2-0") + GUN, "D1", off=["shelled-in-place"] * (not is_on))
    bombard(game).do("die", die=1)
    assert (is_dead(game, "foot"), cited(game)) == (is_on, {"shelled-in-place": is_on})


def test_11_2_close_support_suppresses_nobody():
    assert not is_suppressed(resolve(fighting(PAIR + GUN, "D2"), "tank gun"), "foot")


def test_11_3_a_suppressed_gun_fires_only_at_its_neighbour():
    gun = GUN.strip() + " suppressed = true\n"
    assert refused(fire, scene(FOOT + gun)) == "11.3"
    assert column(scene(FOOT + gun.replace("0702", "0706")), "gun") == "0"


def test_11_4_a_side_recovers_at_the_end_of_its_own_turn():
    game = fighting(SHAKEN + GUN.strip() + " suppressed = true\n").do("end-phase")
    assert (is_suppressed(game, "gun"), is_suppressed(game, "foot")) == (False, True)


def test_12_3_soviet_tac_only_bombards_and_gunships_never_do():
    assert refused(judge, scene(PAIR), air=2) == "12.3"
    assert refused(fire, scene(FOOT), "", gunships=1) == "12.3"
    assert (strengths(scene(PAIR), air=1), fire(scene(FOOT), "", air=2).working.attack) == ((6, 2), 2)


def test_12_4_both_sides_add_air_points_as_strength():
    assert strengths(scene(SADF + MPLA), air=3, air_fpf=1) == (8, 3)


def test_12_5_sac_bombards_on_the_assault_table_with_no_other_air():
    start = scene(
        PAIR.replace("0707", "0710") + "flak soviet air-defense 0-1-4 0705\n", phasing="hungarian", on=["overt-nato"]
    )
    judged = judge(start, "", "tank", air=3)
    assert (judged.table, judged.working.attack, fire(start, "", "tank", air=3).working.attack) == ("assault", 3, 1)
    assert refused(fire, start, "", "tank", air=1, sac=1) == "12.5"


def test_12_6_the_limits_against_one_hex():
    assert fire(scene(FOOT + GUN), air=3).working.attack == 6
    assert refused(fire, scene(FOOT), "", air=4) == "12.6"
    assert refused(fire, scene(SADF + MPLA, phasing="communist"), "", "tank", air=2) == "12.6"


def test_12_8_five_of_six_strikes_used_leaves_six_for_the_next_turn():
    game = fighting(FOOT + "other hungarian-rebel infantry 1-2-4 0303\n", "A1", air={"soviet/tac": 6})
    bombard(bombard(game, "", tac=3).do("die", die=1), "", "other", tac=2).do("die", die=1)
    assert game.position.count("air/soviet/tac") == 1
    game.do("correct-turn", turn=4, phase="soviet/reinforcement").do("helicopter", kind="gunship")
    assert game.position.count("air/soviet/tac") == 6


def test_12_9_a_point_that_has_attacked_does_not_defend_in_the_same_turn():
    game = fighting(SADF + MPLA + "far mpla infantry 1-2-4 0303\n", "A1", air={"south-african/tac": 3})
    bombard(game, "", "far", tac=2).do("die", die=1).do("correct-turn", turn=3, phase="communist/combat")
    game.do("skip").do("attack", by="foot", on="tank")
    assert next(field.most for field in game.form("fire").fields if field.name == "tac") == 1


@pytest.mark.parametrize(("flak", "points", "left"), [(FLAK, 2, 1), (FLAK, 1, 0), (FLAK.replace("0709", "0710"), 2, 2)])
def test_12_12_air_defense_halves_within_two_hexes(flak, points, left):
    assert strengths(scene(SADF + MPLA + flak), air=points) == (5 + left, 2)


def test_12_12_also_protective_fire_but_not_while_it_is_suppressed():
    flak = FLAK.replace("mpla", "sadf").replace("0709", "0705")
    assert strengths(scene(SADF + MPLA + flak), air_fpf=1) == (5, 2)
    assert strengths(scene(SADF + MPLA + flak.strip() + " suppressed = true\n"), air_fpf=1) == (5, 3)
