"""5.0 Movement and 6.0 Zones of Control."""

import pytest

from assistant.errors import Impossible
from tests.assistant.rules.scenes import (
    FOOT,
    PAIR,
    TANK,
    fighting,
    logged,
    missing,
    moves,
    moving,
    override,
    play_until,
    refused,
    resolve,
    scene,
)

JEEP = "jeep american cavalry 3-3-12 0707\n"
SLOW = "slow american infantry 2-2-3 0707\n"


def zone(start, unit):
    return " ".join(sorted(start.rules.zone(start, start.unit(unit))))


def test_5_11_only_the_phasing_side_moves():
    assert refused(moving(FOOT).do, "move", unit="foot", to="0708") == "5.11"


def test_5_11_nobody_moves_in_a_combat_phase():
    with pytest.raises(Impossible):
        fighting(TANK).do("move", unit="tank", to="0705")


def test_5_12_an_enemy_hex_is_never_entered():
    assert refused(moving(FOOT + "tank soviet armor 5-3-12 0704").do, "move", unit="tank", to="0707") == "5.12"


def test_5_13_the_allowance_is_a_limit_and_is_not_saved_up():
    game = play_until(moving(SLOW, phasing="nato"), 3, "nato", "movement")
    assert refused(game.do, "move", unit="slow", to="0711") == "5.13"
    assert game.do("move", unit="slow", to="0710").where("slow") == "0710"


def test_5_14_a_unit_in_an_enemy_zone_is_pinned():
    assert moves(scene(PAIR), "tank") == {}
    assert refused(moving(PAIR).do, "move", unit="tank", to="0705") == "5.14"


def test_5_15_a_unit_moves_once_unless_the_players_agree():
    game = moving(TANK).do("move", unit="tank", to="0705")
    assert refused(game.do, "move", unit="tank", to="0704") == "5.15"
    assert override(game, "move", unit="tank", to="0704").where("tank") == "0704"
    assert "overrode" in logged(game, "5.15")


def test_5_16_a_surrounded_unit_is_in_supply():
    start = scene(PAIR + "other soviet armor 5-3-12 0708")
    assert start.rules.is_supplied(start, start.unit("foot"))


@pytest.mark.parametrize(
    ("terrain", "cost"),
    [("clear", 1), ("mixed", 1), ("broken", 3), ("rough", 4), ("mountain", 6), ("woods", 2), ("grove", 2)],
)
def test_5_21_each_terrain_costs_what_the_chart_says(terrain, cost):
    assert moves(scene(JEEP, **{terrain: "0708"}), "jeep")["0708"] == cost


def test_5_21_a_hexside_costs_extra():
    assert moves(scene(JEEP, default="woods", river="0707/0708 0707/0607 0707/0807"), "jeep")["0708"] == 5


def test_5_22_the_road_rate_holds_only_along_the_road():
    costs = moves(scene(JEEP, default="rough", road="0707 0708 0709 0808 0807"), "jeep")
    assert (costs["0708"], costs["0709"], costs["0807"], costs["0706"]) == (0.5, 1, 2, 4)


def test_5_23_a_trail_costs_one_whatever_the_terrain():
    assert moves(scene(JEEP, default="mountain", trail="0707 0708 0709"), "jeep")["0709"] == 2


def test_5_24_there_is_no_minimum_move():
    assert moves(scene(SLOW, default="rough"), "slow") == {}


def test_5_31_to_5_33_friends_are_passed_through_for_nothing():
    game = moving(TANK + "second soviet armor 5-3-12 0705\npost soviet infantry 1-1-8 0707")
    costs = moves(game.position, "tank")
    assert costs["0708"] == 2
    assert "0707" not in costs
    game.do("move", unit="tank", to="0709").do("move", unit="second", to="0708")
    assert ["0707" in line.path for line in game.lines if line.path] == [True, True]


def test_5_31_stacking_counts_at_the_end_of_the_phase():
    game = moving(TANK + "second soviet armor 5-3-12 0705").do("move", unit="second", to="0706")
    assert refused(game.do, "end-phase") == "5.31"
    game.do("move", unit="tank", to="0705").do("end-phase")
    assert game.position.state.phase == "combat"


@pytest.mark.parametrize("post", ["5-3-12 0706\n" + FOOT, '5-3-12 0706 marks = ["moved"]', "0-3-0 0706"])
def test_5_31_no_stop_on_a_friend_that_cannot_make_way(post):
    game = moving(f"second soviet armor 5-3-12 0704\npost soviet armor {post}")
    assert refused(game.do, "move", unit="second", to="0706") == "5.31"


def test_5_31_a_stack_that_cannot_part_needs_one_override_only():
    game = override(moving(PAIR + "second soviet armor 5-3-12 0704"), "move", unit="second", to="0706")
    assert game.do("end-phase").position.state.phase == "combat"
    assert "0706 is left with more units than it may hold" in logged(game, "5.31")


def test_5_21_an_unknown_cost_is_asked_for_only_within_reach():
    assert missing(moves, scene(SLOW, town="0709"), "slow") == {"chart/town/move"}
    assert moves(scene(SLOW, town="0712"), "slow")["0710"] == 3


def test_5_0_a_move_over_unknown_ground_is_unchecked_and_asks_nothing():
    game = moving(TANK, default="", unknown=["river", "road"])
    assert game.options("move", "to", unit="tank")["0712"].unchecked
    assert game.do("move", unit="tank", to="0712").step == "mb.movement"
    assert "unchecked" in logged(game, "5.0")


def test_5_13_a_move_too_long_on_any_ground_is_still_flagged():
    game = moving("gun soviet artillery 3-1-7/1-9 0701", default="", unknown=["river", "road"])
    assert refused(game.do, "move", unit="gun", to="0711") == "5.13"


def test_6_0_and_6_12_a_zone_ends_the_move_and_costs_nothing():
    game = moving(FOOT + "slow soviet infantry 2-2-3 0705")
    assert moves(game.position, "slow")["0606"] == 2
    assert refused(game.do, "move", unit="slow", to="0607") == "6.0"


def test_6_11_a_friend_does_not_lift_a_zone():
    start = scene(FOOT + "slow soviet infantry 2-2-3 0705\npost soviet armor 5-3-12 0606")
    assert "0607" not in moves(start, "slow")


def test_6_13_driving_the_enemy_off_frees_a_unit():
    game = resolve(fighting(PAIR, "De")).do("stay")
    assert "0705" in moves(game.position, "tank")


def test_6_14_a_zone_crosses_all_but_what_is_prohibited():
    assert zone(scene(FOOT, mountain="0706", river="0707/0708"), "foot") == "0606 0607 0706 0708 0806 0807"
    assert zone(scene(FOOT, impassable="0707/0708"), "foot") == "0606 0607 0706 0806 0807"


def test_6_21_to_6_23_zones_overlap_and_bind_both_sides():
    start = scene(PAIR)
    assert {"0606", "0806"} <= set(zone(start, "tank").split()) & set(zone(start, "foot").split())
    assert moves(start, "foot") == {}
    twice = scene(FOOT + "second yugoslav infantry 2-3-8 0806\ntank soviet armor 5-3-12 0704")
    assert moves(twice, "tank")["0706"] == 2
