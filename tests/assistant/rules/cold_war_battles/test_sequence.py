"""4.0 to 6.0 The turn and its reinforcements, and 15.0 the score."""

from dataclasses import replace
from random import Random

import pytest

from assistant.engine.transition import catch_up
from assistant.files.positions import parse_position, position_text
from assistant.rules.cold_war_battles.reinforcements import unblocked
from assistant.rules.common.hooks import Placement
from protocol.prompts import Note
from tests.assistant.rules.cold_war_battles.scenes import (
    FOOT,
    MPLA,
    PAIR,
    SADF,
    fighting,
    moving,
    points,
    resolve,
    scene,
)
from tests.assistant.rules.scenes import logged, put, refused
from tests.support.games import Playing

APART = SADF + MPLA.replace("0707", "0303")
DUE = 'late sadf infantry 2-2-4 reinforcements force = "{}"\n'


def play_on(game, until):
    """Roll 1s, which give no air points and no event, and do nothing else."""
    while game.position.step and not until(game):
        game.do(next(verb for verb in ("end-phase", "skip", "die", "empty") if verb in game.verbs), die=1)
    return game


def reinforcing(turn, others=""):
    force = next(force.id for force in scene(APART).scenario.forces if (force.nation, force.turn) == ("sadf", 5))
    game = Playing(scene(APART + DUE.format(force) + others, "reinforcement", turn))
    return play_on(game, lambda game: game.step in ("cwb.reinforcement", "cwb.movement"))


def test_4_3_a_turn_is_each_sides_four_phases_and_the_game_ends_after_the_last():
    game = play_on(Playing(scene(APART, "recovery", 8)), lambda game: False)
    phases = [
        f"{side} {phase}"
        for side in ("Communist", "South African")
        for phase in ("Reinforcement", "Movement", "Combat", "Recovery")
    ]
    assert logged(game, "4.3") == " ".join(f"Turn 9: {phase} Phase." for phase in phases)
    assert game.position.state.verdict.startswith("A draw")


@pytest.mark.parametrize(("turn", "roller"), [(2, "south-african"), (3, "communist")])
def test_5_2_the_sides_take_turns_to_roll_the_event(turn, roller):
    game = Playing(scene(APART, "interphase", turn, "communist"))
    assert (game.position.state.phase, game.side) == ("interphase", roller)


def test_5_1_there_is_no_event_in_the_first_turn():
    assert Playing(scene(APART, "interphase", 1, "communist")).position.state.phase == "reinforcement"


def test_what_lasts_a_turn_ends_when_players_catch_up_to_another():
    start = scene(PAIR)
    game = Playing(replace(start, state=replace(start.state, ledger={"turn/event": 1})))
    assert game.do("correct-turn", turn=3, phase="hungarian/combat").position.count("turn/event") == 1
    assert game.do("correct-turn", turn=4, phase="soviet/combat").position.count("turn/event") is None


def test_6_2_a_reinforcement_is_placed_for_nothing_and_then_moves():
    game = reinforcing(5).do("place", unit="late", to="0714").do("end-phase")
    assert game.do("move", unit="late", to="0710").where("late") == "0710"


def test_6_3_in_a_zone_but_not_on_an_enemy():
    game = reinforcing(5, "foe mpla infantry 1-1-4 0714\n")
    assert refused(game.do, "place", unit="late", to="0714") == "7.10"
    assert game.do("place", unit="late", to="0814").where("late") == "0814"


def test_6_6_it_may_come_late_but_never_early():
    assert "place" not in reinforcing(4).verbs
    assert "late" in reinforcing(7).options("place", "unit")


def test_6_6_only_if_every_hex_is_held_does_it_use_the_nearest_on_the_edge():
    start = scene(FOOT.replace("0707", "0105"))

    def open_to(*labels):
        return unblocked(start, "soviet", Placement(dict.fromkeys(labels), Note("", ""))).hexes.keys()

    assert (open_to("0105"), open_to("0105", "0109")) == ({"0104", "0106"}, {"0105", "0109"})


@pytest.mark.parametrize(
    ("lead", "words"),
    [(9, "a draw"), (10, "a tactical"), (29, "an operational"), (30, "a strategic"), (75, "a strategic")],
)
def test_15_2_the_levels(lead, words):
    game = moving(PAIR).do("correct-score", picks={"side": "hungarian"}, amount=lead)
    verdict = game.position.rules.score(game.position).verdict
    assert (words in verdict, "Hungarian" in verdict) == (True, lead > 9)


def test_15_1_points_come_at_once_with_their_reason_and_those_of_the_end_as_they_stand():
    game = resolve(fighting(PAIR, "DE", objective="0706"))
    soviet, _ = game.position.rules.score(game.position).sides
    assert soviet.points == 2
    assert [entry.case for entry in soviet.entries if entry.value == "+1"] == ["16.4", "16.3"]


def test_a_loss_entered_by_hand_is_scored_once_and_its_points_stand_if_it_is_put_back():
    game = put(moving(PAIR).do("move", unit="tank", to="0705"), "tank", "box:eliminated")
    assert points(game.do("correct-unit", unit="tank", marks="clear")) == (0, 2)
    assert (points(put(game, "tank", "0101")), "stand" in logged(game, "15.1")) == ((0, 2), True)


def read(text, tmp_path):
    return parse_position(text.encode(), tmp_path)


def caught_up(game, text, tmp_path):
    given = read(text, tmp_path)
    game.position = catch_up(game.position, "soviet", given.position, given.has_score, Random(0)).position
    return game


def test_an_export_keeps_the_points_and_does_not_score_its_dead_again(tmp_path):
    played = resolve(fighting(PAIR, "EX"))
    exported = position_text(played.position)
    assert Playing(read(exported, tmp_path).position).position.state.adjustments == played.position.state.adjustments
    assert (
        points(caught_up(fighting(PAIR), exported, tmp_path)) == points(caught_up(played, exported, tmp_path)) == (1, 2)
    )


def test_a_typed_position_scores_only_new_losses_unless_it_gives_the_score(tmp_path):
    dead = '\n[units]\nx = { nation = "soviet", type = "armor", factors = "5-3-6", box = "eliminated" }\n'
    dead += 'y = { nation = "hungarian-rebel", type = "infantry", factors = "1-2-4", hex = "0707" }\n'
    head = 'game = "budapest"\nturn = 3\nphase = "movement"\n'
    game = caught_up(fighting(PAIR), head + dead, tmp_path)
    assert points(game) == points(caught_up(game, head + dead, tmp_path)) == (0, 2)
    given = head + 'score = [{ side = "hungarian", points = 7 }]' + dead
    assert (
        points(Playing(read(given, tmp_path).position)) == points(caught_up(fighting(PAIR), given, tmp_path)) == (0, 7)
    )
