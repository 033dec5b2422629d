from dataclasses import replace

import pytest

from assistant.rules.objective_moscow.supply.status import Purpose, cut_by_move, would_be_supplied
from tests.assistant.rules.objective_moscow.positions import position
from tests.assistant.rules.objective_moscow.supply.boards import COLUMN, PORT, RAILROAD, board, line, supplied

DIVISION = "d soviet armor 7-9-5 0608"


def test_a_cut_line_shows_where_and_by_whom():
    found = line(position(f"{DIVISION}\ne american armor 9-11-5 0504", RAILROAD), "d")
    assert (found.open, found.cut_at, found.path[-1]) == (False, "0504", "0501")
    assert found.text == "is cut at 0504 by American armor 9-11-5"


def test_a_cut_line_names_only_the_top_of_a_camouflaged_stack():
    units = f"{DIVISION}\ne american armor 9-11-5 0504\nf american fighter 0-5-9 0504"
    found = line(position(units, board('urban = ["0501"]\nforest = ["0504"]', rail=COLUMN)), "d")
    assert found.text == "is cut at 0504 by a camouflaged US unit"


def test_a_city_that_the_enemy_passed_through_is_no_source():
    found = line(position(DIVISION, RAILROAD + '[ledger]\n"held-by/0501" = "us"\n'), "d")
    assert (found.open, found.cut_at) == (False, "0501")
    assert "does not hold 0501" in found.text


@pytest.mark.parametrize(
    ("missing", "rail", "task"),
    [
        ("rail", COLUMN[3:], "draw the railroads from 0504 towards 0503"),
        ("blocked", COLUMN, "draw the blocked hexsides around 0608"),
    ],
)
def test_a_half_entered_map_says_what_to_draw_next(missing, rail, task):
    now = position(DIVISION, f'unknown = ["{missing}"]\n' + board('urban = ["0501"]', rail=rail))
    assert (supplied(now), line(now, "d").open) == ("d", None)
    assert task in line(now, "d").text


def test_a_missing_place_is_named():
    now = position(DIVISION, 'unknown = ["refinery"]\n' + RAILROAD)
    assert "enter each oil refinery" in line(now, "d", Purpose.MOVEMENT).text


def test_a_line_that_a_move_leaves_alone_is_the_same_object():
    before = position(f"{DIVISION}\ne american armor 9-11-5 0611", RAILROAD)
    units = before.state.units | {"e": replace(before.unit("e"), location="0511")}
    assert line(before, "d") is line(replace(before, state=replace(before.state, units=units)), "d")


def test_a_preview_says_what_a_move_would_cut_or_restore_on_either_side():
    def preview(name, end, enemy_at):
        now = position(f"{DIVISION}\nc soviet armor 7-9-5 0608\ne american armor 9-11-5 {enemy_at}", RAILROAD)
        notes, marks = cut_by_move(now, now.unit(name), end)
        return [note.text for note in notes], [(mark.hexes, mark.tone) for mark in marks]

    cut = "It would cut the combat supply of 2 Soviet units in 0608."
    assert preview("e", "0504", "0404") == ([cut], [(("0608",), "bad")])
    assert preview("e", "0404", "0504")[0] == ["It would restore combat supply to 2 Soviet units in 0608."]
    assert preview("d", "0808", "0404")[0] == ["It would cut the combat supply of this unit."]
    assert preview("d", "0607", "0404") == ([], [])


def test_a_hex_is_judged_for_a_unit_that_is_yet_to_come():
    now = position("r soviet armor 7-9-5 eliminated\ne american armor 9-11-5 0509", RAILROAD)
    assert [would_be_supplied(now, now.unit("r"), label) for label in ("0505", "0509", "0512")] == [True, False, False]


def test_a_newcomer_gets_no_place_at_a_full_port():
    units = "a american armor 9-11-5 0506\nb american armor 9-11-5 0507\nr american armor 9-11-5 eliminated"
    now = position(units, PORT, country="west-germany")
    assert [would_be_supplied(now, now.unit(name), "0504") for name in "ar"] == [True, False]


def test_a_preview_counts_the_headquarters_that_goes_along():
    now = position("d soviet armor 7-9-5 0605\nh soviet corps-hq 1-1-5 0605", RAILROAD)
    assert cut_by_move(now, now.unit("d"), "0805")[0]
    assert not cut_by_move(now, now.unit("d"), "0805", [now.unit("h")])[0]


def test_a_chinese_headquarters_on_foot_passes_on_no_supply_that_it_does_not_have():
    now = position("h chinese corps-hq 1-1-2 0909\nt chinese armor 4-5-5 0909", scenario="china-front", country="china")
    assert [line(now, name, Purpose.MOVEMENT).open for name in "ht"] == [True, False]
