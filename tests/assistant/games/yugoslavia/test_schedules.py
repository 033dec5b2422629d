"""21.2 to 21.4: the orders of battle and schedules, line by line."""

from collections import defaultdict

import pytest

from tests.assistant.games.yugoslavia.scenes import BATTLE, CIVIL_WAR, RELIEF, opened
from tests.assistant.games.yugoslavia.test_scenario import SCHEDULE, as_scheduled, listed

WEST, GAP = "0101 0126", "0111 0122"
CAVALRY, JULIA = "(C-12)3 (1-2-7/2-12)1 (2-3-2/2-30)1", "(I-8)3 (1-2-5/1-9)1"
SCHEDULES = {
    RELIEF: [
        ("american", "1", "(T-12)4 (M-12)6 (C-12)1 (1-2-7/2-12)3 (2-1-7/1-12)1", GAP),
        ("american", "4", "(T-12)1 (C-12)3 (2-3-2/2-30)1 (1-2-7/2-12)1 (2-1-13/1-12)2 (2-1-7/1-12)1", GAP),
        ("italian", "4", JULIA, GAP),
        ("soviet", "drop", "(P-4)3", ""),
        ("soviet", "3?", "(M-12)3", "1101 1101"),
    ],
    BATTLE: [
        (*SCHEDULE[0][:3], "0501 3526"),
        SCHEDULE[2],
        *(line for line in SCHEDULE if line[0] == "soviet"),
        ("american", "set-up", "(T-12)5 (M-12)6 (C-12)1 (1-2-7/2-12)3 (2-1-7/1-12)1", "0101 0326"),
        ("american", "drop", "(P-4)1", ""),
        ("american", "11?", CAVALRY, WEST),
        ("italian", "12?", JULIA, WEST),
    ],
    CIVIL_WAR: [
        ("american", "drop", "(P-4)1", ""),
        ("american", "5", CAVALRY, WEST),
        ("italian", "6", JULIA, WEST),
        ("american", "7", "(T-12)1 (M-12)3 (1-2-7/2-12)2", WEST),
        ("soviet", "drop", "(P-4)9", ""),
        ("soviet", "6", "(T-12)1 (M-12)9 (3-1-7/1-9)1 (4-0-8/1-9)1", "3901 3926"),
    ],
}
FIXED = {
    RELIEF: """
        yugoslav I-8 1404 1406 1603 1607 1803 1807 2004 2006
        yugoslav T-12 1705
        yugoslav 3-2-2/1-4 1805
        yugoslav 3-3-7/1-9 1605
        american P-4 1706
        soviet M-12 0209 0223 0410 0522 0611 0619 0713 0715 0717 1203 1206 1309 1609 1711 1713 1909 1912 2108
        soviet T-12 1413 1512 1614
        soviet P-4 1502 1801 2103 2205
        soviet 3-1-7/1-9 0725 0907 2210
        soviet 4-0-8/1-9 0709 1913 2408
        soviet 7-2-7/1-9 0909
        soviet 5-1-7/1-9 1613
    """,
    CIVIL_WAR: """
        yugoslav I-8 0621 0920 0923 1513 1811 1813 2204 2503 2605 2816 3016 3018
        yugoslav M-12 2206 2404 2417 2419 2607 2620
        yugoslav T-12 1716 2406 2618
        yugoslav 3-0-8/1-9 2408
        yugoslav 3-3-7/1-9 2421
        yugoslav 3-1-11/1-9 2201
        yugoslav 3-2-2/1-4 2704
        yugoslav 3-1-7/1-9 0821 3215
    """,
}


@pytest.mark.parametrize("scenario", SCHEDULES)
def test_21_2_to_21_4_the_forces_are_as_scheduled(scenario):
    start = opened(scenario)
    forces = [force for force in start.scenario.forces if force.zone or force.paradrop]
    assert sorted(as_scheduled(force, start.board.grid) for force in forces) == sorted(SCHEDULES[scenario])


@pytest.mark.parametrize("scenario", FIXED)
def test_21_21_to_21_23_and_21_41_units_start_in_their_hexes(scenario):
    found = defaultdict(list)
    for label, (unit,) in sorted(opened(scenario).stacks.items()):
        found[unit.nation, listed(unit.face)].append(label)
    printed = map(str.split, FIXED[scenario].strip().splitlines())
    assert found == {(nation, kind): labels for nation, kind, *labels in printed}


@pytest.mark.parametrize(
    ("scenario", "spells"),
    [(RELIEF, "D4 E3 F3 G2"), (BATTLE, "D5 E5 F3 G3"), (CIVIL_WAR, "-4 D3 E3 G2")],
)
def test_21_27_21_37_21_47_the_ground_support_periods(scenario, spells):
    periods = "".join(letter * int(turns) for letter, turns in spells.split())
    found = opened(scenario).scenario
    assert (found.special.text("air_periods"), found.turns) == (periods, len(periods))
