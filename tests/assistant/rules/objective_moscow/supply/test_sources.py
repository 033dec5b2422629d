import pytest

from assistant.rules.objective_moscow.supply.status import Purpose
from tests.assistant.rules.objective_moscow.positions import position
from tests.assistant.rules.objective_moscow.supply.boards import COLUMN, RAILROAD, board, line, supplied
from tests.support import games

CAMPAIGN = "contemporary-campaign"


def test_soviet_movement_and_combat_have_different_sources_and_the_text_gives_both():
    now = position("d soviet armor 7-9-5 0603", RAILROAD)
    assert (supplied(now), supplied(now, Purpose.MOVEMENT)) == ("d", "")
    assert line(now, "d").path == ("0603", "0503", "0502", "0501")
    assert "USSR at 0501 (for combat); for movement it has no railroad to a Friendly refinery" in line(now, "d").text


def test_a_refinery_serves_five_hexes_and_any_railroad_that_comes_so_near():
    units = "a soviet armor 7-9-5 1006\nb soviet armor 7-9-5 1007\nc soviet armor 7-9-5 0412"
    assert supplied(position(units, board('refinery = ["1001"]', rail=COLUMN)), Purpose.MOVEMENT) == "ac"
    assert supplied(position(units, board('refinery = ["1101"]', rail=COLUMN)), Purpose.MOVEMENT) == ""


def two_sheets(joins):
    sheets = 'sheets = [{ first = "NW0110", last = "NW0415" }, { first = "SW3612", last = "SW3818" }]'
    zone = 'communication-zone = ["NW0314", "NW0214", "NW0115", "SW3717"]\nminor-port = ["SW3717"]'
    text = f'[map]\n{sheets}\n{joins}\ndefault = "clear"\ncountry = "france"\n' + board(zone)
    return games.position("a american armor 9-11-5 NW0314", game="objective-moscow", board=text)


def test_the_example_of_a_communication_zone_crosses_from_one_sheet_to_the_next():
    assert line(two_sheets('overlaps = ["NW0115/SW3816"]'), "a").path == ("NW0314", "NW0214", "NW0115", "SW3717")


def test_no_line_is_cut_for_want_of_a_seam():
    assert "unknown: join the sheets" in line(two_sheets(""), "a").text


def test_on_the_printed_sheets_only_the_listed_edges_are_friendly():
    def by_road(route):
        unit, road = "a american armor 9-11-5 NW0506", board(road=["NW" + label for label in route])
        return supplied(position(unit, road, sheet="NW", country="france"))

    assert (by_road(COLUMN[:6]), by_road(COLUMN[5:])) == ("a", "")


@pytest.mark.parametrize(("allegiance", "wanted"), [("neutral", ""), ("soviet", "d")])
def test_finnish_railroads_serve_the_soviets_only_once_finland_has_joined_them(allegiance, wanted):
    land = board(f'urban = ["0501"]\nussr = ["0501"]\nfinland = {COLUMN[1:]}', rail=COLUMN)
    ledger = f'[ledger]\n"allegiance/finnish" = "{allegiance}"\n'
    assert supplied(position("d soviet armor 7-9-5 0508", land + ledger, country="")) == wanted


def test_a_neutral_traces_at_home_and_once_violated_to_its_allies_too():
    land = board(
        f'urban = ["0501", "1005"]\nussr = {COLUMN}\naustria = ["1005", "1006"]', rail=COLUMN, road=["1005", "1006"]
    )
    units = "a austrian infantry 1-1-4 1007{0}\nb austrian infantry 1-1-4 0606{0}"
    assert supplied(position(units.format(""), land, country="")) == "a"
    assert supplied(position(units.format(' side = "soviet"'), land, country="")) == "ab"


@pytest.mark.parametrize(("head", "wanted"), [("", ""), ("switches = { neutrals-block-supply = false }", "d")])
def test_a_neutral_unit_blocks_a_line_by_ruling(head, wanted):
    assert supplied(position("d soviet armor 7-9-5 0508\nn finnish infantry 1-1-4 0504", RAILROAD, head=head)) == wanted


def test_iraqis_and_soviets_share_neither_sources_nor_headquarters():
    land = board(f'urban = ["0501", "1005"]\nussr = {COLUMN}\niraq = ["1005"]', rail=COLUMN, road=["1005", "1006"])
    units = """
        a iraqi armor 1-1-5 1007
        b iraqi armor 1-1-5 0606
        c soviet armor 7-9-5 1007
        h soviet corps-hq 1-1-5 0606
    """
    assert supplied(position(units, land, country="", scenario="mideast-front")) == "ah"


@pytest.mark.parametrize(("city", "wanted"), [("seoul", "s"), ("pusan", "sa"), ("inchon", "a"), ("wonsan", "n")])
def test_in_korea_each_army_has_its_own_cities(city, wanted):
    units = "s south-korean infantry 1-1-4 0606\na american infantry 7-9-4 0607\nn north-korean infantry 1-1-4 0408"
    land = board(f'{city} = ["0501"]', road=COLUMN)
    assert supplied(position(units, land, scenario="korea-minigame", phasing="north-korean")) == wanted


def test_south_koreans_keep_their_own_sources_in_the_campaign():
    units = "s south-korean infantry 1-1-4 0606\na american infantry 7-9-4 0607"
    assert supplied(position(units, board(road=COLUMN), scenario=CAMPAIGN, country="south-korea")) == "a"


def test_in_1998_a_line_is_four_hexes_and_korea_is_part_of_china():
    units = "a vietnamese infantry 1-1-2 0906\nb chinese infantry 1-1-2 1006"
    now = position(units, RAILROAD, scenario="1998-campaign", country="south-korea")
    assert (supplied(now), supplied(now, Purpose.MOVEMENT)) == ("a", "ab")
