"""What waits for a device that is behind."""

import asyncio
from contextlib import AsyncExitStack, suppress

from hexsight.host.hosting import hosting
from protocol.client import Connection
from protocol.codec import dumps
from protocol.limits import MOST_SOCKETS_EACH, MOST_UNSENT
from protocol.messages import LOBBY, Hello, Ping
from tests.hexsight.host.callers import call, joined, session
from tests.hexsight.host.tables import asynchronous


@asynchronous
async def test_changes_that_pile_up_are_merged_and_the_last_is_not_lost(home):
    async with hosting([], home, "127.0.0.1", 0) as hosted:
        changes = []
        async with Connection(await joined(hosted.addresses[0], hosted.code), LOBBY, lambda: changes.append(1)) as app:
            for _ in range(2 * MOST_UNSENT):
                hosted.server.usher.change_code()
            await app.until(lambda view: hosted.code in view.prompt.text)
        assert len(changes) == MOST_UNSENT + 1


@asynchronous
async def test_a_socket_too_many_takes_the_place_of_its_devices_oldest(home):
    async def is_answered(socket):
        with suppress(ConnectionError):
            await socket.send_str(dumps(Ping("there?")))
        return "there?" in str((await socket.receive()).data)

    async with hosting([], home, "127.0.0.1", 0) as hosted, AsyncExitStack() as stack:
        address, path, enter = hosted.addresses[0], f"/games/{LOBBY}/socket", stack.enter_async_context
        other, device = [await enter(session(address, (await joined(address, hosted.code)).token)) for _ in range(2)]
        sockets = [await enter(caller.ws_connect(path)) for caller in (other, *[device] * (MOST_SOCKETS_EACH + 1))]
        await call(device, "GET", path)  # a browser's knock, which is no socket
        assert [await is_answered(socket) for socket in sockets] == [True, False, *[True] * MOST_SOCKETS_EACH]


@asynchronous
async def test_a_device_that_asks_and_never_reads_is_dropped(home, monkeypatch):
    monkeypatch.setattr("hexsight.host.web.listener.STALL_SECONDS", 0.1)
    async with hosting([], home, "127.0.0.1", 0) as hosted:
        token = (await joined(hosted.addresses[0], hosted.code)).token
        async with session(hosted.addresses[0], token) as caller, caller.ws_connect(f"/games/{LOBBY}/socket") as socket:
            await socket.send_str(dumps(Hello(1)))
            assert hosted.server.sockets.devices_in()
            with suppress(ConnectionError):
                while hosted.server.sockets.devices_in():
                    await socket.send_str(dumps(Ping("x" * 400_000)))
                    await asyncio.sleep(0)
            assert not hosted.server.sockets.devices_in()
