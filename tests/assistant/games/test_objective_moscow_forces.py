"""The orders of battle of Objective Moscow, against figures counted from the rulebook."""

from collections import Counter

import pytest

from assistant.files.catalog import find_game
from assistant.rules.objective_moscow.units import AIRCRAFT, NAVAL

BY_MAIL = {"play-by-mail": True}
# Turns, the sides in order, and each side's land and air units on the map at the start.
SCENARIOS = {
    "nato-front": (10, {"us": (45, 16), "soviet": (188, 41), "neutral": (8, 5)}),
    "china-front": (10, {"chinese": (72, 7), "soviet": (48, 12), "neutral": (24, 5)}),
    "mideast-front": (10, {"us": (19, 2), "soviet": (63, 9), "neutral": (13, 2)}),
    "contemporary-campaign": (26, {"chinese": (85, 7), "us": (85, 21), "soviet": (299, 62), "neutral": (45, 12)}),
    "korea-minigame": (10, {"north-korean": (24, 5), "south-korean": (21, 3)}),
    "1998-campaign": (26, {"chinese": (124, 11), "us": (177, 56), "soviet": (183, 62)}),
}


def scenario_of(name):
    return find_game("objective-moscow").scenario(name)


def types_in(forces):
    listed = [face.type for force in forces for face, _ in force.counters]
    return Counter(listed + [roster.type for force in forces for roster in force.rosters for _ in range(roster.count)])


def land_and_air(forces):
    types = types_in(list(forces))
    air = sum(types[kind] for kind in AIRCRAFT)
    return types.total() - air - types[NAVAL], air


def played(name, switches):
    return [force for force in scenario_of(name).all_forces if force.is_played_with(switches)]


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_length_the_order_of_play_and_the_units_at_set_up(name):
    scenario, (turns, counts) = scenario_of(name), SCENARIOS[name]
    on_map = [force for force in scenario.forces if force.is_initial and not force.box]
    sides = {scenario.side_of(force.nation).id for force in on_map}
    found = {side: land_and_air(each for each in on_map if each in scenario.forces_of(side)) for side in sides}
    assert (scenario.turns, found) == (turns, counts)
    assert [side.id for side in scenario.sides] == [side for side in counts if side != "neutral"]


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_unit_has_a_hex_a_zone_or_a_box(name):
    for force in scenario_of(name).all_forces:
        hexes = [label for _, label in force.counters] + [roster.hex for roster in force.rosters]
        assert force.zone or force.box or (force.is_initial and all(hexes)), force.id


def test_the_campaign_starts_with_units_in_the_boxes_and_1998_with_two_naval_units():
    forces = scenario_of("contemporary-campaign").forces
    assert land_and_air(force for force in forces if force.is_initial and force.box) == (45, 29)
    assert types_in(scenario_of("1998-campaign").forces)[NAVAL] == 2


@pytest.mark.parametrize(
    ("name", "schedule"),
    [
        ("nato-front", {1: (9, 12), 2: (21, 12), 3: (5, 0), 4: (1, 0), 7: (4, 0), 8: (3, 0), 9: (3, 0)}),
        ("china-front", {1: (17, 5), 2: (14, 0), 3: (15, 0), 4: (37, 5), 5: (3, 0)}),
        ("mideast-front", {1: (0, 2), 2: (13, 4), 3: (2, 0)}),
        ("korea-minigame", {1: (3, 2), 2: (1, 1), 4: (1, 0)}),
        ("1998-campaign", {}),
    ],
)
def test_the_reinforcements_of_each_turn(name, schedule):
    forces = scenario_of(name).forces
    turns = {force.turn for force in forces} - {0}
    assert {turn: land_and_air(force for force in forces if force.turn == turn) for turn in turns} == schedule


def test_the_campaign_has_its_own_schedule_for_the_americans():
    forces = [force for force in scenario_of("contemporary-campaign").forces if force.nation == "american"]
    assert {force.case for force in forces if force.turn} == {"20.33"}
    assert [land_and_air(force for force in forces if force.turn == turn) for turn in (5, 9)] == [(11, 0), (11, 0)]
    assert types_in(forces)[NAVAL] == 7
    assert all(len(force.counters) == len(force.turns) for force in forces if force.turns)
    assert not scenario_of("contemporary-campaign").optional_forces


@pytest.mark.parametrize(
    ("name", "nations", "face_to_face", "by_mail"),
    [
        ("nato-front", ("east-german", "polish", "czechoslovak", "hungarian", "rumanian"), 58, 52),
        ("mideast-front", ("soviet", "iraqi"), 63, 59),
        ("china-front", ("soviet", "mongolian"), 48, 45),
    ],
)
def test_the_lists_for_play_by_mail_are_never_merged_with_the_others(name, nations, face_to_face, by_mail):
    counts = [
        land_and_air(force for force in played(name, switches) if force.nation in nations) for switches in ({}, BY_MAIL)
    ]
    assert [land for land, _ in counts] == [face_to_face, by_mail]
    assert counts[0][1] == counts[1][1]


@pytest.mark.parametrize("name", ["nato-front", "china-front", "mideast-front"])
def test_by_mail_every_listed_unit_is_tried_and_no_mix_ships(name):
    assert all(face.factors.strength for force in played(name, BY_MAIL) for face, _ in force.counters)
    assert not [key for key in scenario_of(name).facts if key.startswith("mix/")]


def test_the_misprints_are_read_as_the_rest_of_the_rulebook_has_them():
    def faces(name, force):
        return {(face.type, str(face.factors)) for face, _ in scenario_of(name).listed(force).counters}

    assert scenario_of("mideast-front").listed("turkish-2").zone.hexes == ("SW3701", "SW3702", "SW3703", "SW3704")
    assert faces("china-front", "north-korean") == faces("korea-minigame", "north-korean")
    assert ("fighter-bomber", "99-4-23") in faces("contemporary-campaign", "nw-american-air-1")


def test_the_soviets_of_1998_are_at_wartime_strength():
    forces = scenario_of("1998-campaign").forces
    assert {face.formation for force in forces for face, _ in force.counters} == {"", "I", "II-W", "III-W"}
