"""What wraps every rule: vetting, overrides, questions and corrections."""

import pytest

from assistant.errors import Illegal, Impossible
from tests.support.games import Playing, position

UNKNOWN_MAP = '[map]\nfirst = "0101"\nlast = "1212"\nunknown = ["river", "road"]\n'
FACING = """
    a soviet armor 4-2-12 0504
    d yugoslav infantry 1-2-8 0505
    r soviet armor 4-2-12 1001
"""


def in_combat(**settings):
    return Playing(position(FACING, head='turn = 3\nphase = "combat"', **settings))


def attacking_on_an_unknown_map():
    return in_combat(board=UNKNOWN_MAP).do("die", die=1).do("attack", on="d", by="a", table="mobile")


def test_a_breach_stops_an_action_until_the_players_accept_it():
    game = Playing(position(FACING))
    with pytest.raises(Illegal) as refusal:
        game.do("move", unit="a", to="0501")
    assert [breach.case for breach in refusal.value.breaches] == ["5.14"]
    game.do("move", unit="a", to="0501", overrides=refusal.value.breaches)
    assert game.where("a") == "0501"
    assert any("overrode" in line.text and line.case == "5.14" for line in game.lines)


def test_an_override_covers_only_the_breach_that_was_seen():
    game = Playing(position(FACING))
    with pytest.raises(Illegal) as refusal:
        game.do("move", unit="a", to="0501")
    with pytest.raises(Illegal, match=r"5\.11"):
        game.do("move", unit="d", to="0508", overrides=refusal.value.breaches)


@pytest.mark.parametrize(
    ("verb", "picks", "cause"),
    [
        ("move", {"unit": "nobody", "to": "1002"}, "'nobody' cannot be picked"),
        ("move", {"unit": "r", "to": "9999"}, "'9999' cannot be picked"),
        ("move", {"unit": ["r", "a"], "to": "1002"}, "'a' cannot be picked"),
        ("move", {"unit": "r"}, "yet to be filled in"),
        ("roll", {}, "not something that this seat can do now"),
    ],
)
def test_picks_of_the_wrong_shape_are_impossible(verb, picks, cause):
    with pytest.raises(Impossible, match=cause):
        Playing(position(FACING)).do(verb, **picks)


def test_only_the_side_that_is_to_act_may():
    with pytest.raises(Impossible):
        Playing(position(FACING)).do("end-phase", side="nato")


def test_follow_ups_appear_on_the_same_screen_and_the_action_then_goes_on():
    game = attacking_on_an_unknown_map()
    answers = {"terrain/0505": "woods", "hexside/river/0504/0505": "yes"}
    assert [field.name for field in game.form("answer").fields] == list(answers)
    assert [field.name for field in game.form("answer", picks=answers).fields] == [*answers, "chart/river/shift"]
    assert game.form("answer", picks=answers).submit == "Save, skip the rest"
    game.do("answer", picks=answers | {"chart/river/shift": 3})
    assert game.step == "mb.combat-roll"
    assert game.position.step.describe(game.position).working.heading == "-1"


def test_skipped_questions_are_decided_by_hand_and_nothing_is_learned():
    game = attacking_on_an_unknown_map().do("skip").do("shift", columns=1)
    assert game.position.step.describe(game.position).working.heading == "+1"
    assert game.position.board.terrain("0505") is None
    assert any("by hand" in line.text for line in game.lines)


def test_asking_never_buys_a_second_roll():
    asked = 0
    for seed in range(12):
        game = Playing(position(FACING, head='turn = 3\nphase = "combat"'), seed).do("roll")
        (die,) = (line.die for line in game.lines if line.die)
        if game.step == "questions":
            asked += 1
            cells = {f"table/soviet-air/{die}/B": 6, f"table/nato-air/{die}/B": 2, f"table/paradrop/{die}/B": "no"}
            game.do("answer", picks=cells)
            assert [line.die for line in game.lines if line.die] == [die]
            assert (game.position.count("air/soviet"), game.position.count("air/nato")) == (6, 2)
    assert asked


def test_an_answer_that_makes_the_waiting_action_illegal_is_kept_and_the_action_is_not_done():
    game = attacking_on_an_unknown_map().do("skip").do("shift", columns=5).do("die", die=3)
    assert game.step == "mb.retreat"
    game.do("retreat", route="0503").do("answer", picks={"hexside/river/0503/0504": "yes"})
    assert game.where("a") == "0504"
    assert "0503" not in game.options("retreat", "route")
    assert game.lines[-1].case == "12.2"


def test_any_side_may_correct_a_unit_at_any_step():
    game = in_combat().do("correct-unit", side="nato", unit="r", hex="0909", factors="3 – 2 – 12")
    assert (game.where("r"), str(game.position.unit("r").face.factors)) == ("0909", "3-2-12")
    assert game.step == "yugoslavia.air-roll"
    assert game.lines[-1].text.startswith("Corrected by hand")
    with pytest.raises(Impossible, match="not like 4-2-12"):
        game.do("correct-unit", unit="r", factors="strong")


def test_a_combat_whose_defender_is_corrected_away_is_called_off():
    game = in_combat().do("die", die=1).do("attack", on="d", by="a", table="mobile")
    assert game.do("correct-unit", unit="d", where="box:eliminated").step == "mb.combat"


def test_an_action_is_dropped_if_its_step_is_corrected_away_while_it_waits():
    game = attacking_on_an_unknown_map().do("skip").do("shift", columns=5).do("die", die=3).do("retreat", route="0503")
    game.do("correct-unit", unit="a", where="box:eliminated").do("skip")
    assert (game.step, game.where("a")) == ("advance", "box:eliminated")


def test_facts_and_ledgers_can_be_corrected():
    game = in_combat().do("die", die=1)
    game.do("correct-terrain", hexes=["0505", "0506"], terrain="grove")
    game.do("correct-chart", chart="terrain", name="grove", effect="shift", picks={"chart/grove/shift": 2})
    game.do("correct-chart", chart="mobile", die=6, column="0", picks={"table/mobile/6/0": "De"})
    game.do("correct-hexside", hexes=["0101", "0102"], layer="road", picks={"hexside/road/0101/0102": "yes"})
    game.do("correct-ledger", entry="air/soviet", value=0)
    assert game.position.board.has("road", "0102", "0101")
    assert "air" not in [field.name for field in game.form("attack", on="d").fields]
    game.do("attack", on="d", by="a", table="mobile").do("die", die=6)
    assert game.where("d") == "box:eliminated"
    assert "entered by the owner" in game.position.state.last_combat.reasons[-1].text
