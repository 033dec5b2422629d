"""The Strategic Movement Phase, on made-up maps."""

import pytest

from assistant.errors import Illegal
from assistant.rules.objective_moscow import chapter
from tests.assistant.rules.objective_moscow.positions import playing

TANK = "t soviet armor 4-5-5 0101 supplied = true\n"
CAMPAIGN = {"scenario": "contemporary-campaign", "phasing": "us", "sheet": "NW", "country": ""}


def line(layer="primary-rail", last=12, sheet=""):
    labels = [f"{sheet}01{row:02}" for row in range(1, last + 1)]
    return f"[map.routes]\n{layer} = [{labels}]\n"


def strategic(units, more="", **settings):
    return playing(units, more, phase="strategic-movement", **settings)


def ends(game, unit, field="to", **picks):
    return game.options("redeploy", field, unit=unit, **picks)


def test_a_phase_with_nothing_to_move_ends_by_itself():
    assert strategic(TANK, line("rail")).position.state.phase == "land-movement"


def test_a_unit_goes_fifty_hexes_by_rail_and_then_neither_moves_nor_attacks():
    game = strategic(TANK + "z soviet armor 4-5-5 0202", line(last=60), last="0360")
    assert max(ends(game, "t")) == "0151"
    moved = game.do("redeploy", unit="t", to="0151").position
    assert moved.count("turn/rail/soviet") == 1
    assert moved.rules.mover_bar(moved, moved.unit("t")).case == "9.0"
    assert chapter.attack_bar(moved, moved.unit("t"), "0152").case == "9.0"


@pytest.mark.parametrize(("unit", "last"), [("infantry 2-2-2", "0171"), ("armor 4-5-5", "0151")])
def test_the_chinese_use_any_railroad_and_their_infantry_goes_further(unit, last):
    settings = {"scenario": "china-front", "phasing": "chinese", "country": "china", "last": "0280"}
    assert max(ends(strategic(f"c chinese {unit} 0101", line("rail", 80), **settings), "c")) == last


def test_an_enemy_zone_stops_a_train_and_a_full_hex_is_passed_through():
    stack = "".join(f"s{number} soviet armor 4-5-5 0103\n" for number in range(3))
    game = strategic(TANK + stack + "e american armor 9-9-5 0206", line())
    assert set(ends(game, "t")) == {"0102", "0104", "0105", "0106"}


def test_a_line_ends_at_the_border():
    lands = '[map.hexes]\nussr = ["0101", "0102"]\npoland = ["0103"]\niran = ["0104"]\n'
    assert set(ends(strategic(TANK, lands + line(), country=""), "t")) == {"0102", "0103"}


@pytest.mark.parametrize(
    ("units", "ledger"), [(TANK.replace("true", "false"), ""), (TANK, '[ledger]\n"turn/rail/soviet" = 25\n')]
)
def test_rail_needs_supply_and_capacity(units, ledger):
    assert strategic(units, line() + ledger).position.state.phase != "strategic-movement"


@pytest.mark.parametrize(("scenario", "east"), [("china-front", False), ("1998-campaign", True)])
def test_the_trans_siberian_takes_two_units_each_way_until_1998(scenario, east):
    more = line(sheet="SE") + '[ledger]\n"turn/trans-siberian/east" = 2\n'
    found = ends(strategic(TANK.replace("0101", "SE0105"), more, scenario=scenario, sheet="SE"), "t")
    assert ("SE0101" in found, "SE0109" in found) == (True, east)


def test_with_no_railroad_entered_every_move_is_unchecked():
    found = ends(strategic(TANK, 'unknown = ["primary-rail"]\n'), "t")
    assert len(found) == 12 * 12 - 1
    assert all(option.unchecked for option in found.values())


def test_capacities_are_in_the_record_and_can_be_corrected():
    game = strategic(TANK, line()).do("correct-ledger", entry="turn/rail/soviet", value=7)
    entries = {entry.text: entry.value for entry in game.position.rules.system_ledgers(game.position)}
    assert "7 of 25" in entries.values()


