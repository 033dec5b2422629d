"""A move made in legs (5.0), and leaving the map by an edge (14.0)."""

import pytest

from assistant.errors import Impossible
from assistant.units import ELIMINATED, EXITED
from tests.assistant.rules.scenes import board, logged, moving, override, put, refused
from tests.support.games import Playing, position

WALKER = "a soviet infantry 1-2-6 0707\n"
FRIEND = "b soviet infantry 1-2-6 0709\n"
SETTLED = 'b soviet infantry 1-2-6 0709 marks = ["moved"]\n'


def paused(others="", to="0709", **features):
    return moving(WALKER + others, **features).do("leg", unit="a", to=to)


def prompt(game):
    return game.position.step.describe(game.position).text


def test_5_13_the_legs_share_one_allowance():
    game = paused().do("leg", to="0707")
    assert prompt(game).endswith("has spent 4 MP.")
    assert refused(game.do, "move", to="0704") == "5.13"
    assert (game.do("move", to="0705").where("a"), game.step) == ("0705", "mb.movement")


def test_5_13_a_leg_that_uses_it_all_ends_the_move():
    assert paused(to="0713").step == "mb.movement"


def test_5_13_over_unknown_ground_the_least_cost_is_carried_on():
    game = paused(default="", more="[terrain]\ntown = { move = 1 }\ncity = { move = 1 }")
    assert prompt(game).endswith("has spent at least 2 MP.")
    assert refused(game.do, "move", to="0714") == "5.13"


def test_5_15_a_unit_that_stops_has_moved():
    assert refused(paused().do("stop").do, "leg", unit="a", to="0710") == "5.15"


def test_5_15_nothing_else_happens_until_the_move_is_finished():
    game = paused(FRIEND, "0708")
    with pytest.raises(Impossible):
        game.do("move", unit="b", to="0710")
    assert "end-phase" not in game.verbs


def test_6_0_a_leg_into_a_zone_ends_the_move():
    game = paused("post yugoslav infantry 1-2-8 0710")
    assert (game.step, refused(game.do, "move", unit="a", to="0708")) == ("mb.movement", "5.15")


def test_5_31_a_unit_may_pause_on_a_friend_but_not_stay():
    game = paused(SETTLED)
    assert refused(game.do, "stop") == "5.31"
    assert game.do("move", to="0710").where("a") == "0710"


@pytest.mark.parametrize("units", [WALKER + "post yugoslav infantry 1-2-8 0710", "a soviet infantry 1-2-2 0707"])
def test_5_31_a_leg_that_cannot_go_on_may_not_end_on_a_friend(units):
    assert refused(moving(SETTLED + units).do, "leg", unit="a", to="0709") == "5.31"


def test_a_leg_allowed_by_an_override_spends_everything():
    game = override(moving(WALKER), "leg", unit="a", to="0714")
    assert (game.where("a"), game.step) == ("0714", "mb.movement")


def test_a_correction_in_a_pause_keeps_the_points_spent_or_ends_the_move():
    assert refused(put(paused(), "a", "0303").do, "move", to="0308") == "5.13"
    assert put(paused(), "a", ELIMINATED).step == "mb.movement"


def test_13_12_a_reinforcement_that_pauses_counts_once_in_the_column():
    units = "".join(f'{name} soviet armor U-12 reinforcements force = "5th-tank"\n' for name in "ab")
    game = moving(units, 4, last="3926").do("leg", unit="a", to="3910").do("move", to="3710")
    assert game.position.count("entered/3910") == 1
    assert "for 3 MP" in logged(game, "5.0")


def at_a_bridge():
    """In Bundeswehr a Soviet unit pauses at a bridge, for NATO to try to blow it."""
    features = board(river="0708/0709", bridge="0708/0709", more="[switches]\nnuclear-weapons = false")
    return Playing(position("a soviet armor 4-2-12 0706", game="bundeswehr", board=features)).do("die", die=1)


def test_a_move_through_a_hex_where_it_must_pause_asks_the_way():
    assert set(at_a_bridge().options("move", "way", unit="a", to="0711")) == {"direct", "detour"}
    game = at_a_bridge().do("move", unit="a", to="0711", way="direct")
    assert (game.where("a"), game.side) == ("0708", "nato")
    game = at_a_bridge().do("move", unit="a", to="0711", way="detour")
    assert (game.where("a"), game.step) == ("0711", "mb.movement")


@pytest.mark.parametrize(("label", "edge"), [("0107", "west"), ("1407", "east"), ("0701", "north"), ("0714", "south")])
def test_14_0_the_edge_of_an_exit_is_recorded(label, edge):
    game = moving("a soviet armor 4-2-12 0707").do("exit", unit="a", picks={"from": label})
    assert (game.where("a"), game.position.word("exit/a")) == (EXITED, edge)


def test_14_0_at_a_corner_the_player_picks_the_edge():
    game, corner = moving("a soviet armor 4-2-12 0202"), {"from": "0101"}
    assert set(game.options("exit", "edge", unit="a", picks=corner)) == {"north", "west"}
    with pytest.raises(Impossible, match="edge"):
        game.do("exit", unit="a", picks=corner)
    assert game.do("exit", unit="a", edge="west", picks=corner).position.word("exit/a") == "west"


def test_14_0_an_exit_after_a_leg_pays_from_what_is_left():
    def leaving(via):
        return moving("a soviet infantry 1-2-6 0711", woods="0714").do("leg", unit="a", to=via)

    game = leaving("0712").do("exit", picks={"from": "0714"})
    assert (game.where("a"), game.step) == (EXITED, "mb.movement")
    assert refused(leaving("0710").do, "exit", picks={"from": "0714"}) == "14.0"


def test_14_0_a_unit_with_just_enough_left_to_exit_is_not_stopped():
    game = moving("a soviet infantry 1-2-2 0713", default="rough", clear="0714").do("leg", unit="a", to="0714")
    assert game.do("exit", picks={"from": "0714"}).where("a") == EXITED


@pytest.mark.parametrize("label", ["0712", "0714"])
def test_14_0_there_is_no_exit_from_inland_or_through_a_zone(label):
    game = moving("a soviet armor 4-2-12 0711\npost yugoslav infantry 1-2-8 0814")
    assert refused(game.do, "exit", unit="a", picks={"from": label}) == "14.0"
