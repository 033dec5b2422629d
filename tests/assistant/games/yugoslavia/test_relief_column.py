"""21.2 Relief Column."""

import pytest

from assistant.units import NEVER, WAITING
from tests.assistant.games.yugoslavia.scenes import RELIEF, air, dead, opened, playing, points, staged, verdict
from tests.assistant.rules.scenes import put, refused
from tests.support.games import Playing

TANK = "tank soviet armor 5-3-12 0807\n"
EAST = "0707 0807 0907 1007 1107 1207 1307 1407"
POCKET = "".join(f"y{row} yugoslav infantry U-8 10{row:02}\n" for row in (2, 4, 6, 8))


def scored(units, **features):
    return staged(RELIEF, units, **{"zagreb": "1414", **features})


def wall(*rows):
    return "".join(f"s{row} soviet armor U-12 05{row:02}\n" for row in rows)


def test_21_28_nato_moves_first_and_its_column_enters_at_once():
    game = Playing(opened(RELIEF)).do("skip").do("ready")
    assert (game.position.state.turn, game.side, game.step) == (1, "nato", "mb.movement")
    first, later = (game.position.units_of(force)[0].id for force in ("relief-column", "second-wave"))
    assert refused(game.do, "move", unit=later, to="0115") == "13.0"
    assert game.do("move", unit=first, to="0115").where(first) == "0115"


@pytest.mark.parametrize(("die", "box", "turn"), [(1, WAITING, 3), (4, WAITING, 4), (5, WAITING, 5), (6, NEVER, None)])
def test_21_26_the_variable_regiment_scores_nothing_even_if_it_never_comes(die, box, turn):
    unit = 'late soviet mechanized U-12 reinforcements force = "rifle-regiment"'
    game = playing(RELIEF, unit, 3, phasing="soviet", zagreb="1414").do("die", die=die)
    assert (game.where("late"), game.position.count("arrival/rifle-regiment")) == (box, turn)
    assert points(game.position)["nato"] == 0


def test_21_27_each_side_gets_its_own_half_of_the_cell_though_nato_is_first():
    assert air(playing(RELIEF, TANK, 1, "combat").do("die", die=2)) == {"soviet": 5, "nato": 3}


def test_21_29_a_zagreb_hex_is_worth_ten_with_a_road_home():
    assert points(scored(TANK, zagreb="0607 0707 0807", road=EAST)) == {"nato": 0, "soviet": 20}
    assert points(scored(TANK, zagreb="0607 0707 0807")) == {"nato": 0, "soviet": 0}


def test_21_29_unentered_roads_leave_the_score_open():
    start = scored(TANK + dead("american", 1), zagreb="0807", unknown=["road"])
    assert points(start) == {"nato": 0, "soviet": None}
    assert verdict(start).endswith("at 15 to 0 points, if the unchecked roads are open.")


@pytest.mark.parametrize(
    ("nation", "kind", "factors", "worth"),
    [
        ("american", "armor", "U-12", 5),
        ("american", "helicopter", "2-3-2/2-30", 5),
        ("italian", "artillery", "1-2-5/1-9", 3),
        ("yugoslav", "armor", "U-12", 3),
        ("soviet", "mechanized", "1-2-12", 4),
        ("soviet", "parachute", "U-4", 4),
        ("soviet", "armor", "U-12", 6),
        ("soviet", "artillery", "4-0-8/1-9", 6),
    ],
)
def test_21_29_each_loss_scores_for_the_other_side(nation, kind, factors, worth):
    wanted = {"nato": 2 * worth, "soviet": 0} if nation == "soviet" else {"nato": 0, "soviet": 2 * worth}
    assert points(scored(dead(nation, 2, kind, factors))) == wanted


def test_21_29_a_unit_that_has_left_the_map_is_no_loss():
    assert points(scored("gone soviet armor U-12 exited"))["nato"] == 0


def test_21_29_the_score_follows_a_correction():
    game = Playing(scored(TANK))
    assert [points(put(game, "tank", where).position)["nato"] for where in ("box:eliminated", "0807")] == [6, 0]


@pytest.mark.parametrize(("count", "score"), [(8, 24), (9, 57)])
def test_21_29_nine_yugoslavs_eliminated_earn_thirty_more(count, score):
    assert points(scored(dead("yugoslav", count)))["soviet"] == score


def test_21_29_four_yugoslavs_with_a_line_west_earn_thirty_on_any_terrain():
    assert points(scored(POCKET, default="", unknown=["road", "river"]))["nato"] == 30
    assert points(scored(POCKET.replace("y2 yugoslav", "y2 italian")))["nato"] == 0


def test_21_29_enemy_zones_cut_the_line_even_where_a_friend_stands():
    assert points(scored(POCKET + wall(2, 5, 8, 11)))["nato"] == 30
    assert points(scored(POCKET + wall(2, 5, 8, 11, 14) + "post american armor U-12 0513"))["nato"] == 0


@pytest.mark.parametrize(
    ("soviets", "level"),
    [(5, "A draw"), (7, "A draw"), (9, "Marginal"), (10, "Substantive"), (19, "Substantive"), (20, "Decisive")],
)
def test_21_29_the_ratio_sets_the_level(soviets, level):
    assert level in verdict(scored(dead("american", 4) + dead("soviet", soviets)))


def test_21_29_exactly_three_to_two_is_marginal_for_either_side():
    assert verdict(scored(dead("yugoslav", 2) + dead("soviet", 1))).startswith("The Soviet side wins, with a Marginal")
    assert verdict(scored(dead("yugoslav", 8) + dead("soviet", 9))).startswith("The NATO/Yugoslav side wins, with a M")


def test_21_29_nothing_against_nothing_is_a_draw():
    assert verdict(scored(TANK)) == "A draw, at 0 to 0 points."
