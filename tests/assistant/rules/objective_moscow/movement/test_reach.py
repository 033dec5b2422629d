from dataclasses import replace

import pytest

from assistant.facts import MissingFacts
from assistant.rules.objective_moscow.movement.going import may_step
from assistant.rules.objective_moscow.movement.reach import reach, reach_for, sure_paths
from tests.assistant.rules.objective_moscow.movement.helpers import FUTURE, MADE_UP_COSTS, moves, position

TANK, FOOT = "a soviet armor 5-6-5 0101", "a soviet infantry 1-1-2 0101"
ENEMY = "\ne american armor 9-9-5 "
ROAD = '[map.routes]\nroad = [["0101", "0102", "0103"]]\n'


def test_the_bonus_adds_three_points():
    found = moves(position(FOOT))
    assert found["0106"] == 5
    assert "0107" not in found


def test_out_of_supply_the_allowance_is_rounded_down_before_half_the_bonus_is_added():
    start = position(TANK + " supplied = false", '[map.routes]\nroad = [["0104", "0105", "0106"]]' + MADE_UP_COSTS)
    assert moves(start)["0105"] == 3.5
    assert "0106" not in moves(start)


def test_a_move_that_touches_a_zone_has_no_bonus():
    found = moves(position(FOOT + ENEMY + "0105"))
    assert "0104" not in found
    assert found["0304"] == 4
    assert max(moves(position(FOOT + ENEMY + "0102")).values()) == 2


@pytest.mark.parametrize(("kind", "cost"), [("armor", 2), ("airmobile", 1)])
def test_leaving_a_zone_costs_a_point_unless_airmobile(kind, cost):
    assert moves(position(f"a soviet {kind} 5-6-5 0505" + ENEMY + "0506"))["0504"] == cost


def test_infantry_and_mechanized_units_read_their_own_columns():
    forest = '[map.hexes]\nforest = ["0102"]\n'
    assert (moves(position(TANK, forest))["0102"], moves(position(FOOT, forest))["0102"]) == (2, 1)


def test_one_hex_is_always_in_reach_but_only_in_the_land_movement_phase():
    rough = '[map.hexes]\nrough = ["0102"]\n[map.hexsides]\nblocked = ["0101/0201"]\n' + MADE_UP_COSTS
    assert moves(position(TANK, rough)) == {"0102": 9}
    later = position(TANK, rough, phase="mechanized-movement")
    assert reach(later, later.unit("a")).ends == {}


def test_a_road_stands_in_for_the_terrain_and_the_river():
    more = ROAD + '[map.hexes]\nrough = ["0102"]\n[map.hexsides]\nminor-river = ["0101/0102"]\n' + MADE_UP_COSTS
    assert moves(position(TANK, more))["0102"] == 0.5
    assert moves(position(TANK, more, head="switches = { roads-bridge-rivers = false }"))["0102"] == 1.5


def test_a_communication_zone_is_all_road_but_for_its_blocked_hexsides():
    zone = '[map.hexes]\ncommunication-zone = ["0101", "0102", "0201"]\n[map.hexsides]\nblocked = ["0101/0201"]\n'
    found = moves(position(TANK, zone + MADE_UP_COSTS))
    assert (found["0102"], found["0201"], found["0103"]) == (0.5, 1, 1.5)


@pytest.mark.parametrize(
    ("more", "fact"),
    [
        (ROAD, "chart/road/move"),
        ('[map.hexes]\nurban = ["0103"]', "chart/urban/move"),
        ('unknown = ["blocked"]', "hexside/blocked/0101/0102"),
    ],
)
def test_what_the_rulebook_and_the_map_lack_is_asked_for(more, fact):
    with pytest.raises(MissingFacts) as missing:
        moves(position(TANK, more))
    assert fact in [need.fact for need in missing.value.needs]


def test_a_highlight_over_an_unknown_cost_is_unchecked():
    start = position(FOOT, '[map.hexes]\nurban = ["0102", "0201"]')
    options = {option.value: option.unchecked for option in reach(start, start.unit("a")).options()}
    assert (options["0102"], options["0103"]) == (False, True)


def test_a_full_hex_is_passed_through_but_not_stopped_in():
    stack = "".join(f"\nf{number} soviet armor 5-6-5 0102" for number in range(3))
    found = moves(position(TANK + stack))
    assert "0102" not in found
    assert found["0103"] == 2


def test_hovercraft_cross_sea_and_blocked_hexsides_but_shun_rough():
    more = '[map.hexes]\nsea = ["0102"]\nrough = ["0201"]\nswamp = ["0103"]\n[map.hexsides]\nblocked = ["0102/0103"]\n'
    start = position("a soviet hovercraft 3-3-7 0101", more, scenario=FUTURE)
    found = moves(start)
    assert found["0103"] == 2
    assert not {"0102", "0201"} & found.keys()
    assert not may_step(start, start.unit("a"), "0101", "0102").possibly


def test_moves_before_the_game_have_no_bonus():
    start = position(TANK)
    assert set(reach_for(start, start.unit("a"), 1).ends) == {"0102", "0201"}
    assert "0104" not in sure_paths(start, start.unit("a"), 2).costs


def zone(start, unit="a"):
    return start.rules.zone(start, start.unit(unit))


def test_a_zone_stops_at_major_rivers_and_blocked_hexsides():
    sides = '[map.hexsides]\nmajor-river = ["0505/0504"]\nblocked = ["0505/0506"]\nminor-river = ["0505/0404"]\n'
    assert zone(position("a soviet armor 5-6-5 0505", sides)) == {"0404", "0405", "0604", "0605"}


@pytest.mark.parametrize("kind", ["corps-hq", "army-hq", "hovercraft", "cruise-missile", "fighter"])
def test_some_units_have_no_zone(kind):
    assert not zone(position(f"a soviet {kind} 1-1-5 0505"))


def test_a_dropped_division_has_no_zone_until_its_combat_phase_is_over():
    start = position('a soviet airborne 2-2-2 0505 marks = ["dropped"]', phase="combat")
    assert not zone(start)
    assert zone(replace(start, state=replace(start.state, phase="reaction")))


def test_a_neutrals_zone_ends_at_its_border():
    start = position("a austrian infantry 2-2-4 0505", '[map.hexes]\naustria = ["0505", "0506"]', country="")
    assert zone(start) == {"0506"}


def test_allies_neither_block_nor_control():
    units = "a american armor 5-6-5 0101\nc chinese infantry 1-1-4 0102"
    found = moves(position(units, scenario="contemporary-campaign", phasing="us"))
    assert (found["0102"], found["0109"]) == (1, 8)