ANTWERP, RIGA, OSLO = "NW0202", "NW0909", "NW1102"
PORTS = f"""[map.hexes]
major-port = ["{ANTWERP}", "{RIGA}", "{OSLO}"]
belgium = ["{ANTWERP}"]
ussr = ["{RIGA}"]
norway = ["{OSLO}"]
"""
IN_PORT = f"u american armor 9-9-5 {ANTWERP}\ng west-german armor 9-9-5 {ANTWERP}\nr british infantry 2-2-4 {RIGA}\n"


def test_antwerp_to_riga_is_one_move():
    game = strategic(IN_PORT, PORTS, **CAMPAIGN)
    assert set(ends(game, "u")) == {RIGA}
    game.do("redeploy", unit="u", to=RIGA)
    assert (game.where("u"), game.position.count("turn/sea/western")) == (RIGA, 1)


def test_antwerp_to_the_eastern_usa_is_one_move_but_not_for_germans():
    game = strategic(IN_PORT, PORTS, **CAMPAIGN)
    boxes = ends(game, "u", "box")
    assert (boxes["box:eastern-usa"].unchecked, boxes["box:iran-ports"].unchecked) == (False, True)
    assert "box:japan-ports" not in boxes
    assert "box:eastern-usa" not in ends(game, "g", "box")
    assert game.do("redeploy", unit="u", box="box:eastern-usa").where("u") == "box:eastern-usa"


def test_only_a_campaign_has_boxes():
    game = strategic(IN_PORT, PORTS, **CAMPAIGN | {"scenario": "nato-front"})
    assert "box" not in [field.name for field in game.form("redeploy", unit="u").fields]


def test_an_overland_route_is_open_when_the_ships_are_full():
    units = "u american armor 9-9-5 eastern-usa\nv american armor 9-9-5 italy"
    game = strategic(units, '[ledger]\n"turn/sea/western" = 5\n', **CAMPAIGN)
    assert set(ends(game, "u", "box")) == {"map", "box:western-usa"}
    assert game.do("redeploy", unit="u", box="box:western-usa").position.count("turn/sea/western") == 5


FIELDS = '[map.hexes]\nmajor-airbase = ["0202", "0909", "1102"]\nurban = ["0909"]\nrefinery = ["0909"]\n'
LIFT = """
p soviet airborne 2-2-2 0202 supplied = true
t soviet armor 4-5-5 0202 supplied = true
f soviet fighter 0-4-1 0202 supplied = false
g soviet fighter 0-4-1 0909
"""


def test_an_aircraft_ferries_any_distance_even_out_of_supply():
    game = strategic(LIFT, FIELDS)
    assert set(ends(game, "f")) == {"0909", "1102"}
    assert game.position.step.carrying(game.position, game.position.unit("f"), "1102").verb == "redeploy"
    assert game.do("redeploy", unit="f", to="1102").where("f") == "1102"


def test_air_transport_needs_a_fighter_at_each_end_and_takes_no_tanks():
    game = strategic(LIFT, FIELDS)
    assert set(game.options("redeploy", "unit")) == {"p", "f", "g"}
    assert set(ends(game, "p")) == {"0909"}


def test_the_fighter_need_only_have_begun_the_phase_there():
    game = strategic(LIFT, FIELDS).do("redeploy", unit="f", to="0909")
    assert game.do("redeploy", unit="p", to="0909").position.count("turn/air-transport/soviet") == 1


def test_the_players_count_an_unknown_personnel_value_against_the_scenarios_limit():
    with pytest.raises(Illegal, match="0 of 1 used"):
        strategic(LIFT, FIELDS).do("redeploy", unit="p", to="0909", points=2)


def test_snow_halves_the_distance_by_rail():
    area = [f"01{row:02}" for row in range(1, 61)]
    more = f'{line(last=60)}[map.hexes]\nweather-area-1 = {area}\n[ledger]\n"weather/1" = "snow"\n'
    assert max(ends(strategic(TANK, more, scenario="contemporary-campaign", last="0260"), "t")) == "0126"
