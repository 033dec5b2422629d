"""20.0 and 21.0: the commando, and replacements."""

import pytest

from assistant.games.dmz import rulings
from assistant.units import ELIMINATED, EXITED, WAITING
from tests.assistant.games.dmz.scenes import NORTH, SOUTH, cited, fight, fighting, playing, rows, scene, until
from tests.assistant.rules.scenes import asked, judge, moves, put, refused, retreats

COMMANDO = "c north-korean commando 0-1-0 0706\n"
FAR = "c north-korean commando 0-1-0 0701\n"
KOREAS = {"north_korea": rows(1, 2), "dmz": rows(3, 3), "south_korea": rows(4, 14)}
ROAD = "0504 0604 0705 0804 0904"


def test_20_11_only_hexes_south_of_the_dmz_and_rivers_cost_anything_out_of_a_zone():
    costs = moves(scene(FAR, **KOREAS), "c")
    assert (costs["0703"], costs["0704"], costs["0714"]) == (0, 1, 11)
    assert moves(scene(FAR, river="0703/0704", **KOREAS), "c")["0704"] == 1
    assert moves(scene(FAR, river="0703/0704 0603/0704 0803/0704", **KOREAS), "c")["0704"] == 2


@pytest.mark.parametrize(
    ("terrain", "cost"), [("mountain", 5), ("rough", 5), ("broken", 10), ("grove", 10), ("dmz", 15)]
)
def test_20_11_a_hex_in_a_zone_costs_by_its_terrain(terrain, cost):
    assert moves(scene(FAR + SOUTH, **{terrain: "0706"}), "c")["0706"] == cost


@pytest.mark.parametrize(("die", "where"), [(3, "0708"), (4, ELIMINATED)])
def test_20_12_one_roll_follows_the_whole_move_through_zones(die, where):
    game = playing(FAR + SOUTH).do("leg", unit="c", to="0706").do("move", to="0708")
    assert game.position.step.points == 20
    assert game.do("die", die=die).where("c") == where


@pytest.mark.parametrize(("die", "where"), [(3, EXITED), (4, ELIMINATED)])
def test_20_12_it_rolls_for_a_move_that_leaves_the_map(die, where):
    game = playing(FAR, last="0925", road="0724 0725 off", south_korea=rows(4, 25, 9))
    assert game.do("exit", unit="c", **{"from": "0725"}).do("die", die=die).where("c") == where


def test_20_13_a_move_that_costs_nothing_needs_no_roll():
    assert playing(FAR, **KOREAS).do("move", unit="c", to="0703").step == "mb.movement"


def test_20_13_a_cell_that_the_rulebook_lacks_is_asked_for():
    game = playing(FAR + SOUTH).do("move", unit="c", to="0706").do("die", die=5)
    assert asked(game) == {"table/commando/5/10-19"}
    assert game.do("answer", picks={"table/commando/5/10-19": "eliminated"}).where("c") == ELIMINATED


def test_20_12_on_an_empty_map_the_players_count_the_points():
    game = playing(FAR + SOUTH, default="").do("move", unit="c", to="0706")
    assert game.do("count", points=15).position.step.points == 15


def test_20_12_a_commando_that_is_taken_off_by_hand_needs_no_count():
    game = playing(FAR + SOUTH, default="").do("move", unit="c", to="0706")
    assert put(game, "c", ELIMINATED).step == "mb.movement"


def test_22_17_in_turn_one_it_must_enter_a_zone():
    game = playing(FAR + SOUTH, turn=1)
    assert refused(game.do, "end-phase") == refused(game.do, "move", unit="c", to="0702") == "22.17"
    game.do("leg", unit="c", to="0706").do("move", to="0702").do("die", die=1)
    assert game.do("end-phase").position.state.phase == "combat"


def test_20_21_it_has_no_zone_never_attacks_and_need_not_be_attacked():
    start = scene(COMMANDO + SOUTH)
    assert not start.rules.zone(start, start.unit("c"))
    assert refused(judge, start, "c", "s") == "20.21"
    for side in ("north", "south"):
        assert fighting(COMMANDO + SOUTH, phasing=side).do("end-phase").position.state.phase == "movement"


@pytest.mark.parametrize(("die", "where"), [(1, ELIMINATED), (2, "0706"), (6, "0706")])
def test_20_22_it_dies_on_d2_or_better_on_the_mobile_table_whatever_the_terrain(die, where):
    game = fight(fighting(COMMANDO + SOUTH, "active", phasing="south", mountain="0706"), "s", "c", die)
    shown = game.position.state.last_combat
    assert (shown.table, shown.heading, game.where("c"), game.where("s")) == ("Mobile", "+1", where, "0707")


@pytest.mark.parametrize("help_", [{"by": "s g"}, {"air": 2}, {"fpf": "h"}, {"air_fpf": 2}, {"table": "active"}])
def test_20_22_no_gun_or_aircraft_takes_part(help_):
    guns = "g american artillery 2-2-7/1-12 0710\nh north-korean artillery 2-2-7/1-8 0702"
    assert refused(judge, scene(COMMANDO + SOUTH + guns, phasing="south"), **{"by": "s", "on": "c", **help_}) == "20.22"


def test_20_22_the_bombers_leave_it_alone():
    assert refused(playing(FAR + NORTH, turn=5, phasing="south").do, "bomb", unit="c") == "20.22"


