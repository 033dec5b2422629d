"""The rulebook, past views, the report, and taking things back, through a real host."""

import pytest

from assistant.files.catalog import find_scenario
from protocol.client import Host, Refused
from protocol.codec import loads
from protocol.messages import Download
from protocol.views import Rulebook
from tests.hexsight.host.tables import asynchronous, table
from tests.support.games import action, position

PLOTTERS = "a soviet armor 4-2-12 0202\nb west-german armor 4-2-12 1111"
FIGHTERS = "tank kestrian armor 6-3-12 0902\nguard marenne infantry U-8 0802"


def verbs(view):
    return [form.verb for prompt in (view.prompt, *view.notices) for form in prompt.forms]


async def do(device, verb, **picks):
    await device.until(lambda view: verb in [*verbs(view), *(tool.verb for tool in view.tools)])
    reply = await device.act(action(verb, picks=picks))
    assert reply.refusal == ()
    return reply


@asynchronous
async def test_a_past_view_is_as_the_seat_had_it_and_the_rulebook_is_served(home):
    async with table(home) as (hosted, first, _):
        then = first.view
        await do(first, "move", unit="u8", to="1203")
        past = await first.host.past("game", then.revision)
        assert (past.counters, past.log, past.seats, past.seat) == (then.counters, then.log, then.seats, then.seat)
        assert (past.prompt.forms, past.tools) == ((), ())
        assert await first.host.file(past.board)
        assert loads(await first.host.file(then.rulebook), Rulebook).cases["5.11"].text
        with pytest.raises(Refused, match="steps 0 to 2"):
            await first.host.past("game", 3)
        stranger, report = Host(hosted.addresses[0]), Download("", "/games/game/report")
        for request in (stranger.past("game", 0), stranger.download(report), stranger.camera_picture("game")):
            with pytest.raises(Refused, match="Join with the code"):
                await request


@asynchronous
async def test_a_secret_is_in_its_own_seats_past_and_in_no_report_until_the_end(home):
    last = find_scenario("bundeswehr")[1].turns
    head = 'turn = 3\nphase = "combat"\nphasing = "nato"\n[switches]\nnuclear-weapons = true'
    async with table(home, position(PLOTTERS, game="bundeswehr", head=head)) as (_, soviet, nato):
        while "plot" not in verbs(nato.view):
            await do(nato, verbs(nato.view)[-1])
        await do(soviet, "plot")
        revision = soviet.view.revision
        pasts = [await device.host.past("game", revision) for device in (soviet, nato)]
        assert ["Your plot" in repr(past) for past in pasts] == [True, False]

        download = (await do(soviet, "report")).download
        assert download.name == "game-report.html"
        page = await soviet.host.download(download)
        assert (b"plot is sealed" in page, b"Your plot" in page) == (True, False)
        await do(nato, "correct-turn", turn=last, phase="nato/combat")
        while not nato.view.score.final:
            await do(nato, verbs(nato.view)[-1])
        assert b"Your plot" in await nato.host.download(download)


@asynchronous
async def test_a_reveal_or_a_roll_is_undone_only_with_the_opponents_tap_and_redone_with_the_same_die(home):
    start = position(FIGHTERS, game="ossel", head='turn = 1\nphase = "combat"', board="")
    async with table(home, start) as (_, first, second):
        await do(first, "table", table="mobile")
        await do(first, "attack", on="guard")
        await do(second, "fire")
        for verb in ("draw", "roll"):
            await first.until(lambda view: view.revision >= second.view.revision)
            device, other = (first, second) if verb in verbs(first.view) else (second, first)
            await do(device, verb)
            after = device.view
            for answer in ("refuse-undo", "agree-undo"):
                await do(device, "undo")
                await device.act(action("agree-undo"))  # its own tap is not enough
                assert device.view.revision == after.revision
                await do(other, answer)
                await device.until(lambda view: not any(notice.forms for notice in view.notices))
                assert ("refused the undo" in repr(device.view.notices)) == (answer == "refuse-undo")
            assert verb in verbs(device.view)
            await do(device, "redo")
            assert (device.view.counters, device.view.working) == (after.counters, after.working)
            assert device.view.dice == after.dice
