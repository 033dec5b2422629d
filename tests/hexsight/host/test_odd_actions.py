"""A device fills in whatever it is offered, with picks that are now and then odd. It gets an answer, never a fault."""

from dataclasses import replace
from random import Random

import pytest

from hexsight.host.camera.picking import PICK
from hexsight.host.web.sockets import FAILED
from protocol.client import Connection
from protocol.messages import LOBBY
from protocol.prompts import Action
from protocol.views import OVERLAY
from tests.hexsight.host.callers import spectator
from tests.hexsight.host.tables import asynchronous, table
from tests.hexsight.host.test_afterwards import FIGHTERS
from tests.hexsight.host.test_routes import ROUGH, UNITS, moscow
from tests.support.games import position

ODD = ["", " ", "0", "-1", "9" * 40, "²", "1e9", "nan", "0000", "0505", "1,1", "../x", "{0}", "%s", "<b>", "hidden/0"]
ODD += ["\0", "\ud800", "\x1b[2J", "x" * 600, "new/", "a/b/c", "box:", "🎲"]
STARTS = {
    "modern battles": lambda: position(FIGHTERS, game="ossel", head='turn = 1\nphase = "combat"', board=""),
    "cold war battles": lambda: "angola",
    "objective moscow": lambda: moscow(UNITS, ROUGH, phasing="us"),
}


def odd_picks(random, view, field):
    def pick():
        if random.random() < 0.2:
            return random.choice([*ODD, *view.counters])
        likely = [option.value for option in field.options] or field.value or [str(field.least), "0505", *ODD]
        return random.choice(likely)

    return tuple(pick() for _ in range(random.choice([1, 1, 1, 1, 2, 3, 0])))


async def meddle(random, device):
    """Returns whether the action was taken. The camera is left alone, since picking one opens what is named."""
    view, picks = device.view, {}
    offered = [*view.prompt.forms * 4, *(form for notice in view.notices for form in notice.forms), *view.tools]
    form = random.choice([form for form in offered if form.verb != PICK])
    verb = form.verb if random.random() < 0.9 else random.choice([*ODD, OVERLAY, f"{form.verb}/x", "settle"])
    while form and len(picks) < 6 and (field := next((one for one in form.fields if one.name not in picks), None)):
        picks[field.name] = odd_picks(random, view, field)
        form = checked(await device.preview(Action(verb, picks)), verb, picks).form
    reply = checked(await device.act(action := Action(verb, picks)), verb, picks)
    if reply.overridable:
        reply = checked(await device.act(replace(action, overrides=reply.refusal)), verb, picks)
    return not reply.refusal


def checked(reply, *sent):
    assert FAILED not in [note.text for note in reply.refusal], sent
    return reply


@pytest.mark.slow
@pytest.mark.parametrize("start", STARTS)
@asynchronous
async def test_at_a_table(home, start, caplog):
    random = Random(start)
    async with table(home, STARTS[start]()) as (hosted, *devices), spectator(hosted) as watcher:
        hosted.server.tables["game"].match.dice = Random(0)
        taken = 0
        for device in random.choices([*devices * 4, watcher], k=200):
            await device.preview(Action(""))  # which brings its view up to date
            taken += await meddle(random, device)
    assert 20 < taken < 180
    assert caplog.text == ""


@pytest.mark.slow
@pytest.mark.parametrize("room", [LOBBY, "+copy+yugoslavia"])
@asynchronous
async def test_in_the_lobby_and_a_copys_room(home, room, caplog):
    random = Random(room)
    async with table(home) as (_, first, _), Connection(first.host, room) as device:
        assert 5 < sum([await meddle(random, device) for _ in range(80)]) < 80
    assert caplog.text == ""
