"""17.0 to 19.0: Ground Support, ammunition and the bombers."""

import pytest

from assistant.games.dmz import rulings
from assistant.units import ELIMINATED, NEVER
from tests.assistant.games.dmz.scenes import (
    AIR_DEFENSE,
    NORTH,
    PAIR,
    cited,
    fight,
    fighting,
    playing,
    rows,
    scene,
    until,
)
from tests.assistant.rules.scenes import asked, judge, logged, missing, put, refused

GUNS = "g north-korean artillery 3-1-7/1-8 0704\nh north-korean artillery 3-1-7/1-8 0703\n"


def support(game):
    return tuple(game.position.count(f"support/{side}") for side in ("south", "north"))


@pytest.mark.parametrize(
    ("scenario", "turn", "die", "points"),
    [
        ("battle-for-seoul", 1, 1, (0, 10)),
        ("battle-for-seoul", 3, 3, (1, 4)),
        ("battle-for-seoul", 7, 2, (3, 5)),
        ("battle-for-seoul", 10, 4, (7, 0)),
        ("battle-for-seoul", 13, 2, (5, 1)),
        ("us-withdrawal", 1, 1, (0, 10)),
        ("us-withdrawal", 7, 5, (5, 3)),
        ("alternative-us-withdrawal", 3, 6, (2, 3)),
        ("counterstroke", 7, 1, (3, 2)),
        ("counterstroke", 9, 4, (9, 0)),
    ],
)
def test_17_1_the_roll_reads_the_scenarios_column_less_its_modifier(scenario, turn, die, points):
    assert support(playing(NORTH, scenario=scenario, turn=turn, air=None).do("die", die=die)) == points


def test_22_16_a_roll_stands_until_the_next_period():
    game = playing(NORTH, turn=1, air=None).do("die", die=1)
    assert support(until(game, 2, "south")) == (0, 10)
    assert support(until(game, 3, "north")) == (1, 4)


def test_17_1_a_row_that_the_rulebook_lacks_is_asked_for_or_left_to_the_players():
    cells = {"table/rok-air/5/A": 1, "table/north-air/5/A": 2}
    game = playing(NORTH, turn=1, air=None).do("die", die=5)
    assert asked(game) == set(cells)
    assert support(game.do("answer", picks=cells)) == (1, 2)
    skipped = playing(NORTH, turn=1, air=None).do("die", die=5).do("skip")
    assert (support(skipped), skipped.step) == ((None, None), "mb.movement")


@pytest.mark.parametrize(
    ("features", "worth"),
    [
        ({}, 7),
        ({"town": "0707"}, 7),
        ({"city": "0707"}, 3),
        ({"north_korean_air_defense": "0707"}, 7),
        ({"south_korean_air_defense": "0707"}, 3),
        ({"city": "0707", "south_korean_air_defense": "0707"}, 1),
    ],
)
def test_17_22_to_17_25_each_penalty_halves_a_barrage_and_rounds_down(features, worth):
    assert judge(scene(PAIR, **features), "n", "s", air=7).working.attack == 7 + worth


@pytest.mark.parametrize(
    ("features", "points", "worth"),
    [({}, 7, 3), ({}, 1, 0), ({"city": "0707"}, 7, 3), ({"north_korean_air_defense": "0707"}, 7, 1)],
)
def test_17_21_and_17_23_protective_fire_is_halved_and_again_beyond_the_line(features, points, worth):
    assert judge(scene(PAIR, **features), "n", "s", air_fpf=points).working.defense == 3 + worth


def test_17_23_protective_fire_is_not_valued_without_the_line():
    assert missing(judge, scene(PAIR, unknown=[AIR_DEFENSE]), "n", "s", air_fpf=4) == {f"place/{AIR_DEFENSE}"}


def test_17_23_the_defender_is_asked_for_the_line_when_its_aircraft_fire():
    game = fighting(PAIR, air=4, unknown=[AIR_DEFENSE]).do("attack", by="n", on="s").do("fire", air=4)
    assert asked(game) == {f"place/{AIR_DEFENSE}"}
    assert game.do("skip").step == "mb.combat-roll"


@pytest.mark.parametrize(("off", "strength"), [("", 10), ("air-rounds-per-attack", 7)])
def test_17_25_points_are_added_up_before_they_are_halved(off, strength):
    game = fighting(PAIR, air=7, south_korean_air_defense="0707", off=off).do("attack", by="n", on="s", air=7)
    assert game.do("fire").do("die", die=1).position.state.last_combat.attack == strength
    assert cited(game, rulings.AIR_ROUNDS_PER_ATTACK)


