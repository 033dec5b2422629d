from dataclasses import replace

from mobile.drafts import Draft, Spot
from protocol.prompts import Field, Form, Option


def options(values):
    return tuple(map(Option, values.split()))


def draft(*fields, **picks):
    return Draft(Form("verb", "Label", fields), picks)


def picks_after(start, hex, *units):
    meanings = start.tapped(Spot(hex, units))
    return meanings[0].picks if meanings else None


UNIT = Field("unit", "units", "Unit", options("a b c"), open=True)
PICKED = replace(UNIT, value=("a",))
TO = Field("to", "hexes", "To", options("0101 0102"), open=True)


def test_a_listed_hex_comes_before_the_friend_in_it_once_a_unit_is_picked():
    assert picks_after(draft(UNIT, TO), "0101", "b") == {"unit": ("b",)}
    assert picks_after(draft(PICKED, TO, unit=("a",)), "0101", "b") == {"unit": ("a",), "to": ("0101",)}
    assert picks_after(draft(PICKED, TO), "0101", "b") == {"to": ("0101",)}


def test_the_units_row_switches_to_a_friend_in_a_listed_hex():
    switching = draft(PICKED, TO, unit=("a",)).aiming("unit")
    assert [field.name for field in switching.lit_fields] == ["unit"]
    assert picks_after(switching, "0101", "b") == {"unit": ("b",)}


def test_taps_go_down_the_picked_units_own_stack_even_if_its_hex_is_listed():
    assert picks_after(draft(PICKED, TO, unit=("a",)), "0101", "a", "b") == {"unit": ("b",)}


def test_an_unlisted_hex_goes_to_the_open_hexes_field_once_there_is_a_unit():
    assert picks_after(draft(PICKED, TO, unit=("a",)), "0909", "enemy") == {"unit": ("a",), "to": ("0909",)}
    assert picks_after(draft(UNIT, TO), "0909", "enemy") == {"unit": ("enemy",)}
    assert picks_after(draft(UNIT, TO), "0909") is None


def test_a_closed_field_takes_only_what_it_lists():
    assert picks_after(draft(replace(UNIT, open=False)), "0909", "enemy") is None


def test_another_unit_does_not_inherit_the_destination():
    start = draft(PICKED, replace(TO, value=("0101",)), unit=("a",), to=("0101",))
    assert picks_after(start, "0505", "b") == {"unit": ("b",)}


def test_taps_go_down_a_stack_and_then_let_go():
    assert picks_after(draft(UNIT), "0101", "a", "b") == {"unit": ("a",)}
    assert picks_after(draft(PICKED, unit=("a",)), "0101", "a", "b") == {"unit": ("b",)}
    assert picks_after(draft(replace(UNIT, value=("b",)), unit=("b",)), "0101", "a", "b") == {"unit": ()}


def test_a_tap_on_the_one_proposal_takes_it():
    assert picks_after(draft(replace(TO, value=("0101",))), "0101") == {"to": ("0101",)}


def test_a_tap_toggles_within_the_hosts_proposal():
    attackers = Field("by", "units", "By", options("a b c"), ("a", "b"), most=9)
    assert picks_after(draft(attackers), "0101", "c") == {"by": ("a", "b", "c")}
    assert picks_after(draft(attackers), "0101", "a") == {"by": ("b",)}


def test_a_full_field_gives_up_its_last_pick():
    pair = replace(TO, value=("0101", "0102"), most=2)
    assert picks_after(draft(pair), "0303") == {"to": ("0101", "0303")}


def test_a_tap_on_a_path_cuts_it_back():
    taps = ("0101", "0102", "0103")
    assert picks_after(draft(Field("way", "path", "Way", value=taps, most=4), way=taps), "0102") == {"way": ("0101",)}


def test_an_aimed_field_comes_first_and_is_released_by_its_pick():
    aimed = draft(PICKED, TO, unit=("a",)).aiming("to")
    after = aimed.tapped(Spot("0505", ("b",)))[0]
    assert after.picks == {"unit": ("a",), "to": ("0505",)}
    assert after.aimed is None


def test_of_several_open_hexes_fields_the_first_is_aimed_at():
    places = [Field(name, "hexes", name, most=9, open=True, optional=True) for name in ("city", "bridges")]
    assert picks_after(draft(*places), "0101") == {"city": ("0101",)}
    assert picks_after(draft(*places).aiming("bridges"), "0101") == {"bridges": ("0101",)}


def test_a_pick_for_a_field_that_has_vanished_is_nothing():
    assert draft(UNIT).toggled("vanished", "1") is None


def test_only_an_optional_choice_can_be_taken_back():
    choice = Field("c", "choose", "C", options("x y"), ("x",))
    assert draft(choice, c=("x",)).toggled("c", "x").picks == {"c": ("x",)}
    assert draft(replace(choice, optional=True), c=("x",)).toggled("c", "x").picks == {"c": ()}


def test_picks_follow_what_the_host_kept():
    start = draft(UNIT, TO, unit=("a", "stranger"), gone=("1",))
    assert start.previewed(Form("verb", "Label", (PICKED, replace(TO, value=("0101",))))).picks == {"unit": ("a",)}
