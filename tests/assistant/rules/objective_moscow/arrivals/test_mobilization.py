import pytest

from assistant.rules.objective_moscow.chapter import attack_bar
from assistant.rules.objective_moscow.marks import MOBILIZING
from tests.assistant.rules.objective_moscow.positions import playing

DIVISIONS = """
one soviet armor U-5 0101 formation = "I"
two soviet armor U-5 0202 formation = "II-P"
three soviet motorized U-5 0303 formation = "III-P"
other soviet armor 1-1-5 0404 formation = "III-P"
enemy american armor 12-15-5 1212
"""
WAITING = DIVISIONS.replace('-P"', '-P", marks = ["mobilizing"]')


def mobilizing(game):
    return {unit.id for unit in game.position.state.units.values() if MOBILIZING in unit.marks}


@pytest.mark.parametrize(
    ("picks", "units"),
    [
        ({}, set()),
        ({"quick": "all"}, {"two", "three", "other"}),
        ({"quick": "ii"}, {"two"}),
        ({"quick": "iii"}, {"three", "other"}),
        ({"quick": "all", "units": ["three"]}, {"three"}),
    ],
)
def test_mobilization_is_declared_on_one_screen(picks, units):
    game = playing(DIVISIONS, turn=1).do("mobilize", **picks)
    assert mobilizing(game) == units
    assert game.step != "om.declare-mobilization"


def test_it_is_declared_only_on_turn_1():
    assert "mobilize" not in playing(DIVISIONS, turn=2).verbs


def test_a_mobilizing_unit_neither_moves_nor_attacks():
    position = playing(WAITING).position
    unit = position.unit("two")
    assert position.rules.mover_bar(position, unit).case == attack_bar(position, unit, "0203").case == "15.32"


@pytest.mark.parametrize(("turn", "left"), [(1, {"two", "three", "other"}), (2, {"three", "other"}), (7, set())])
def test_classes_are_ready_on_their_turns_without_a_roll(turn, left):
    assert mobilizing(playing(WAITING, phase="replacement", turn=turn)) == left


def test_a_peacetime_counter_is_swapped_for_an_untried_wartime_one():
    game = playing(WAITING, phase="replacement", turn=7)
    unit = game.position.unit("other")
    assert (unit.face.formation, unit.face.type, unit.is_untried, unit.location) == ("III-W", "armor", True, "0404")
    assert game.form("ready").marks[0].hexes == ("0202", "0303", "0404")
    assert not [line for line in game.lines if "0404" in line.text and line.audience != ("soviet",)]


def test_class_iii_is_ready_on_a_1_or_2_and_rolls_once_a_turn():
    game = playing(WAITING, phase="replacement", turn=5).do("die", die=2).do("die", die=3)
    assert (mobilizing(game), game.verbs) == ({"other"}, ["ready"])


def test_one_tap_rolls_for_all():
    game = playing(WAITING, phase="replacement", turn=6).do("roll")
    dice = [line.die for line in game.lines if line.die]
    assert mobilizing(game) == {unit for unit, die in zip(("three", "other"), dice, strict=True) if die > 2}
