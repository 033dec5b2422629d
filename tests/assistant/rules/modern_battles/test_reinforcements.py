"""13.0 Reinforcements and 14.0 Exiting From the Map."""

from dataclasses import replace

import pytest

from assistant.units import ELIMINATED, EXITED, NEVER
from tests.assistant.rules.scenes import board, fighting, logged, moving, override, play_until, put, refused, resolve
from tests.support.games import Playing, position

ROLLED = '[ledger]\n"arrival/97th-rifle" = 7'


def column_of(nation, force):
    return "".join(f'{name} {nation} mechanized U-12 reinforcements force = "{force}"\n' for name in "abc")


def regiment(others="", turn=7, more=ROLLED, **features):
    """The three units that enter by 2301."""
    return moving(column_of("soviet", "97th-rifle") + others, turn, last="2608", more=more, **features)


def entries(game):
    return set(game.options("enter", "entry", unit="a"))


def entry_costs(game, label):
    costs = []
    for unit in "abc":
        ends = game.options("enter", "to", unit=unit, entry=label)
        costs.append(ends[label].label)
        game.do("enter", unit=unit, entry=label, to=max(ends))
    return costs


def test_13_0_a_unit_enters_no_sooner_than_its_turn():
    game = moving(column_of("yugoslav", "1st-armored"), turn=2, phasing="nato")
    assert refused(game.do, "move", unit="a", to="0714") == "13.0"
    assert play_until(game, 3, "nato", "movement").do("move", unit="a", to="0714").where("a") == "0714"


def test_13_11_and_13_12_a_column_on_a_road_pays_a_half_more_each():
    game = moving(column_of("american", "2nd-cavalry"), 5, "nato", woods="0105", road="off 0105 0205")
    assert entry_costs(game, "0105") == ["½", "1", "1½"]


def test_13_11_and_13_12_off_the_road_the_column_stands_in_clear_terrain():
    game = moving(column_of("american", "2nd-cavalry"), 5, "nato", broken="0105")
    assert entry_costs(game, "0105") == ["3", "4", "5"]


def test_13_12_soviets_get_no_road_rate_in_the_column():
    assert entry_costs(regiment(road="off 2301 2302"), "2301") == ["1", "2", "3"]


def test_13_13_entries_and_moves_come_in_any_order():
    game = regiment("post soviet armor 4-2-12 2305").do("move", unit="a", to="2303")
    game.do("move", unit="post", to="2306").do("move", unit="b", to="2305")
    assert "enters at 2301 and moves to 2305 for 6 MP" in logged(game, "5.0")


def test_13_21_a_unit_that_enters_a_zone_stops():
    game = regiment("foot yugoslav infantry 1-2-8 2302")
    assert set(game.options("move", "to", unit="a")) == {"2301"}


@pytest.mark.parametrize(("friend", "alternate"), [("1805", "2201"), ("2606", "2401")])
def test_13_22_a_held_entry_gives_way_towards_the_nearest_friend(friend, alternate):
    assert entries(regiment(f"foot yugoslav infantry 1-2-8 2301\npost soviet armor 4-2-12 {friend}")) == {alternate}


def test_13_22_a_friend_blocks_the_entry_only_in_an_enemy_zone():
    assert entries(regiment("post soviet armor 4-2-12 2301")) == {"2301"}
    assert entries(regiment("post soviet armor 4-2-12 2301\nfoot yugoslav infantry 1-2-8 2302")) == {"2201", "2401"}


def test_13_23_units_may_be_kept_back_and_the_column_starts_afresh():
    game = play_until(regiment().do("move", unit="c", to="2305"), 8, "soviet", "movement")
    assert game.options("move", "to", unit="a")["2301"].label == "1"


@pytest.mark.parametrize(("die", "turn"), [(1, 7), (2, 8), (3, 8), (4, 8), (5, 9)])
def test_13_3_one_die_times_the_whole_force(die, turn):
    game = regiment(more="").do("die", die=die)
    assert game.position.count("arrival/97th-rifle") == turn
    assert ("enter" in game.verbs) == (die == 1)


def test_13_3_a_five_on_turn_six_brings_three_units_to_2301_on_turn_eight():
    start = position(column_of("soviet", "97th-rifle"), head="turn = 6", board=board(last="2608"))
    scenario = replace(start.scenario, forces=(replace(start.scenario.force("97th-rifle"), turn=6),))
    game = Playing(replace(start, known=replace(start.known, scenario=scenario))).do("die", die=5)
    play_until(game, 7, "soviet", "movement")
    assert refused(game.do, "move", unit="a", to="2301") == "13.0"
    play_until(game, 8, "soviet", "movement")
    assert (set(game.options("enter", "unit")), entries(game)) == (set("abc"), {"2301"})


def test_13_3_on_a_six_they_never_come_and_are_not_losses():
    assert regiment(more="").do("die", die=6).where("a") == NEVER


def test_13_3_a_position_past_the_turn_still_gets_its_roll():
    assert regiment(turn=9, more="").step == "mb.arrival"


def test_13_0_a_unit_corrected_into_the_box_has_no_entry_of_its_own():
    game = put(moving('post soviet mechanized U-12 0707 force = "guards-rifle"'), "post", "box:reinforcements")
    assert "enter" not in game.verbs
    assert override(game, "move", unit="post", to="1407").where("post") == "1407"


def test_14_0_leaving_costs_the_edge_hex_over_again():
    game = moving("gun soviet artillery 3-1-7/1-9 0703", default="rough", broken="0701 0702")
    exits = game.options("exit", "from", unit="gun")
    assert {label: option.label for label, option in exits.items()} == {"0701": "9"}
    assert refused(game.do, "exit", picks={"unit": "gun", "from": "0601"}) == "14.0"


def test_14_11_and_14_12_a_unit_that_left_is_gone_but_not_lost():
    game = moving("tank soviet armor 5-3-12 0702").do("exit", picks={"unit": "tank", "from": "0701"})
    assert game.where("tank") == EXITED
    assert refused(game.do, "move", unit="tank", to="0701") == "14.11"


def test_14_0_a_pinned_unit_cannot_leave():
    game = moving("tank soviet armor 5-3-12 0701\nfoot yugoslav infantry 2-3-8 0702")
    assert refused(game.do, "exit", picks={"unit": "tank", "from": "0701"}) == "5.14"


def test_14_12_a_unit_driven_off_the_map_is_eliminated():
    game = fighting("tank soviet armor 5-3-12 0702\nfoot yugoslav infantry 2-3-8 0701", "D1")
    assert resolve(game).where("foot") == ELIMINATED