def test_20_23_it_is_attacked_alone():
    start = scene(COMMANDO + SOUTH + "n north-korean infantry 1-1-8 0708", phasing="south")
    assert refused(judge, start, "s", "c n") == "20.23"


def test_20_24_a_retreat_may_pass_beside_it_but_not_onto_it():
    assert retreats(scene(NORTH + SOUTH + "c north-korean commando 0-1-0 0708"), unit="s") == ("0607 0807", False)


def test_20_25_a_unit_that_comes_beside_it_by_road_stops():
    start = scene(COMMANDO + "t american armor 1-1-12 0504", default="rough", road=ROAD)
    assert moves(start, "t") == {"0604": 0.5, "0705": 1}


def test_20_25_a_move_in_legs_stops_there_too():
    game = playing(COMMANDO + "t american armor 1-1-12 0504", phasing="south", default="rough", road=ROAD)
    assert game.do("leg", unit="t", to="0705").step == "mb.movement"


def test_20_25_a_reinforcement_stops_in_its_entry_hex_and_no_unit_drives_past_to_leave():
    marine = 'm south-korean infantry U-8 reinforcements force = "marines"\nc north-korean commando 0-1-0 0225'
    assert list(moves(scene(marine, turn=6, last="0526", road="off 0126 0125 0124"), "m")) == ["0126"]
    leaving = "t american armor 1-1-12 0503\nc north-korean commando 0-1-0 0601"
    game = playing(leaving, phasing="south", default="rough", road="0503 0502 0402 0401 0501 off")
    assert refused(game.do, "exit", unit="t", **{"from": "0501"}) == "14.0"


def with_losses(units, points=5, lost_on=3, **settings):
    dates = "".join(f'"lost-on/{line.split()[0]}" = {lost_on}\n' for line in units.splitlines())
    return playing(units, ledger=f"replacement-points = {points}\n{dates}", **{**KOREAS, **settings})


def test_21_0_seven_points_bring_back_infantry_with_an_attack_of_seven():
    game = with_losses("d north-korean infantry 7-2-8 eliminated", road="off 0701 0702").do("replace", unit="d")
    assert (game.where("d"), game.position.count("replacement-points")) == (WAITING, 0)
    assert game.do("move", unit="d", to="0702").where("d") == "0702"


def test_21_0_armor_guns_and_the_south_are_not_replaced():
    dead = "a north-korean armor 1-1-12 eliminated\ng north-korean artillery 1-1-5/1-8 eliminated\n"
    assert "replace" not in with_losses(dead + "s south-korean infantry 1-1-8 eliminated").verbs


def test_21_0_mechanized_infantry_comes_back_by_a_ruling():
    dead = "m north-korean mechanized 2-2-12 eliminated\nd north-korean infantry 1-1-8 eliminated"
    assert cited(with_losses(dead).do("replace", unit="m"), rulings.MECHANIZED_ARE_REPLACED)
    assert refused(with_losses(dead, off="mechanized-are-replaced").do, "replace", unit="m") == "21.0"


def test_21_1_a_unit_must_be_paid_for_in_full():
    game = with_losses("d north-korean infantry 8-2-8 eliminated\ne north-korean infantry 1-1-8 eliminated")
    assert refused(game.do, "replace", unit="d") == "21.1"


@pytest.mark.parametrize(("scenario", "total"), [("battle-for-seoul", 6), ("counterstroke", 4)])
def test_21_1_points_build_up_at_the_scenarios_rate(scenario, total):
    assert until(playing(NORTH, scenario=scenario), 6, "north").position.count("replacement-points") == total


def test_21_21_a_unit_comes_back_no_sooner_than_the_next_turn():
    game = put(playing(NORTH, ledger="replacement-points = 9"), "n", ELIMINATED)
    assert "replace" not in game.verbs
    assert "replace" in until(game, 5, "north").verbs


def test_21_21_a_loss_that_was_put_right_by_hand_leaves_no_date_behind():
    game = until(put(with_losses("n north-korean infantry 1-1-8 eliminated"), "n", "0706"), 5, "north")
    assert "replace" not in put(game, "n", ELIMINATED).verbs


def test_21_21_infantry_that_was_lost_untried_is_turned_over_for_its_price():
    game = with_losses("d north-korean infantry U-8 eliminated")
    assert "replace" in game.do("turn-over", picks={"d/attack": 3, "d/defense": 1}).verbs


def test_21_22_it_enters_by_a_road_or_trail_north_of_the_dmz():
    game = with_losses("d north-korean infantry 1-1-8 eliminated", trail="off 0701 0702", road="off 0110 0210")
    assert list(game.do("replace", unit="d").options("enter", "entry", unit="d")) == ["0701"]


def test_20_26_the_commando_comes_back_after_three_turns_for_one_point_beside_a_friend():
    units = "c north-korean commando 0-1-0 eliminated\n" + NORTH + "s south-korean infantry 1-1-8 0708"
    assert "replace" not in with_losses(units, lost_on=2).verbs
    game = with_losses(units, lost_on=1).do("replace", unit="c")
    assert game.position.count("replacement-points") == 6
    assert list(game.options("enter", "entry", unit="c")) == ["0605", "0606", "0705", "0805", "0806"]
    assert game.do("move", unit="c", to="0705").step == "mb.movement"
