"""The marks from phase to phase, and what the players declare."""

from random import Random

import pytest

from assistant.engine.play import Play
from assistant.engine.rules import UNSUPPLIED
from assistant.rules.common.sequence import BeginPhase
from tests.assistant.rules.objective_moscow.positions import playing
from tests.assistant.rules.objective_moscow.supply.boards import COLUMN, RAILROAD, board, supplied

SOVIETS = "a soviet armor 7-9-5 0608\nb soviet armor 7-9-5 0608\nc soviet armor 7-9-5 0410"


def cut(game):
    units = game.position.friends("soviet")
    return "".join(unit.id for unit in units if UNSUPPLIED in unit.marks)


def go_to(game, side, phase):
    """Only as far as its beginning, so that no phase ends by itself."""
    play = Play(game.position, side, Random(0))
    BeginPhase(3, side, phase).run(play)
    game.position = play.now
    return game


@pytest.mark.parametrize(
    ("side", "phase", "wanted"),
    [
        ("soviet", "strategic-movement", "abc"),
        ("soviet", "mechanized-movement", "abc"),
        ("us", "reaction", "abc"),
        ("soviet", "combat", ""),
        ("soviet", "reaction", ""),
        ("us", "land-movement", ""),
    ],
)
def test_the_mark_is_of_movement_supply_only_while_a_side_moves(side, phase, wanted):
    assert cut(go_to(playing(SOVIETS, RAILROAD), side, phase)) == wanted


def test_a_typed_position_is_judged_as_it_begins_but_keeps_its_own_word_for_the_phase():
    game = playing(SOVIETS + " supplied = true", RAILROAD)
    assert cut(game) == "ab"
    assert "Out of supply for movement: 2 Soviet units in 0608." in [line.text for line in game.lines]
    assert cut(go_to(game, "soviet", "mechanized-movement")) == "abc"


@pytest.mark.parametrize(("phasing", "wanted"), [("soviet", ""), ("us", "abc")])
def test_a_cut_shows_at_once_except_on_the_side_that_is_moving(phasing, wanted):
    land = board('urban = ["0501"]\nrefinery = ["0101"]', rail=COLUMN)
    game = playing(SOVIETS + "\ne american armor 9-11-5 1206", land, phasing=phasing)
    assert cut(game.do("correct-unit", unit="e", where="map", hex="0506")) == wanted


@pytest.mark.parametrize(
    ("picks", "left", "words"),
    [
        ({"for": "unit", "unit": "a"}, "bc", "In 0608, Soviet armor 7-9-5 is in supply"),
        ({"for": "stack", "hex": "0608"}, "c", "Every unit now in 0608 is in supply"),
        ({"for": "side", "whose": "soviet"}, "", "Every Soviet unit that has to trace is in supply"),
    ],
)
def test_a_declaration_is_on_the_record_and_stands_until_it_is_withdrawn(picks, left, words):
    game = playing(SOVIETS).do("correct-supply", picks=picks, supply="in")
    assert (cut(game), game.lines[-1].text) == (left, f"{words}, the players say.")
    assert "Declared in supply" in str(game.position.rules.record(game.position))
    assert cut(go_to(game, "soviet", "mechanized-movement")) == left
    assert cut(game.do("correct-supply", picks=picks, supply="traced")) == "abc"


def test_one_unit_may_be_excepted_from_what_is_said_of_its_side():
    game = playing(SOVIETS, RAILROAD).do("correct-supply", whose="soviet", supply="out")
    game.do("correct-supply", picks={"for": "unit"}, unit="a", supply="traced")
    game.do("correct-supply", picks={"for": "unit"}, unit="b", supply="in")
    assert supplied(game.position) == "ab"
