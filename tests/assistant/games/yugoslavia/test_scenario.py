"""21.1 Thrust for Zagreb: its forces, set-up and schedules."""

from collections import Counter

import pytest

from assistant.engine.transition import opening
from assistant.files.catalog import find_game
from assistant.setting import Setting
from assistant.units import SET_UP
from tests.assistant.rules.scenes import asked, override, refused
from tests.support.games import Playing

LETTERS = {"armor": "T", "mechanized": "M", "infantry": "I", "parachute": "P", "cavalry": "C"}
SCHEDULE = [
    ("yugoslav", "set-up", "(I-8)12 (T-12)1 (3-2-2/1-4)1 (3-3-7/1-9)1 (3-1-7/1-9)1 (3-1-11/1-9)1", "0101 3526"),
    ("soviet", "set-up", "(M-12)18 (3-1-7/1-9)2 (4-0-8/1-9)2", "3701 3926"),
    ("yugoslav", "3", "(T-12)2 (M-12)6 (3-1-7/1-9)1 (3-0-8/1-9)1", "0126 3926"),
    ("american", "drop", "(P-4)1", ""),
    ("american", "5", "(C-12)3 (1-2-7/2-12)1 (2-3-2/2-30)1", "0101 0126"),
    ("american", "6?", "(T-12)2 (M-12)2 (1-2-7/2-12)1", "0101 0126"),
    ("american", "8?", "(T-12)1 (M-12)3 (1-2-7/2-12)1 (2-1-7/1-12)1 (2-1-13/1-12)2", "0101 0126"),
    ("american", "11?", "(T-12)2 (M-12)1 (1-2-7/2-12)1 (2-1-7/1-12)1", "0101 0126"),
    ("italian", "12?", "(I-8)3 (1-2-5/1-9)1", "0101 0126"),
    ("soviet", "drop", "(P-4)9", ""),
    ("soviet", "4", "(T-12)3 (M-12)3 (5-1-7/1-9)1 (4-0-8/1-9)1", "3907 3921"),
    ("soviet", "6?", "(3-1-7/1-9)1 (7-2-7/1-9)1", "3907 3921"),
    ("soviet", "7?", "(M-12)3", "2301 2301"),
]


@pytest.fixture(scope="module")
def start():
    game = find_game("yugoslavia")
    scenario = game.scenario("thrust-for-zagreb")
    return opening(Setting(game, scenario, scenario.facts))


def listed(face):
    return str(face.factors) if face.factors.strength else f"{LETTERS[face.type]}-{face.factors.allowance}"


def as_scheduled(force, grid):
    when = "drop" if force.paradrop else f"{force.turn or 'set-up'}{'?' * force.variable}"
    counts = Counter(listed(face) for face, _ in force.counters)
    zone = sorted(force.zone.on(grid)) if force.zone else []
    units = " ".join(f"({name}){count}" for name, count in counts.items())
    return force.nation, when, units, " ".join(zone[:1] + zone[-1:])


def test_21_11_to_21_16_the_forces_are_as_scheduled(start):
    assert [as_scheduled(force, start.board.grid) for force in start.scenario.forces] == SCHEDULE


def test_21_11_to_21_13_twenty_two_soviets_face_seventeen_yugoslavs(start):
    counts = Counter(unit.nation for unit in start.state.units.values() if unit.location == SET_UP)
    assert counts == {"soviet": 22, "yugoslav": 17}


def test_21_0_t_12_3_is_three_untried_tanks_with_an_allowance_of_twelve(start):
    tanks = [unit for unit in start.state.units.values() if (unit.force, unit.face.type) == ("5th-tank", "armor")]
    assert [(unit.allowance, unit.is_untried) for unit in tanks] == [(12, True)] * 3


def test_21_17_sixteen_turns_fall_into_five_periods(start):
    assert start.scenario.turns == 16
    assert start.scenario.special.text("air_periods") == "A" * 2 + "B" * 3 + "C" * 3 + "D" * 4 + "E" * 4


def test_21_19_zagreb_is_asked_for_first_and_may_be_skipped(start):
    game = Playing(start)
    assert asked(game) == {"place/zagreb"}
    assert game.position.step.needs[0].least == 19
    assert game.do("skip").step == "deploy"


def test_21_11_set_up_keeps_to_its_zone_one_to_a_hex_and_leaves_nobody_out(start):
    game = Playing(start).do("skip")
    assert refused(game.do, "place", to="3610") == "21.11"
    assert refused(game.do("place", to="3510").do, "place", to="3510") == "5.31"
    assert refused(game.do, "ready") == "21.11"


def test_21_18_the_soviets_set_up_second_and_move_first(start):
    game = Playing(start).do("skip")
    assert game.side == "nato"
    assert override(game, "ready").side == "soviet"
    assert refused(game.do, "place", to="3610") == "21.13"
    for row in range(1, 23):
        game.do("place", to=f"37{row:02}")
    game.do("ready")
    assert (game.position.state.turn, game.side, game.step) == (1, "soviet", "mb.movement")
