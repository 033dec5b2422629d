"""21.19 Who holds Zagreb."""

from tests.assistant.rules.scenes import asked, moving, scene

TANK = "tank soviet armor 5-3-12 0807\n"
CITY = "0607 0707 0807"
EAST = "0707 0807 0907 1007 1107 1207 1307 1407"
WEST = "0107 0207 0307 0407 0507 0607"
SOUTH = "0614 0613 0612 0611 0610 0609 0608 0607"


def points(units, **features):
    start = scene(units, zagreb=CITY, **features)
    return [side.points for side in start.rules.score(start).sides]


def last_phase(units, **features):
    return moving(units, 16, "nato", **features).do("end-phase").do("die", die=3).do("end-phase")


def test_21_19_a_hex_counts_if_occupied_or_controlled():
    assert points(TANK, road=EAST) == [2, 0]


def test_21_19_an_empty_hex_in_both_zones_counts_for_neither():
    assert points(TANK + "foot american infantry 2-2-8 0607", road=f"{WEST} {EAST}") == [1, 1]


def test_21_19_an_enemy_unit_or_zone_cuts_the_road_even_where_a_friend_stands():
    assert points(TANK + "foot yugoslav infantry 1-2-8 1107", road=EAST) == [0, 0]
    assert points(TANK + "foot yugoslav infantry 1-2-8 1106\npost soviet armor 4-2-12 1107", road=EAST) == [0, 0]


def test_21_19_the_road_leads_to_a_friendly_edge():
    assert points(TANK, road=f"{WEST} 0707 0807") == [0, 0]
    assert points("foot yugoslav infantry 1-2-8 0607", road=SOUTH) == [0, 2]


def test_21_19_the_road_may_begin_next_to_the_hex_but_no_farther():
    assert points(TANK, road=EAST.removeprefix("0707 0807 ")) == [1, 0]


def test_21_19_an_edge_hex_without_a_road_is_no_way_home():
    assert points(TANK, last="0909") == [0, 0]


def test_21_19_more_hexes_win_and_equal_numbers_draw():
    assert "Soviet side wins, by 2 to 0" in last_phase(TANK, zagreb=CITY, road=EAST).position.state.verdict
    level = last_phase(TANK + "foot american infantry 2-2-8 0607", zagreb=CITY, road=f"{WEST} {EAST}")
    assert level.position.state.verdict.startswith("A draw")


def test_21_19_with_no_roads_entered_the_score_is_open_and_the_players_trace_them_once():
    assert points(TANK, unknown=["road"]) == [None, 0]
    game = last_phase(TANK, zagreb=CITY, unknown=["road"])
    assert set(game.options("roads", "open")) == {"0707", "0807"}
    assert "Soviet side wins, by 1 to 0" in game.do("roads", open="0807").position.state.verdict


def test_21_19_players_who_never_say_where_zagreb_is_name_the_winner():
    game = last_phase(TANK, unknown=["zagreb"])
    assert asked(game) == {"place/zagreb"}
    game.do("skip").do("winner", picks={"side": "nato"})
    assert game.position.state.verdict == "The NATO/Yugoslav side wins, by the players' own count."


def test_an_adjustment_by_hand_counts_towards_the_verdict():
    game = moving(TANK, zagreb=CITY, road=EAST)
    game.do("correct-score", picks={"side": "nato", "amount": "3", "note": "A bid"})
    assert "NATO/Yugoslav side would win now, by 3 to 2" in game.position.rules.score(game.position).verdict


def test_the_objectives_show_who_controls_each_hex_of_zagreb():
    start = scene(TANK, zagreb=CITY)
    assert [mark.label for mark in start.rules.objectives(start)] == ["Nobody", "Soviet", "Soviet"]
