import pytest

from tests.assistant.rules.objective_moscow.positions import position
from tests.assistant.rules.objective_moscow.supply.boards import COLUMN, RAILROAD, board, line, supplied

FUTURE = "1998-campaign"


def test_ships_their_aircraft_and_units_in_boxes_need_no_line():
    units = """
        n american naval -8- 0303
        f american fighter 0-5-9 0303
        g american fighter 0-5-9 0808
        b american armor 9-11-5 eastern-usa
    """
    assert supplied(position(units, board('sea = ["0303"]'))) == "nfb"


def test_a_rebel_is_out_of_supply_on_any_road_and_whatever_is_said_of_its_side():
    rebel = 'r soviet armor 3-3-5 0505 side = "us", marks = ["rebel"]\na american armor 9-11-5 0505'
    land = board(road=COLUMN) + '[ledger]\n"supply-declared/us" = "in"\n'
    assert supplied(position(rebel, land, scenario="contemporary-campaign", country="turkey")) == "a"


@pytest.mark.parametrize(("phase", "wanted"), [("combat", "a"), ("mechanized-movement", "")])
def test_a_drop_is_supplied_until_its_combat_phase_is_over(phase, wanted):
    assert supplied(position('a soviet airborne 2-2-2 0909 marks = ["dropped"]', phase=phase)) == wanted


@pytest.mark.parametrize(("sheet", "wanted"), [("SE", "mh"), ("NW", "")])
def test_the_sea_supplies_american_marines_and_hovercraft_on_the_eastern_coasts(sheet, wanted):
    units = f"""
        m american marine 4-5-4 {sheet}0505
        h japanese hovercraft 4-4-8 {sheet}0505
        e europan hovercraft 4-4-8 {sheet}0505
        i american marine 4-5-4 {sheet}0909
    """
    assert supplied(position(units, board(f'sea = ["{sheet}0506"]'), sheet=sheet, scenario=FUTURE)) == wanted


def test_only_a_hovercraft_traces_across_a_blocked_hexside():
    wall = '[map.hexsides]\nblocked = ["0606/0506", "0606/0507"]\n'
    assert supplied(position("h soviet hovercraft 4-4-8 0606\na soviet armor 7-9-5 0606", RAILROAD + wall)) == "h"


@pytest.mark.parametrize(
    ("turn", "phasing", "head", "wanted"),
    [
        (14, "soviet", "", "s"),
        (15, "chinese", "", "s"),
        (15, "us", "", ""),
        (15, "soviet", "switches = { space-marines-turn = false }", "s"),
        (16, "chinese", "", ""),
    ],
)
def test_space_marines_carry_supplies_for_one_game_turn(turn, phasing, head, wanted):
    unit, landed = "s american space-marine 1-9-1 0505", '[ledger]\n"landed/s" = 14\n'
    assert supplied(position(unit, landed, scenario=FUTURE, turn=turn, phasing=phasing, head=head)) == wanted


@pytest.mark.parametrize(
    ("first", "turn", "wanted"), [("south-korean", 3, "s"), ("south-korean", 4, ""), ("north-korean", 4, "s")]
)
def test_south_korea_runs_out_from_the_fourth_turn_if_it_began_the_war(first, turn, wanted):
    land = board('seoul = ["0505"]') + f'[ledger]\nfirst-to-attack = "{first}"\n'
    now = position("s south-korean infantry 1-1-4 0505", land, scenario="korea-minigame", phasing=first, turn=turn)
    assert supplied(now) == wanted


def test_a_headquarters_passes_on_what_the_players_say_of_it():
    units = "h soviet corps-hq 1-1-5 0808 supplied = {}\nd soviet armor 7-9-5 0908"
    assert supplied(position(units.format("false"), RAILROAD)) == ""
    assert "declared in supply at 0808" in line(position(units.format("true")), "d").text
