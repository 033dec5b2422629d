import asyncio
import socket
from contextlib import closing, suppress
from dataclasses import replace
from random import Random

import pytest

from assistant.engine.transition import perform
from assistant.files.catalog import find_scenario
from assistant.files.journal import Journal
from assistant.match import Match
from assistant.seating import awaited
from protocol import redial
from protocol.client import Host, Unreachable
from protocol.prompts import Action
from tests.faults.nursery import nursery
from tests.faults.scenes import entries, seated
from tests.hexsight.host.tables import asynchronous
from tests.support.random_player import RandomPlayer

KILLS = 200
UNDO = Action("undo")


class Player:
    """It plays both sides through one device, and keeps its own list of what the host has said is done."""

    def __init__(self, device, file, position):
        self._device, self._file, self._position = device, file, position
        self._chooser, self.acknowledged = RandomPlayer(Random(0), busy=0.93), []

    def choose(self):
        """One that the rules allow. Every fourth is an undo, which also keeps the game from ending."""
        if len(self.acknowledged) % 4 == 3:
            return UNDO
        with closing(Journal(self._file)) as journal:
            position = replace(self._position, state=journal.state())
        side = awaited(position)[0]
        return self._chooser.play(position, lambda _, action: perform(position, side, action, Random(0)), side)

    async def send(self, action):
        assert (await self._device.act(action)).refusal == ()
        self.acknowledged.append(action)
        assert self._device.view.revision == len(self.acknowledged)


async def answering(address):
    while True:
        with suppress(Unreachable):
            return await Host(address).lobby()
        await asyncio.sleep(0.05)


@pytest.mark.slow
@asynchronous
async def test_a_host_killed_200_times_in_one_game_has_each_acknowledged_action_once(home, monkeypatch):
    monkeypatch.setattr(redial, "LONGEST_RETRY", redial.FIRST_RETRY)
    file, random, clock = home / "game.hexsight", Random(1), asyncio.get_running_loop().time
    with closing(Match.start(file, *find_scenario("ossel"), home)) as match:
        position = match.position
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    async with nursery(file, port) as hosts:
        await hosts.start()
        await answering(f"127.0.0.1:{port}")
        async with seated(f"127.0.0.1:{port}", *position.all_sides) as device:
            player, unanswered = Player(device, file, position), 0
            for number in range(KILLS):
                if number % 10 == 0:  # timed, so that on any machine kills fall before, in and after the write
                    action, began = player.choose(), clock()
                    await player.send(action)
                    usual = clock() - began
                sending = asyncio.create_task(player.send(player.choose()))
                await asyncio.sleep(random.uniform(0, 1.5 * usual))
                await hosts.kill()
                unanswered += not sending.done()
                await hosts.start()
                if random.random() < 0.1:  # and again as it starts, when it may be taking back half a write
                    await asyncio.sleep(random.uniform(0, 3 * usual))
                    await hosts.kill()
                    await hosts.start()
                await sending
                await device.sit(position.all_sides)
            await hosts.kill()
    recorded = entries(file)
    assert [entry.action or UNDO for entry in recorded[1:]] == player.acknowledged
    assert len(recorded) > KILLS
    assert any(entry.rolls for entry in recorded[1:])
    assert unanswered > KILLS / 10
    with closing(Match.open(file, home)) as match:
        assert match.position.state == match.journal.history()[-1][2]
