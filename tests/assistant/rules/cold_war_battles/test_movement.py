"""7.0 Movement and stacking, and 8.0 Zones of control."""

import pytest

from tests.assistant.rules.cold_war_battles.scenes import (
    FOOT,
    MPLA,
    PAIR,
    SADF,
    TANK,
    is_dead,
    moving,
    points,
    scene,
    zone,
)
from tests.assistant.rules.scenes import logged, missing, moves, override, refused
from tests.assistant.rules.switching import cited

RING = "0606 0607 0706 0708 0806 0807"
SUPPRESSED = " suppressed = true\n"
RIVER = "[terrain]\nriver = { move = 2 }"


def test_7_3_a_unit_moves_once_within_its_allowance_and_only_in_its_own_phase():
    game = moving("tank soviet armor 5-3-6 0101\n" + FOOT)
    assert refused(game.do, "move", unit="tank", to="0108") == "7.3"
    assert refused(game.do, "move", unit="foot", to="0708") == "7.3"
    assert game.do("move", unit="tank", to="0107").where("tank") == "0107"
    assert refused(game.do, "move", unit="tank", to="0108") == "7.3"


def test_7_4_one_hex_takes_the_whole_allowance_whatever_it_costs():
    slow = scene(FOOT.replace("1-2-4", "1-2-1"), default="hilltop")
    assert moves(slow, "foot") == dict.fromkeys(RING.split(), 1)
    assert moves(scene(FOOT.replace("1-2-4", "1-2-0")), "foot") == {}


def test_7_4_but_not_from_zone_to_zone_nor_over_a_cliff():
    start = scene(PAIR.replace("1-2-4", "1-2-1"), cliff="0707/0708")
    assert moves(start, "foot").keys() == {"0607", "0807"}


@pytest.mark.parametrize(
    ("terrain", "turn", "cost"), [("savanna", 3, 1), ("hilltop", 3, 2), ("marsh", 3, 2), ("marsh", 6, 3)]
)
def test_7_6_terrain_costs(terrain, turn, cost):
    assert moves(scene(SADF, turn=turn, default=terrain), "tank")["0705"] == cost


def test_7_6_a_hexside_adds_to_the_hex():
    start = scene(TANK, default="hilltop", river="0706/0705 0706/0605 0706/0805", more=RIVER)
    assert moves(start, "tank")["0705"] == 4


def test_7_6_a_cost_that_the_chart_lacks_is_asked_for_and_a_move_over_it_is_unchecked():
    assert missing(moves, scene(TANK, urban="0705"), "tank") == {"chart/urban/move"}
    assert "unchecked" in logged(moving(TANK, default="urban").do("move", unit="tank", to="0703"), "7.2")


def test_7_7_a_road_costs_a_half_whatever_it_crosses():
    start = scene(TANK, default="hilltop", road="0706 0705 0704", river="0705/0704", more=RIVER)
    assert (moves(start, "tank")["0704"], moves(start, "tank")["0703"]) == (1, 3)


@pytest.mark.parametrize(("turn", "cost"), [(5, 0.5), (6, 2), (9, 0.5)])
def test_7_7_a_trail_does_too_except_in_the_monsoon(turn, cost):
    assert moves(scene(SADF, turn=turn, default="hilltop", trail="0706 0705"), "tank")["0705"] == cost


def test_17_33_a_stream_in_the_monsoon_needs_the_cost_of_a_minor_river():
    start = scene(SADF, turn=6, stream="0706/0705", more="[terrain]\nstream = { move = 1 }")
    assert missing(moves, start, "tank") == {"chart/minor-river/move"}


def test_7_8_friends_are_passed_freely_and_a_full_hex_is_no_end():
    found = moves(scene(TANK + "friend soviet infantry 1-1-4 0705\n", suburban="0705"), "tank")
    assert ("0705" in found, found["0704"]) == (False, 2)


def test_7_8_the_excess_is_eliminated_as_the_phase_ends_and_counts_for_points():
    game = moving(TANK + "friend soviet infantry 1-1-4 0705\n", suburban="0705")
    game.do("move", unit="tank", to="0705").do("end-phase")
    assert game.step == "cwb.stacking"
    game.do("lose", units="friend")
    assert (is_dead(game, "friend"), points(game), game.step) == (True, (0, 2), "cwb.combat")


def test_7_8_a_stack_that_the_players_let_stand_is_not_raised_again():
    game = moving(TANK + "friend soviet infantry 1-1-4 0706\n", suburban="0706").do("end-phase")
    override(game, "waive").do("end-phase")
    assert game.position.state.phasing == "hungarian"


def test_7_8_a_move_onto_a_friend_that_cannot_make_way_is_flagged():
    game = moving(TANK + "friend soviet infantry 1-1-0 0705\n", suburban="0705")
    assert refused(game.do, "move", unit="tank", to="0705") == "7.9"


def test_7_12_no_unit_enters_an_enemy_hex():
    assert refused(moving(PAIR).do, "move", unit="tank", to="0707") == "7.12"


def test_8_2_a_zone_covers_six_hexes_unless_the_unit_is_suppressed():
    assert zone(scene(FOOT, default="hilltop", river="0707/0708"), "foot") == RING
    assert zone(scene(FOOT.strip() + SUPPRESSED), "foot") == ""


def test_8_3_no_zone_reaches_into_an_objective_or_over_a_cliff():
    start = scene(PAIR, objective="0707", cliff="0707/0708")
    assert ("0707" in zone(start, "tank"), zone(start, "foot")) == (False, RING.replace(" 0708", ""))


def test_8_5_a_unit_stops_in_a_zone_and_pays_nothing_more():
    game = moving("tank soviet armor 5-3-4 0704\n" + FOOT + "friend soviet infantry 1-1-4 0706\n")
    assert moves(game.position, "tank")["0706"] == 2
    assert refused(game.do, "move", unit="tank", to="0807") == "8.5"


def test_8_10_disengaging_is_at_half_and_into_no_zone():
    game = moving(PAIR + "other hungarian-rebel infantry 1-2-4 0703\n")
    found = moves(game.position, "tank")
    assert max(found.values()) == 3
    assert not {"0606", "0806", "0607", "0704"} & found.keys()
    assert [refused(game.do, "move", unit="tank", to=label) for label in ("0606", "0704", "0306")] == ["8.10"] * 3


def test_8_10_in_angola_it_may_go_on_into_a_zone_but_not_directly():
    assert moves(scene(SADF + MPLA), "tank")["0606"] == 2


@pytest.mark.parametrize("is_on", [True, False])
def test_8_10_the_ruling_on_an_odd_allowance(is_on):
    start = scene(PAIR.replace("5-3-6", "5-3-3"), road="0706 0705 0704 0703", off=["half-rounds-down"] * (not is_on))
    assert ("0703" in moves(start, "tank")) != is_on


def test_8_10_the_ruling_on_coming_back_is_cited():
    game = moving(PAIR, off=["any-zone-is-another"]).do("move", unit="tank", to="0606")
    assert cited(game) == {"any-zone-is-another": False}


def test_11_3_a_suppressed_unit_is_halved_only_once():
    tank = TANK.replace("5-3-6", "5-3-7").strip() + SUPPRESSED
    assert [max(moves(scene(tank + others), "tank").values()) for others in ("", FOOT)] == [3, 3]
    assert refused(moving(tank).do, "move", unit="tank", to="0702") == "11.3"
