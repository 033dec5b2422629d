import pytest

from tests.assistant.games.budapest.scenes import (
    PAIR,
    REBEL,
    SOVIET,
    fight,
    fighting,
    playing,
    points,
    received,
    scene,
    standing,
)
from tests.assistant.rules.scenes import asked, logged, put

LANDMARKS = {"radio_station": "0101", "stalin_statue": "0202", "tokol_airport": "0314"}


@pytest.mark.parametrize(
    ("unit", "on", "score"),
    [
        ("hungarian-rebel infantry", "", (1, 0)),
        ("hungarian-rebel hq", "", (2, 0)),
        ("hungarian-army armor", "", (1, 0)),
        ("hungarian-army armor", "army-intervention", (2, 0)),
        ("hungarian-army hq", "", (1, 0)),
        ("american parachute", "", (3, 0)),
        ("soviet armor", "", (0, 2)),
    ],
)
def test_16_3_and_16_5_a_loss_scores_at_once(unit, on, score):
    assert received(put(playing(f"x {unit} 1-2-4 0707", on=on), "x", "box:eliminated")) == score


def test_16_3_a_dummy_headquarters_is_removed_for_nothing():
    game = fight(fighting(SOVIET + "r hungarian-rebel hq U-4 0707"))
    assert game.options("turn-over", "r")["0-0-4"].label == "Dummy"
    game.do("turn-over", r="0-0-4")
    assert (game.where("r"), received(game)) == ("box:eliminated", (0, 0))
    assert "dummy" in logged(game, "16.3")


@pytest.mark.parametrize(("defense", "score"), [(1, 2), (0, 0)])
def test_16_3_a_headquarters_that_was_lost_untried_is_turned_over_for_its_points(defense, score):
    game = put(playing("h hungarian-rebel hq U-4 0707", phase="combat"), "h", "box:eliminated").do("end-phase")
    assert received(game.do("turn-over", picks={"h": "other", "h/attack": 0, "h/defense": defense})) == (score, 0)


def test_16_3_a_headquarters_that_was_put_back_scores_only_once_when_it_falls():
    game = put(put(fighting(SOVIET + "r hungarian-rebel hq U-4 0707"), "r", "box:eliminated"), "r", "0707")
    game.do("correct-unit", unit="r", where="box:eliminated", factors="0-1-4")
    assert received(game.do("end-phase")) == (2, 0)


def test_16_3_a_lost_headquarters_is_scored_before_the_morale_check():
    game = playing(REBEL + "h hungarian-rebel hq U-4 0101", phasing="hungarian", phase="combat")
    put(game, "h", "box:eliminated").do("correct-score", picks={"side": "soviet"}, amount=8).do("end-phase")
    game.do("turn-over", picks={"h": "other", "h/attack": 0, "h/defense": 1}).do("die", die=4)
    assert "at 10 Soviet points to 0" in logged(game, "18.6")


def test_16_13_a_rebel_goes_back_in_the_pool_untried():
    game = fight(fighting(PAIR))
    assert (game.where("r"), game.position.unit("r").is_untried, received(game)) == ("box:pool", True, (1, 0))
    assert received(put(put(game, "r", "0101"), "r", "box:eliminated")) == (2, 0)


@pytest.mark.parametrize("unit", ["hungarian-rebel hq", "hungarian-army infantry"])
def test_16_13_headquarters_and_army_units_do_not(unit):
    assert fight(fighting(f"{SOVIET}r {unit} 1-2-4 0707")).where("r") == "box:eliminated"


@pytest.mark.parametrize(
    ("label", "soviet", "hungarian"), [("0101", 2, 4), ("0202", 1, 2), ("0314", 2, 1), ("0505", 1, 1), ("0909", 0, 0)]
)
def test_16_4_and_16_6_what_each_hex_is_worth(label, soviet, hungarian):
    places = {"objectives": "0101 0202 0505", "squares": "0909", **LANDMARKS}
    assert points(scene(standing("soviet", label), **places)) == (soviet, 0)
    assert points(scene(standing("hungarian-army", label), **places)) == (0, hungarian)


def test_16_8_zones_of_control_do_not_matter():
    assert points(scene(PAIR, stalin_statue="0707", objective="0706")) == (1, 2)


