"""Several devices, or several hosts, at one game."""

import asyncio
import os
import signal
import socket
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from assistant.files.catalog import find_game
from hexsight.sample import sample_picture
from protocol.client import Refused
from protocol.codec import dumps
from protocol.messages import VERSION, Hello
from tests.faults.scenes import joined, on_linux, played, refusal, seated, started, verbs
from tests.hexsight.host.tables import asynchronous
from tests.support.games import action, position
from tests.support.hosts import hexsight, served

pytestmark = pytest.mark.slow

NEIGHBOURS = """
    west soviet armor 4-2-12 0502
    east soviet armor 4-2-12 0802
    left soviet armor 4-2-12 0505
    right soviet armor 4-2-12 0805
    foe yugoslav infantry 2-4-8 0612
"""


def test_a_second_host_is_refused_and_told_who_has_the_game(home, tmp_path):
    file = started(home)
    (link := tmp_path / "link.hexsight").symlink_to(file)
    before = file.read_bytes()
    with served(file, home=home, name="Ann's laptop") as first:
        second = hexsight("serve", link, "--bind", "127.0.0.1", "--port", 0, home=tmp_path)
        assert second.returncode == 2
        assert f"open (Ann's laptop at {first.address}, process {first.process.pid});" in second.stderr
    assert file.read_bytes() == before


@asynchronous
async def test_two_devices_that_act_at_once_both_succeed_unless_they_conflict(home):
    sharing = action("correct-partner", seat="new/soviet", way="area", corners=["0701", "1212"])
    file = played(home, position(NEIGHBOURS), "soviet", sharing)
    with served(file, home=home) as host:
        async with seated(host.address, "soviet") as one, seated(host.address, "soviet/2") as other:
            # Both actions name one revision, since each is sent before its device has heard of the other.
            moves = refusal(one, "move", unit="left", to="0506"), refusal(other, "move", unit="right", to="0806")
            assert await asyncio.gather(*moves) == ["", ""]

            devices = {"west": one, "east": other}
            await asyncio.gather(*(each.until(lambda view: view.revision == 3) for each in (one, other)))
            moves = (refusal(each, "move", unit=unit, to="0703") for unit, each in devices.items())
            (accepted, first), (refused, later) = sorted(zip(await asyncio.gather(*moves), devices, strict=True))
            assert (accepted, "Hex 0703 is full" in refused) == ("", True)
            assert devices[later].view.counters[first].hex == "0703"
            assert await refusal(devices[later], "move", unit=later, to="0702") == ""

            assert await asyncio.gather(refusal(one, "end-phase"), refusal(other, "end-phase")) == ["", ""]
    assert verbs(file) == ["correct-partner", *["move"] * 4, "end-phase", "end-phase"]


@asynccontextmanager
async def stalled(address):
    """A spectator that reads nothing, on a link whose buffers hold little."""
    link = socket.socket()
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    link.connect(("127.0.0.1", int(address.split(":")[1])))
    headers = {"Authorization": f"Bearer {(await joined(address)).token}"}
    settings = {"additional_headers": headers, "compression": None, "ping_interval": None, "close_timeout": 0}
    async with connect(f"ws://{address}/games/game/socket", sock=link, **settings) as spectator:
        await spectator.send(dumps(Hello(VERSION)))
        await spectator.recv()
        spectator.transport.pause_reading()
        yield spectator


@on_linux
@asynchronous
async def test_a_client_that_stops_reading_holds_nobody_up(home):
    with served(file := started(home), home=home) as host:
        async with stalled(host.address) as spectator, seated(host.address, "kestrian") as device:
            assert await refusal(device, "move", unit="u8", to="1203") == ""
            for verb in ("undo", "redo") * 15:
                assert await refusal(device, verb) == ""
            spectator.transport.resume_reading()
            backlog = 0
            with suppress(ConnectionClosed):
                for _ in range(31):
                    backlog += len(await spectator.recv())
                assert backlog > 200_000, "too little to have filled the link"
    assert len(verbs(file)) == 17


def signal_vision(host, number):
    """The one child of this host that `multiprocessing` has spawned, if it has one just now."""
    with suppress(FileNotFoundError, ProcessLookupError):
        for child in Path(f"/proc/{host.process.pid}/task/{host.process.pid}/children").read_text().split():
            if "spawn_main" in Path(f"/proc/{child}/cmdline").read_text():
                os.kill(int(child), number)


@on_linux
@asynchronous
async def test_a_scan_that_hangs_and_then_crashes_troubles_only_its_sender(home):
    with served(started(home), home=home) as host:
        async with seated(host.address, "kestrian") as device, seated(host.address, "marenne") as sender:
            counters = [(counter.face, counter.hex) for counter in device.view.counters.values() if counter.hex]
            photo = sample_picture(find_game("ossel"), counters)
            with pytest.raises(Refused):
                await sender.host.send_photo("game", b"only to start the process")
            signal_vision(host, signal.SIGSTOP)
            scanning = asyncio.create_task(sender.host.send_photo("game", photo))
            try:
                assert await refusal(device, "move", unit="u8", to="1203") == ""
                assert not scanning.done()
                before = device.view
            finally:
                while not (await asyncio.wait([scanning], timeout=0.05))[0]:
                    signal_vision(host, signal.SIGKILL)
            with pytest.raises(Refused, match="crashed; the game is unharmed"):
                await scanning
            await device.preview(action("move"))
            assert device.view == before
            await sender.host.send_photo("game", photo)
            await device.until(lambda view: view.notices)
