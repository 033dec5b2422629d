"""Taps on what a live camera proposes. Its reports are typed, so that each arrives just when the test wants it."""

import sqlite3
from contextlib import closing
from random import Random

from assistant.proposals import Changes, Proposal, SeenMove, carry_out
from assistant.units import Strength
from hexsight.host.camera.orders import Proposed
from tests.hexsight.host.tables import asynchronous, press, table, verb_of
from tests.support.games import action, position

UNITS = """
    a soviet armor 4-2-12 0202
    b soviet infantry 2-2-8 0203
    c soviet infantry 2-2-8 0907
    d yugoslav infantry 1-2-8 0909
"""
LEGAL, TOO_FAR, NOT_ITS_TURN = (
    SeenMove("a", "0202", "0302"),
    SeenMove("b", "0203", "1212"),
    SeenMove("d", "0909", "0910"),
)


async def sees(hosted, device, *moves, backs=None):
    seated = hosted.server.tables["game"]
    _, checked = carry_out(seated.match.position, device.view.seat, moves, Random(0), flagged_too=True)
    proposal = Proposal(Changes(moves, backs or {}), tuple(checked), (), (), len(moves), b"", live=True)
    seated.proposer.hear(Proposed("game", proposal, new_picture=True))
    await device.sit([device.view.seat])  # which brings the view up to date


@asynchronous
async def test_accepting_anyway_takes_in_no_flagged_move_that_was_not_shown(home):
    async with table(home, position(UNITS)) as (hosted, first, _):
        await sees(hosted, first, LEGAL, TOO_FAR)
        shown = [verb_of(first.view, label) for label in ("Accept all anyway", "Choose")]
        await sees(hosted, first, LEGAL, TOO_FAR, NOT_ITS_TURN)
        for verb in shown:
            assert "has changed since" in (await first.act(action(verb))).refusal[0].text
        assert first.view.revision == 0
        await press(first, "Accept all anyway")
        assert [first.view.counters[name].hex for name in "abd"] == ["0302", "1212", "0910"]


@asynchronous
async def test_a_move_that_is_legal_only_with_one_that_is_left_out_is_flagged(home):
    async with table(home, position(UNITS)) as (hosted, first, _):
        await sees(hosted, first, NOT_ITS_TURN, SeenMove("c", "0907", "0909"))
        choice = first.view.notices[0].forms[2]
        assert choice.fields[0].value == ("c",)
        assert (await first.act(action(choice.verb, moves=[]))).refusal
        assert (await first.act(action(choice.verb))).refusal[0].case
        assert first.view.revision == 0


@asynchronous
async def test_ending_a_phase_over_unaccepted_moves_is_on_the_record(home):
    async with table(home, position(UNITS)) as (hosted, first, _):
        await sees(hosted, first, LEGAL)
        warning = (await first.act(action("end-phase"))).refusal
        assert not (await first.act(action("end-phase", warning))).refusal
        assert any("without accepting 1 of the moves" in line.text for line in first.view.log)


@asynchronous
async def test_a_tap_stands_even_if_the_reveal_that_follows_it_cannot_be_saved(home):
    units = "tank kestrian armor 6-3-12 0902\nguard marenne infantry U-8 0802"
    start = position(units, game="ossel", head='turn = 1\nphase = "combat"', board="")
    async with table(home, start) as (hosted, first, second):
        await first.act(action("table", table="mobile"))
        await first.act(action("attack", on="guard"))
        await sees(hosted, second, backs={"guard": Strength(2, 3)})
        revision = second.view.revision + 1
        with closing(sqlite3.connect(home / "game")) as database:
            database.execute(
                f"CREATE TRIGGER full BEFORE INSERT ON entries WHEN NEW.revision > {revision} "
                "BEGIN SELECT abs(-9223372036854775808); END"
            )
        assert (await second.act(action("fire"))).refusal == ()
        assert (second.view.revision, second.view.counters["guard"].face) == (revision, "marenne-infantry-u-8")
        assert "could not be saved" in second.view.notices[0].text
        await press(second, "Close")
        assert not second.view.notices
