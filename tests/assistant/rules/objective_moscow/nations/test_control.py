from assistant.files.positions import parse_position, position_text
from assistant.rules.common.hooks import Way
from assistant.rules.objective_moscow.nations.control import HELD_BY, holder, is_friendly
from tests.assistant.rules.objective_moscow.nations.lands import playing, position, travelled

LANDS = {"ussr": range(1, 7), "west-germany": range(7, 13)}
ARMIES = "a soviet armor 4-4-5 0605\nb american armor 4-4-5 1210"


def noted(start):
    return {key.removeprefix(HELD_BY) for key in start.state.ledger if key.startswith(HELD_BY)}


def test_a_land_unit_takes_every_hex_of_its_path_and_only_foreign_ones_are_noted():
    game = playing(ARMIES, LANDS).do("move", unit="a", to="0805")
    assert noted(game.position) == {"0705", "0805"}
    assert all(holder(game.position, label) == "soviet" for label in noted(game.position))


def test_a_hex_that_is_won_back_leaves_the_ledger():
    invaded = travelled(position(ARMIES, LANDS), "a", "0705 0805 0705 0605")
    assert noted(travelled(invaded, "b", "0805 0905")) == {"0705"}


def test_a_flight_takes_only_the_hex_where_a_land_unit_comes_down():
    start = position(ARMIES + "\nf soviet fighter 0-4-12 0101", LANDS)
    assert noted(travelled(start, "f", "0705 0805", Way.FLIGHT)) == set()
    assert noted(travelled(start, "a", "0705 0805", Way.FLIGHT)) == {"0805"}


def test_a_unit_keeps_the_hex_that_it_was_set_up_in():
    game = playing("a soviet armor 4-4-5 0905", LANDS).do("move", unit="a", to="0906")
    assert holder(game.position, "0905") == "soviet"


def test_with_no_borders_only_the_hexes_that_units_have_been_in_are_known():
    moved = travelled(position(ARMIES, {}, unknown=["ussr"]), "a", "0705 0805")
    assert is_friendly(moved, "soviet", "0705").surely
    assert [need.fact for need in is_friendly(moved, "soviet", "0101").needs]


def test_control_is_set_by_hand_and_survives_an_export():
    game = playing(ARMIES, LANDS).do("correct-control", picks={"side": "us"}, hexes=["0101", "0102"])
    game.do("correct-control", picks={"side": "untaken"}, hexes=["0102"])
    again = parse_position(position_text(game.position).encode()).position
    assert (holder(again, "0101"), holder(again, "0102")) == ("us", "soviet")
