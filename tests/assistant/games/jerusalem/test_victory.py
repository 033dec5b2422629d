"""23.16, which all three scenarios use."""

import pytest

from assistant.overlays import overlay_form
from tests.assistant.games.jerusalem.scenes import CITY, pass_phases, playing, set_ledger
from tests.assistant.rules.scenes import logged, put
from tests.assistant.rules.switching import cited, switched
from tests.support.games import action

BRIDGES = ["0105/0106", "0905/0906", "1905/1906", "2505/2506"]
HELD = ", ".join(f"para{label} {label}" for label in CITY.split())
HALF_HELD = "para1 2913, para2 3013, militia 3012"


def standing(units=HELD, blown=4, lost=0, more="", **settings):
    """By default, the last phase of the historical game."""
    ledger = "".join(f'\n"bridge/{bridge}" = "blown"' for bridge in BRIDGES[:blown])
    dead = "".join(f", tank{number} eliminated" for number in range(lost))
    settings = {"turn": 8, "phase": "combat", "phasing": "jordanian", **settings}
    ends = " ".join(BRIDGES)
    return playing(units + dead, more=f"{more}\n[ledger]{ledger}", river=ends, bridge=ends, **settings)


def score(game):
    return game.position.rules.score(game.position)


def figures(game):
    points = {side.side: side.points for side in score(game).sides}
    return points["israeli"], points["jordanian"]


def adjust(game, side, amount):
    return game.do("correct-score", "israeli", picks={"side": side}, amount=amount, note="agreed")


@pytest.mark.parametrize(
    ("units", "blown", "lost", "words", "points"),
    [
        (HELD, 4, 6, "Israeli side wins, with a Tactical", (2, 0)),
        (HELD, 3, 0, "Israeli side wins, with a Marginal", (1, 0)),
        (HALF_HELD, 4, 0, "Israeli side wins, with a Marginal", (1, 0)),
        (HALF_HELD, 3, 0, "Jordanian side wins, with a Decisive", (0, 3)),
        (HELD, 4, 7, "Israeli side wins, with a Marginal", (1, 0)),
        (HELD, 4, 8, "Jordanian side wins, with a Decisive", (0, 3)),
        (f"{HELD}, scopus eliminated", 4, 5, "Israeli side wins, with a Marginal", (1, 0)),
    ],
)
def test_the_level_goes_by_bridges_city_and_losses(units, blown, lost, words, points):
    game = pass_phases(standing(units, blown, lost), 1)
    assert words in game.position.state.verdict
    assert (figures(game), score(game).history) == (points, ((8, points),))
    assert score(game).measure == "levels of victory"


@pytest.mark.parametrize(("scenario", "last"), [("non-historical", "jordanian"), ("jihad", "israeli")])
def test_the_longer_scenarios_are_judged_alike_after_turn_ten(scenario, last):
    game = pass_phases(standing(scenario=scenario, turn=9, phasing=last), 4)
    assert not game.position.state.verdict
    assert "Israeli side wins, with a Tactical" in pass_phases(game, 1).position.state.verdict


@pytest.mark.parametrize(("turn", "level"), [(6, 3), (7, 2)])
def test_both_aims_by_the_end_of_turn_six_are_decisive(turn, level):
    game = pass_phases(standing(turn=turn), 1)
    assert figures(game) == (level, 0)
    assert bool(logged(game, "23.16").count("in time")) == (turn == 6)


def test_the_deadline_can_be_corrected_either_way():
    assert figures(set_ledger(standing(), "both-aims-in-time", "yes")) == (3, 0)
    assert figures(set_ledger(pass_phases(standing(turn=6), 1), "both-aims-in-time", "no")) == (2, 0)


@pytest.mark.parametrize(("is_on", "level"), [(True, "Marginal"), (False, "Decisive")])
def test_passing_through_captures_only_with_the_ruling_on(is_on, level):
    settings = {"phase": "movement", "phasing": "israeli", "more": switched("passing-captures", is_on)}
    game = standing("para1 2913, para2 3013, para3 2912, para4 2913", 0, **settings)
    game.do("leg", unit="para4", to="3012").do("move", to="3011")
    assert level in pass_phases(game, 4).position.state.verdict
    assert cited(game) == {"passing-captures": is_on}


def test_israel_keeps_the_hexes_that_it_began_in_and_jordan_can_retake_one():
    game = standing("para1 2912, para2 3012, foot 2914", 0, phase="movement")
    assert figures(game) == (1, 0)
    assert figures(game.do("move", unit="foot", to="2913")) == (0, 3)
    assert "passes to the Jordanian side" in logged(game, "23.16")


def test_who_holds_a_hex_can_be_corrected():
    assert figures(set_ledger(standing("para 2912"), "held/jerusalem-3012", "israeli")) == (2, 0)


def on_the_coast(turn=3):
    return playing("foot 0707", turn=turn, phase="combat", phasing="jordanian", coast="0707 0708")


def test_jordan_wins_by_ending_two_turns_running_on_the_coast():
    game = pass_phases(on_the_coast(), 4)
    assert not game.position.state.verdict
    assert "held the coast" in pass_phases(game, 1).position.state.verdict
    assert figures(game) == (0, 3)


def test_a_turn_off_the_coast_begins_the_count_again():
    game = put(pass_phases(on_the_coast(), 1), "foot", "0101")
    put(pass_phases(game, 4), "foot", "0708")
    assert not pass_phases(game, 4).position.state.verdict


@pytest.mark.parametrize(("turn", "last", "wins"), [(3, 2, True), (3, 0, False), (1, 0, False)])
def test_the_count_on_the_coast_can_be_corrected(turn, last, wins):
    game = pass_phases(set_ledger(on_the_coast(turn), "turn-on-the-coast", last), 1)
    assert bool(game.position.state.verdict) == wins


def test_players_who_watch_tel_aviv_themselves_can_say_that_it_fell():
    game = pass_phases(set_ledger(standing(turn=4), "breakthrough", "tel-aviv"), 1)
    assert game.position.state.verdict.endswith("it has entered Tel Aviv.")


def test_a_jordanian_put_in_tel_aviv_by_hand_wins_at_the_end_of_the_phase():
    game = playing("foot 0707", phasing="jordanian", tel_aviv="0707")
    assert "entered Tel Aviv" in game.do("end-phase").position.state.verdict


def test_adjustments_by_hand_move_the_level_and_are_listed():
    game = adjust(standing(), "israeli", 1)
    assert figures(game) == (3, 0)
    assert score(game).sides[0].entries[-1].value == "+1"
    assert figures(adjust(game, "jordanian", 3)) == (0, 3)
    assert score(game).verdict.endswith("Adjustments by hand give it -2.")


def test_an_adjustment_does_not_overturn_a_victory_on_the_coast():
    game = adjust(pass_phases(on_the_coast(), 5), "israeli", 2)
    assert "held the coast" in game.position.state.verdict


def test_the_overlay_shows_the_city_the_bridges_and_jordans_goals():
    game = standing(HALF_HELD, 3, tel_aviv="1816", coast="0116 0216")
    marks = overlay_form(game.position, action("overlay", show="objectives")).marks
    shown = {"/".join(mark.hexes): mark.label for mark in marks}
    city = {"2912": "Jordanian", "2913": "Israeli", "3012": "Jordanian", "3013": "Israeli"}
    bridges = dict(zip(BRIDGES, ["blown"] * 3 + ["bridge"], strict=True))
    assert shown == city | bridges | {"1816": "Tel Aviv", "0116/0216": "coast"}
