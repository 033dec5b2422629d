import pytest

from tests.assistant.games.angola.scenes import COMMUNIST, PAIR, SOUTH, playing, points, scene
from tests.assistant.rules.scenes import asked, put


def held(units, side, **settings):
    start = scene(units, bases="", **settings)
    return next(score.points for score in start.rules.score(start).sides if score.side == side)


def to_the_end(units, **settings):
    return playing(units, turn=9, phasing=SOUTH, phase="combat", **settings).do("end-phase")


@pytest.mark.parametrize(
    ("nation", "scored", "case"),
    [
        ("unita", (1, 0), "17.3"),
        ("sadf", (3, 0), "17.3"),
        ("mpla", (0, 1), "17.5"),
        ("cuban", (0, 2), "17.5"),
        ("east-german", (0, 4), "17.5"),
        ("soviet", (0, 4), "17.5"),
    ],
)
def test_17_3_and_17_5_a_loss_scores_at_once_with_its_reason(nation, scored, case):
    game = put(playing(f"x {nation} infantry 1-1-4 0707"), "x", "box:eliminated")
    (award,) = game.position.state.adjustments
    assert (points(game), award.case) == (scored, case)
    assert "infantry 1-1-4 eliminated" in award.note


def test_17_24_a_unita_unit_scores_each_time_and_is_untried_again_in_the_pool():
    game = playing("x unita infantry 1-1-4 0707")
    put(put(put(game, "x", "box:eliminated"), "x", "0707"), "x", "box:eliminated")
    assert (points(game), game.where("x"), game.position.unit("x").is_untried) == ((2, 0), "box:pool", True)


@pytest.mark.parametrize(("turn", "scored"), [(3, (4, 2)), (4, (3, 1))])
def test_18_5_un_attention_adds_a_point_a_unit_for_the_turn(turn, scored):
    game = playing(PAIR, turn=turn, ledger={"event/3": "un-attention"})
    assert points(put(put(game, "red", "box:eliminated"), "sadf", "box:eliminated")) == scored


@pytest.mark.parametrize(
    ("label", "ground", "communist", "south"),
    [
        ("0202", {}, 3, 5),
        ("1212", {}, 5, 3),
        ("0202", {"airfield": "1212", "town": "0202"}, 3, 5),
        ("0707", {"town": "0707"}, 1, 1),
        ("0707", {"village": "0707"}, 1, 1),
        ("0707", {"airfield": "0707", "trail": "0707 0708"}, 0, 0),
        ("0714", {"trail": "0713 0714"}, 1, 0),
        ("1407", {"trail": "1307 1407"}, 1, 0),
        ("0701", {"trail": "0701 0702"}, 0, 1),
        ("0107", {"trail": "0107 0207", "village": "0107"}, 1, 2),
        ("0714", {}, 0, 0),
        ("0714", {"trail": "0713 0714", "north_edge": "0514"}, 0, 1),
    ],
)
def test_17_4_and_17_6_ground_scores_as_it_stands(label, ground, communist, south):
    assert held(f"x mpla infantry 1-1-4 {label}", COMMUNIST, **ground) == communist
    assert held(f"x unita infantry 1-1-4 {label}", SOUTH, **ground) == south


def test_17_7_a_hex_scores_once_and_not_in_an_enemy_zone():
    two = "a mpla infantry 1-1-4 0202\nb mpla infantry 1-1-4 0202\n"
    assert held(two, COMMUNIST) == 3
    assert held(two + "x sadf infantry 1-1-4 0203", COMMUNIST) == 0
    assert held(two + "x sadf infantry 1-1-4 0203 suppressed = true", COMMUNIST) == 3


def test_the_list_of_towns_gives_a_score_before_the_terrain_is_entered():
    assert held("x mpla infantry 1-1-4 0707", COMMUNIST, default="", unknown=["towns"]) is None
    assert held("x mpla infantry 1-1-4 0707", COMMUNIST, default="", towns="0707") == 1


def test_the_game_ends_after_turn_9_with_losses_and_ground_together():
    losses = "".join(f"d{number} cuban armor 1-1-4 eliminated\n" for number in range(5))
    assert to_the_end(losses).position.state.verdict.startswith(
        "The South African side wins, with a tactical victory, at 13 to 3"
    )


def test_what_the_verdict_turns_on_is_asked_for_or_left_to_the_players():
    game = to_the_end("x mpla infantry 1-1-4 0707", default="")
    assert asked(game) == {"terrain/0707"}
    assert game.do("skip").step == "verdict"
    game = to_the_end("x mpla infantry 1-1-4 0707", default="").do("answer", picks={"terrain/0707": "village"})
    assert "4 to 3" in game.position.state.verdict
