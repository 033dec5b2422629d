"""A real host on loopback, with a real client in each seat."""

import asyncio
import functools
from contextlib import AsyncExitStack, asynccontextmanager, closing

from assistant.engine.transition import opening
from assistant.files.catalog import find_scenario
from assistant.match import Match
from assistant.setting import Setting
from hexsight.host.hosting import hosting
from protocol.client import Connection, Host
from tests.support.games import action

PATIENCE = 180


def asynchronous(test):
    @functools.wraps(test)
    def running(**fixtures):
        asyncio.run(asyncio.wait_for(test(**fixtures), PATIENCE))

    return running


@asynccontextmanager
async def table(folder, start="ossel", on_change=None):
    """`start` is a position, or a scenario to set up."""
    if isinstance(start, str):
        game, scenario = find_scenario(start)
        start = opening(Setting(game, scenario, scenario.facts))
    Match.start_from(folder / "game", start, folder).close()
    async with resumed(folder, on_change) as (hosted, *devices):
        if "ready" in [form.verb for form in devices[0].view.prompt.forms]:
            await devices[0].act(action("ready"))
        yield hosted, *devices


@asynccontextmanager
async def resumed(folder, on_change=None):
    """The game that `table` left in the folder."""
    async with AsyncExitStack() as stack:
        match = stack.enter_context(closing(Match.open(folder / "game", folder)))
        hosted = await stack.enter_async_context(hosting([match], folder, "127.0.0.1", 0, name=folder.name))
        hosted.server.usher.free(hosted.server.usher.deserted_seats())
        devices = []
        for side in match.position.all_sides:
            host = Host(hosted.addresses[0])
            await host.join(hosted.code, f"{side} tablet")
            devices.append(await stack.enter_async_context(Connection(host, "game", on_change)))
            await devices[-1].sit([side])
        yield hosted, *devices


def verb_of(view, label):
    """Of the button that says so, in a notice or among the tools."""
    forms = [*(form for notice in view.notices for form in notice.forms), *view.tools]
    return next((form.verb for form in forms if form.label.startswith(label)), None)


async def press(device, label, **picks):
    view = await device.until(lambda view: verb_of(view, label))
    assert (await device.act(action(verb_of(view, label), **picks))).refusal == ()
