"""The orders of battle of Modern Battles II, against figures counted from the rulebook."""

from collections import Counter

import pytest

from assistant.files.catalog import find_game

# Turns, the side that moves first, and each nation's units at set-up and arriving later.
# North Korea's divisions are not listed in the rulebook: only its commando and its six 1A units can be counted.
SCENARIOS = {
    "bundeswehr/soviet-invasion": (10, "soviet", {"soviet": (0, 50), "west-german": (10, 33), "british": (0, 6)}),
    "bundeswehr/nato-counterattack": (10, "nato", {"soviet": (27, 16), "west-german": (27, 5), "british": (6, 0)}),
    "bundeswehr/final-soviet-assault": (10, "soviet", {"soviet": (22, 26), "west-german": (25, 15), "british": (0, 6)}),
    "dmz/battle-for-seoul": (15, "north", {"north-korean": (7, 0), "south-korean": (35, 5), "american": (14, 0)}),
    "dmz/historical-alternative": (15, "north", {"north-korean": (7, 0), "south-korean": (35, 5), "american": (14, 0)}),
    "dmz/us-withdrawal": (15, "north", {"north-korean": (7, 0), "south-korean": (40, 0), "american": (0, 14)}),
    "dmz/alternative-us-withdrawal": (12, "north", {"north-korean": (7, 0), "south-korean": (40, 0)}),
    "dmz/counterstroke": (12, "south", {"north-korean": (0, 6), "south-korean": (12, 28), "american": (0, 14)}),
    "jerusalem/historical": (8, "israeli", {"israeli": (37, 4), "jordanian": (41, 0)}),
    "jerusalem/non-historical": (10, "israeli", {"israeli": (37, 4), "jordanian": (45, 0)}),
    "jerusalem/jihad": (10, "jordanian", {"israeli": (41, 0), "jordanian": (45, 0)}),
    "yugoslavia/thrust-for-zagreb": (
        16,
        "soviet",
        {"soviet": (22, 22), "yugoslav": (17, 10), "american": (0, 24), "italian": (0, 4)},
    ),
    "yugoslavia/relief-column": (
        12,
        "nato",
        {"soviet": (33, 6), "yugoslav": (11, 0), "american": (1, 24), "italian": (0, 4)},
    ),
    "yugoslavia/battle-for-zagreb": (
        16,
        "soviet",
        {"soviet": (22, 22), "yugoslav": (17, 10), "american": (16, 6), "italian": (0, 4)},
    ),
    "yugoslavia/civil-war": (
        12,
        "serbian",
        {"soviet": (0, 21), "yugoslav": (27, 0), "american": (0, 12), "italian": (0, 4)},
    ),
}
GAMES = sorted({name.split("/")[0] for name in SCENARIOS})

every_scenario = pytest.mark.parametrize("name", SCENARIOS)


def scenario_of(name):
    game, scenario = name.split("/")
    return find_game(game).scenario(scenario)


def size(force):
    return len(force.counters) + sum(roster.count for roster in force.rosters)


def by_nation(forces):
    return sum((Counter({force.nation: size(force)}) for force in forces), Counter())


def fixed_hexes(force):
    return [label for _, label in force.counters] + [roster.hex for roster in force.rosters]


def test_every_scenario_is_counted():
    assert {f"{game}/{each.id}" for game in GAMES for each in find_game(game).scenarios} == set(SCENARIOS)


@every_scenario
def test_the_length_and_the_first_side(name):
    scenario = scenario_of(name)
    assert (scenario.turns, scenario.sides[0].id) == SCENARIOS[name][:2]
    assert sorted(scenario.set_up) == sorted(side.id for side in scenario.sides)


@every_scenario
def test_the_units_at_set_up_and_the_reinforcements(name):
    scenario = scenario_of(name)
    initial = by_nation(force for force in scenario.forces if force.is_initial)
    later = by_nation(force for force in scenario.forces if not force.is_initial)
    assert {nation: (initial[nation], later[nation]) for nation in initial + later} == SCENARIOS[name][2]
    assert all(scenario.side_of(force.nation) and force.turn <= scenario.turns for force in scenario.forces)


@every_scenario
def test_every_hex_and_zone_is_on_the_map(name):
    on_map = {f"{column:02}{row:02}" for column in range(1, 40) for row in range(1, 27)}
    scenario = scenario_of(name)
    assert any(fact.value == ("0101", "3926", "even") for fact in scenario.map.facts.values())
    for force in scenario.forces:
        assert set(filter(None, fixed_hexes(force))) <= on_map, force.id
        assert not force.zone or set(force.zone.hexes) <= on_map, force.id


@every_scenario
def test_every_unit_has_a_hex_or_a_zone_or_drops(name):
    for force in scenario_of(name).forces:
        if force.zone:
            assert force.zone.hexes or force.zone.edge or force.zone.region, force.id
            assert not any(fixed_hexes(force)), force.id
        else:
            assert force.paradrop or (force.is_initial and all(fixed_hexes(force))), force.id


@every_scenario
def test_every_schedule_has_an_entry_for_each_turn(name):
    scenario = scenario_of(name)
    special = scenario.special.values
    schedules = [special[key] for key in ("air_periods", "airstrikes", "replacements") if key in special]
    assert all(len(each) == scenario.turns for each in (*schedules, *special.get("air", {}).values()))


def test_the_invasion_opens_with_units_that_enter_on_turn_1():
    forces = scenario_of("bundeswehr/soviet-invasion").forces
    assert by_nation(force for force in forces if force.turn == 1) == {"soviet": 22, "west-german": 3, "british": 6}


def test_the_final_assault_has_seventeen_n_units():
    forces = scenario_of("bundeswehr/final-soviet-assault").forces
    assert sum(face.formation == "N" for force in forces for face, _ in force.counters) == 17


@pytest.mark.parametrize("name", ["bundeswehr/final-soviet-assault", "dmz/historical-alternative"])
def test_a_face_up_scenario_hides_nothing(name):
    assert all(force.face_up for force in scenario_of(name).forces)


@pytest.mark.parametrize("name", [name for name in SCENARIOS if name.startswith("dmz/")])
def test_north_korea_sets_up_its_divisions(name):
    forces = [force for force in scenario_of(name).forces if force.nation == "north-korean" and force.is_initial]
    divisions = {roster.formation for force in forces for roster in force.rosters} - {""}
    infantry = {"2", "3", "8", "9", "15", "18", "19", "27"}
    assert divisions == (infantry if name == "dmz/counterstroke" else infantry | {"1A"})


def test_the_civil_war_splits_the_yugoslav_counters_of_the_first_scenario():
    def counters(name):
        forces = scenario_of(name).forces
        return Counter(face for force in forces for face, _ in force.counters if face.nation == "yugoslav")

    assert counters("yugoslavia/civil-war") == counters("yugoslavia/thrust-for-zagreb")