def shelling(by, die=6, south=4, **settings):
    places = {} if "unknown" in settings else {"south_korea": rows(south, 14)}
    return fight(fighting(GUNS + "s south-korean infantry 1-9-8 0707", **places, **settings), by, die=die)


def test_18_0_a_six_costs_one_gun_of_the_owners_choice_if_all_are_south_of_the_dmz():
    assert shelling("g").where("g") == NEVER
    game = shelling("g h", south=3).do("run-dry", gun="h")
    assert (game.where("g"), game.where("h")) == ("0704", NEVER)


@pytest.mark.parametrize("settings", [{"by": "g h"}, {"by": "g", "die": 5}, {"by": "g", "scenario": "counterstroke"}])
def test_18_0_otherwise_no_gun_is_lost(settings):
    game = shelling(**settings)
    assert (game.step, game.where("g")) == ("mb.combat", "0704")


def test_18_0_without_the_outline_the_players_say_where_the_guns_are():
    game = shelling("g", unknown=["south-korea"]).do("not-south")
    assert (game.step, game.where("g")) == ("mb.combat", "0704")


def raid(units=NORTH, **settings):
    return playing(units, turn=5, phasing="south", **settings)


@pytest.mark.parametrize(
    ("scenario", "last", "turns"),
    [
        ("battle-for-seoul", 15, [5, 7, 9, 11, 13, 15]),
        ("us-withdrawal", 15, [9, 11, 13, 15]),
        ("alternative-us-withdrawal", 12, []),
        ("counterstroke", 12, [3, 5, 7, 9, 11]),
    ],
)
def test_19_11_the_bombers_fly_on_the_scenarios_odd_turns(scenario, last, turns):
    steps = {turn: playing(NORTH, scenario=scenario, turn=turn, phasing="south").step for turn in range(1, last + 1)}
    assert [turn for turn in steps if steps[turn] == "dmz.bomber-target"] == turns


@pytest.mark.parametrize("shelter", ["rough", "mountain", AIR_DEFENSE])
def test_19_11_hills_and_the_air_defense_line_shelter_a_unit(shelter):
    assert refused(raid(NORTH + GUNS, **{shelter: "0706"}).do, "bomb", unit="n") == "19.11"


def test_19_14_the_attack_is_at_twelve_less_terrain_and_comes_once():
    game = raid(NORTH + GUNS).do("bomb", unit="n").do("die", die=1)
    assert (game.where("n"), game.step) == (ELIMINATED, "mb.movement")
    shown = raid(broken="0706").do("bomb", unit="n").do("die", die=1).position.state.last_combat
    assert (shown.table, shown.heading) == ("Mobile", "+6,8")


def test_19_2_the_north_retreats_out_of_a_zone_before_the_south_moves():
    game = raid(PAIR).do("bomb", unit="n").do("die", die=6)
    assert (game.step, game.side) == ("mb.retreat", "north")


@pytest.mark.parametrize("terrain", ["mountain", "broken"])
def test_19_3_b_1s_reach_any_hex_and_ignore_terrain(terrain):
    game = raid(on="b-1-bombers", **{terrain: "0706", AIR_DEFENSE: "0706"}).do("bomb", unit="n").do("die", die=1)
    assert game.where("n") == ELIMINATED
    assert cited(game, rulings.B1_BOMBERS)


def test_19_11_on_an_empty_map_the_targets_hex_is_asked_for():
    game = raid(NORTH + GUNS, default="").do("bomb", unit="n").do("answer", picks={"terrain/0706": "rough"})
    assert game.step == "dmz.bomber-target"
    assert "cannot be done" in logged(game, "19.11")
    game.do("bomb", unit="g").do("skip").do("shift", columns=1).do("die", die=1)
    assert game.position.state.last_combat.heading == "+9,11"


def test_19_12_a_target_that_is_taken_off_by_hand_ends_the_raid():
    assert put(raid(NORTH + GUNS).do("bomb", unit="n"), "n", ELIMINATED).step == "mb.movement"
    assert put(raid(NORTH + GUNS, default="").do("bomb", unit="n").do("skip"), "n", ELIMINATED).step == "mb.movement"
