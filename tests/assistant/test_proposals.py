from random import Random

from assistant.proposals import SeenMove, carry_out
from tests.support.games import Playing, position

UNITS = """
    a soviet armor 4-2-12 0202
    b soviet infantry 2-2-8 0203
    d yugoslav infantry 1-2-8 0909
"""


def carried(*moves, flagged_too=False):
    outcome, checked = carry_out(Playing(position(UNITS)).position, "soviet", moves, Random(0), flagged_too)
    places = {unit.id: unit.location for unit in outcome.position.state.units.values()}
    return places, {move.move.unit: move for move in checked}


def test_a_unit_makes_way_before_another_takes_its_hex():
    places, checked = carried(SeenMove("a", "0202", "0203"), SeenMove("b", "0203", "0205"))
    assert (places["a"], places["b"]) == ("0203", "0205")
    assert list(checked) == ["b", "a"]
    assert checked["b"].path == ("0203", "0204", "0205")


def test_two_units_may_change_places():
    places, checked = carried(SeenMove("a", "0202", "0203"), SeenMove("b", "0203", "0202"))
    assert (places["a"], places["b"]) == ("0203", "0202")
    assert not any(move.flags for move in checked.values())


def test_a_breach_or_a_doubt_is_flagged_and_made_only_on_request():
    moves = SeenMove("a", "0202", "0302", sure=False), SeenMove("b", "0203", "1212"), SeenMove("d", "0909", "0910")
    places, checked = carried(*moves)
    assert places == {"a": "0202", "b": "0203", "d": "0909"}
    assert [checked[unit].flags[0].case for unit in "abd"] == ["", "5.13", "5.11"]
    assert carried(*moves, flagged_too=True)[0] == {"a": "0302", "b": "1212", "d": "0910"}


def test_a_move_of_a_unit_that_has_moved_since_is_dropped():
    assert carried(SeenMove("a", "0101", "0302"))[1] == {}