@pytest.mark.parametrize(
    ("ours", "theirs", "on", "score"),
    [("0505 0506 0909", "", "overt-nato", 2), ("0505 0909", "0507", "overt-nato", 1), ("0505", "", "covert-nato", 0)],
)
def test_16_6_and_16_8_a_bridge_scores_once_with_no_enemy_on_it(ours, theirs, on, score):
    units = standing("hungarian-rebel", ours) + standing("soviet", theirs)
    assert points(scene(units, bridges="0505 0506 0507 0909", on=on))[1] == score


def test_16_8_a_bridge_runs_on_through_a_hex_that_is_a_square_too():
    places = {"bridges": "0505 0506 0507", "squares": "0506", "on": "overt-nato"}
    assert points(scene(standing("hungarian-rebel", "0505 0507"), **places))[1] == 1
    assert points(scene(standing("hungarian-rebel", "0505") + standing("soviet", "0506"), **places))[1] == 0


def test_16_6_a_bridge_may_be_given_as_terrain():
    assert points(scene(REBEL, more='hexes.bridge = ["0707"]', on="overt-nato", unknown=["bridges"]))[1] == 1


def test_16_33_embassies_score_only_with_overt_intervention():
    assert [points(scene(REBEL, embassies="0707 0101", on=on))[1] for on in ("", "overt-nato")] == [0, 1]


def test_the_landmarks_are_asked_for_after_the_first_soviet_turn_and_never_guessed():
    game = playing(PAIR, turn=1, phase="recovery", unknown=["radio-station"])
    assert asked(game) == {"place/radio-station"} and points(game.position) == (None, None)
    assert points(game.do("answer", picks={"place/radio-station": "0707"}).position) == (0, 4)


def test_16_15_an_intervention_that_is_changed_later_is_paid_for_or_refunded():
    game = playing(PAIR, on="covert-nato")
    assert received(game.do("correct-switch", switch="overt-nato", picks={"overt-nato": "on"})) == (20, 0)
    assert received(game.do("correct-switch", switch="overt-nato", picks={"overt-nato": "off"})) == (10, 0)


def turn_ends(turn, on="quick-game", **settings):
    places = {"objective": "0706", "embassies": "0101 0202"} | settings
    return playing(PAIR, turn=turn, phasing="hungarian", phase="recovery", on=on, **places)


@pytest.mark.parametrize(("turn", "score"), [(1, (10, 0)), (4, (10, 0)), (5, (0, 0)), (6, (0, 5)), (9, (0, 5))])
def test_16_9_the_quick_game_ends_when_every_objective_but_the_embassies_has_fallen(turn, score):
    game = turn_ends(turn)
    assert received(game) == score and game.position.state.verdict


def test_16_9_it_goes_on_while_one_is_left_or_without_the_option():
    assert turn_ends(4, objective="0706 0909").step == turn_ends(4, on="").step == "budapest.event"
    assert received(turn_ends(9, objective="0706 0909")) == (0, 0)


def test_16_9_it_does_not_end_in_the_middle_of_a_turn():
    assert not playing(PAIR, phase="recovery", on="quick-game", objective="0706").position.state.verdict


def test_16_9_whether_open_embassies_must_fall_too():
    assert not turn_ends(4, "quick-game overt-nato").position.state.verdict
    assert turn_ends(4, "quick-game overt-nato", off="open-embassies-count").position.state.verdict


def test_16_9_open_embassies_that_were_never_tapped_leave_the_end_to_the_players():
    ending = {"phasing": "hungarian", "phase": "recovery", "on": "quick-game overt-nato", "unknown": ["embassies"]}
    assert playing(PAIR, objective="0706", **ending).step == "budapest.quick-end"
    assert playing(PAIR, objective="0706 0909", **ending).step == "budapest.event"


def test_16_9_the_players_say_where_the_map_leaves_it_open():
    game = turn_ends(4, default="", unknown=["objectives"])
    assert received(game.do("taken")) == (10, 0)


def test_15_2_the_game_ends_after_turn_9():
    game = playing(standing("soviet", "0101"), turn=9, phasing="hungarian", phase="combat", **LANDMARKS)
    game.do("correct-score", picks={"side": "soviet"}, amount=8).do("end-phase")
    assert "Soviet side wins, with a tactical victory, at 10 to 0" in game.position.state.verdict
