import pytest

from tests.assistant.games.budapest.scenes import IN_THE_POOLS, PAIR, playing, received, spread, standing, waiting
from tests.assistant.rules.scenes import logged

REBELS = (
    standing("hungarian-rebel", "0112 0212 0312") + "h hungarian-rebel hq U-4 0412\na hungarian-army armor U-6 0512\n"
)


def event(die, units=PAIR, lead=None, **settings):
    game = playing(units, phase="interphase", **settings)
    if lead:
        game.do("correct-score", picks={"side": lead[0]}, amount=lead[1])
    return game.do("die", die=die)


def is_over(game):
    return bool(game.position.state.verdict)


def test_5_1_and_5_2_none_on_turn_1_and_then_the_sides_roll_in_turn():
    games = [playing(PAIR, phase="interphase", turn=turn) for turn in (1, 2, 3)]
    assert [(game.step == "budapest.event", game.side) for game in games[1:]] == [(True, "hungarian"), (True, "soviet")]
    assert games[0].step != "budapest.event"


@pytest.mark.parametrize("die", [1, 2, 3])
def test_no_event(die):
    assert logged(event(die), "18.6") == "No event."


@pytest.mark.parametrize(("level", "highest"), [("covert-nato", 2), ("overt-nato", 4)])
def test_world_war_three_ends_the_game_on_the_points_as_they_stand(level, highest):
    game = event(1, on=level, objective="0706").do("die", die=highest)
    assert f"at {highest * 5 + 1} to 0" in game.position.state.verdict
    assert not is_over(event(1, on=level).do("die", die=highest + 1))


def test_a_soviet_lead_of_ten_sends_two_rebels_home_for_no_points():
    game = event(4, REBELS, ("soviet", 10))
    assert (game.side, set(game.options("desert", "units"))) == ("hungarian", {"at0112", "at0212", "at0312"})
    assert not game.form("desert", units="at0112").ready
    game.do("desert", units=["at0112", "at0312"])
    assert [unit.id for unit in game.position.units_in("box:pool")] == ["at0112", "at0312"]
    assert received(game) == (10, 0)


def test_the_last_rebels_go_without_a_question():
    assert event(4, PAIR, ("soviet", 10)).where("r") == "box:pool"


def test_a_hungarian_lead_of_ten_gives_two_picks_from_any_pools():
    game = event(4, IN_THE_POOLS, ("hungarian", 10)).do("pick", pool="army").do("pick", pool="rebels")
    assert len(waiting(game, "hungarian-army")) == len(waiting(game, "hungarian-rebel")) == 1


@pytest.mark.parametrize("side", ["soviet", "hungarian"])
def test_a_lead_of_nine_does_nothing_whatever_hexes_are_held(side):
    assert "nothing happens" in logged(event(4, PAIR, (side, 9), objective="0706 0707"), "18.6")


@pytest.mark.parametrize(("turn", "needed"), [(2, 5), (3, 5), (4, 10), (5, 10), (6, 15), (7, 15), (8, 20), (9, 20)])
def test_un_attention_scores_unless_the_soviets_keep_to_schedule(turn, needed):
    def score(held):
        return received(event(5 + turn % 2, standing("soviet", spread(held)), turn=turn, objective=spread(20)))[1]

    assert (score(needed - 1), score(needed)) == (5, 0)


def test_un_attention_says_how_the_soviets_met_it_on_a_half_known_map():
    units = standing("soviet", spread(7))
    assert "hold 5 to 7" in logged(event(5, units, default="", objective=spread(5), unknown=["objectives"]), "18.6")


def test_un_attention_asks_for_a_count_only_if_it_could_matter():
    unknown = {"default": "", "unknown": ["objectives"]}
    assert received(event(5, standing("soviet", spread(4)), **unknown)) == (0, 5)
    assert received(event(5, standing("soviet", spread(6)), **unknown).do("count", held=5)) == (0, 0)
