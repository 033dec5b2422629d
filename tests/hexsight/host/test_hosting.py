"""A real host on loopback, and real clients."""

import asyncio
import json
from contextlib import AsyncExitStack, aclosing

import pytest

from hexsight.host.hosting import hosting
from mobile.discovery import find_hosts
from protocol.client import Connection, Host, Refused
from protocol.codec import content_hash, dumps
from protocol.messages import Act, Hello
from tests.hexsight.host.tables import asynchronous, table
from tests.support.games import action
from tests.support.hosts import hexsight, served


@asynchronous
async def test_a_host_with_no_game_is_found_on_its_address_alone(home):
    async with (
        hosting([], home, "127.0.0.1", 0, name=home.name) as hosted,
        aclosing(find_hosts(["127.0.0.1"], 20)) as hosts,
    ):
        found = await anext(host async for host in hosts if host.name == home.name)
        assert [found.address] == hosted.addresses
        assert (await Host(found.address).lobby()).games == ()


@asynchronous
async def test_only_the_code_lets_a_device_in(home):
    async with table(home) as (hosted, first, _):
        stranger = Host(hosted.addresses[0])
        assert (await stranger.lobby()).games[0].turn == 1
        with pytest.raises(Refused, match="not the code"):
            await stranger.join("x", "stranger")
        for request in (
            stranger.file(first.view.board),
            stranger.open_socket("game"),
            stranger.send_photo("game", b""),
        ):
            with pytest.raises(Refused, match="Join with the code"):
                await request
        assert content_hash(await first.host.file(first.view.board)) == first.view.board


@asynchronous
async def test_two_devices_stay_in_step_and_only_the_phasing_one_acts(home):
    async with table(home) as (_, first, second):
        assert (await second.act(action("end-phase"))).refusal
        refused = await first.act(action("move", unit="u8", to="0101"))
        assert refused.overridable
        assert not (await first.act(action("move", unit="u8", to="0101", overrides=refused.refusal))).refusal
        await second.until(lambda view: view.revision == first.view.revision)
        assert second.view.counters["u8"].hex == "0101"
        assert (second.view.counters, second.view.log) == (first.view.counters, first.view.log)


@asynchronous
async def test_a_repeated_action_acts_once_and_nonsense_is_answered(home):
    async with table(home) as (_, first, _), await first.host.open_socket("game") as socket:
        act = dumps(Act("once", first.view.revision, action("end-phase")))
        for message in (dumps(Hello(1)), "{", '{"kind": "act"}', act, act):
            await socket.send(message)
        replies = []
        while len(replies) < 4:
            message = json.loads(await socket.recv())
            replies += [bool(message["refusal"])] if message["kind"] == "reply" else []
        assert replies == [True, True, False, False]
        assert (await first.until(lambda view: view.revision == 2)).record.phase == "Kestrian Combat Phase"


@asynchronous
async def test_a_held_seat_passes_only_by_its_holders_tap(home):
    async with table(home) as (_, first, second):
        for verb, holders in (("keep-seat", [False, True]), ("hand-over", [True, True])):
            assert "has been asked" in (await second.sit(["kestrian", "marenne"])).refusal[0].text
            await first.until(lambda view: view.notices)
            await first.act(action(verb))
            await second.preview(action("move"))
            assert [seat.mine for seat in second.view.seats] == holders
        assert (first.view.seat, second.view.seat) == ("", "kestrian")


@asynchronous
async def test_the_hosts_screen_frees_the_seat_of_a_lost_device(home):
    async with table(home) as (hosted, _, second):
        await second.sit([])
        host, usher = Host(hosted.addresses[0]), hosted.server.usher
        await host.join(hosted.code, "flat battery")
        async with Connection(host, "game") as lost:
            await lost.sit(["marenne"])
            await second.sit(["marenne"])
            assert usher.deserted_seats() == []
        while not (freed := usher.free(usher.deserted_seats())):
            await asyncio.sleep(0.02)
        assert freed == ["Marenne"]
        await second.until(lambda view: view.seat == "marenne")


@asynchronous
async def test_a_killed_host_has_lost_nothing_and_its_devices_come_back(home):
    hexsight("new", "ossel", home / "game.hexsight", home=home)
    async with AsyncExitStack() as stack:
        first = stack.enter_context(served(home / "game.hexsight", home=home))
        host = Host(first.address)
        await host.join(first.code, "tablet")
        device = await stack.enter_async_context(Connection(host, "game"))
        await device.sit(["kestrian"])
        await device.act(action("ready"))
        await device.act(action("move", unit="u8", to="1203"))
        first.process.kill()
        first.process.wait()
        stack.enter_context(served(home / "game.hexsight", home=home, port=first.address.split(":")[1]))
        assert not (await device.act(action("end-phase"))).refusal
        assert (device.view.counters["u8"].hex, device.view.record.phase) == ("1203", "Kestrian Combat Phase")
