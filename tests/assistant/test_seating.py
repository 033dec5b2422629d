"""Partners who share a side."""

from contextlib import closing
from random import Random

import pytest

from assistant.errors import Illegal
from assistant.match import Match
from assistant.views import view
from tests.support.games import action, position

UNITS = """
    west soviet armor 4-2-12 0202
    east soviet armor 4-2-12 1002
    foe yugoslav infantry 2-4-8 0612
"""
PARTNER = "soviet/2"


@pytest.fixture
def match(tmp_path):
    with closing(Match.start_from(tmp_path / "game", position(UNITS), tmp_path, Random(0), own_map=True)) as match:
        match.act("soviet", action("correct-partner", seat="new/soviet", way="area", corners=["0701", "1212"]))
        yield match


def offered(match, seat):
    return [option.value for option in view(match, seat).prompt.forms[0].fields[0].options]


def test_each_partner_is_offered_the_units_of_its_own_area(match):
    assert match.position.seats[PARTNER] == "Soviet (0701 to 1212)"
    assert (offered(match, "soviet"), offered(match, PARTNER)) == (["west"], ["east"])


def test_moving_a_partners_unit_takes_an_override(match):
    with pytest.raises(Illegal, match=r"is for Soviet \(0701 to 1212\) to move") as refusal:
        match.act("soviet", action("move", unit="east", to="1003"))
    match.act("soviet", action("move", refusal.value.breaches, unit="east", to="1003"))
    assert match.position.unit("east").location == "1003"


def test_both_move_against_the_same_revision(match):
    seen = match.revision
    for seat, unit, to in (("soviet", "west", "0203"), (PARTNER, "east", "1003")):
        move = action("move", unit=unit, to=to)
        match.commit(seat, move, match.attempt(seat, move, seen))
    assert sorted(match.position.stacks) == ["0203", "0612", "1003"]


def test_a_phase_ends_when_all_are_done_and_that_survives_reopening(match, tmp_path):
    match.act(PARTNER, action("end-phase"))
    with closing(Match.open(tmp_path / "game", tmp_path)) as again:
        assert view(again, PARTNER).prompt.text == "You are done. Waiting for Soviet."
        assert again.acting_seat([PARTNER, "soviet"]) == "soviet"
    assert match.position.state.phase == "movement"
    match.act("soviet", action("end-phase"))
    assert (match.position.state.phasing, match.position.state.phase) != ("soviet", "movement")
    assert match.position.state.finished == ()


def test_a_partner_who_moves_again_is_no_longer_done(match):
    match.act(PARTNER, action("end-phase"))
    match.act(PARTNER, action("move", unit="east", to="1003"))
    match.act("soviet", action("end-phase"))
    assert match.position.state.phase == "movement"


def test_undoing_a_partners_move_needs_that_partner(match):
    match.act(PARTNER, action("move", unit="east", to="1003"))
    match.undo(["soviet"])
    assert match.must_agree_to_undo() == {PARTNER}
    match.undo([PARTNER])
    assert match.position.unit("east").location == "1002"


def test_a_seat_that_is_given_up_holds_nobody_up(match):
    match.act("soviet", action("end-phase"))
    match.act("soviet", action("correct-partner", seat=PARTNER, way="leave"))
    assert offered(match, "soviet") == ["west", "east"]
    match.act("soviet", action("end-phase"))
    assert (match.position.state.phasing, match.position.state.phase) != ("soviet", "movement")
