"""A host whose network changes under it. Each scene is played in a network namespace of its own."""

import asyncio
import shutil
import subprocess
import sys
from contextlib import aclosing, asynccontextmanager
from pathlib import Path

import pytest

from hexsight.host.hosting import hosting
from mobile.directory import Directory
from mobile.discovery import find_hosts
from protocol.client import Connection, Host
from protocol.messages import LOBBY
from tests.hexsight.host.callers import joined
from tests.hexsight.host.tables import PATIENCE, asynchronous

APART = ["unshare", "--map-root-user", "--net"]
CLUB, HOTSPOT, BRIDGE = "192.168.77.20", "10.77.0.5", "172.17.0.1"


@pytest.mark.slow
def test_a_host_shows_and_announces_its_addresses_as_they_change(home):
    if not (shutil.which("unshare") and shutil.which("ip")) or subprocess.run([*APART, "true"]).returncode:
        pytest.skip("it needs Linux, `ip`, and leave to make a network namespace")
    subprocess.run([*APART, sys.executable, "-m", __name__, home], cwd=Path(__file__).parents[3], check=True)


@asynchronous
async def test_two_hosts_of_one_name_are_both_listed_and_the_name_is_only_text(home):
    name, changed = f"\x1b[1m{home.name}=.\udcff" + "🎲" * 80, asyncio.Event()
    async with (
        hosting([], home, "127.0.0.1", 0, name=name) as one,
        hosting([], home, "127.0.0.1", 0, name=name) as other,
        watching(Directory(["127.0.0.1"], [], changed.set)) as directory,
    ):
        while not {*one.addresses, *other.addresses} <= directory.lobbies.keys():
            await changed.wait()
            changed.clear()
        shown = (f"\ufffd[1m{home.name}=.\ufffd" + "🎲" * 80)[:60]
        assert directory.lobbies[one.addresses[0]].name == shown
        await heard(one.addresses[0], shown)


@asynccontextmanager
async def watching(directory):
    task = asyncio.create_task(directory.watch())
    try:
        yield directory
    finally:
        task.cancel()
        await asyncio.wait([task])


async def heard(address, name):
    async with aclosing(find_hosts([address.partition(":")[0]], PATIENCE)) as hosts:
        assert (await anext(host async for host in hosts if host.address == address)).name == name
    assert (await Host(address).lobby()).name == name


def ip(*commands):
    for command in commands:
        subprocess.run(["ip", *command.split()], check=True)


@asynchronous
async def move_about(home):
    ip("link set lo up", "link add wifi type veth peer name bridge0", "link set wifi up", "link set bridge0 up")
    async with (
        hosting([], home, "0.0.0.0", 8737, name="laptop") as hosted,
        Connection(await joined("127.0.0.1:8737", hosted.code), LOBBY) as screen,
    ):
        for changes, addresses in (
            ([], ["127.0.0.1"]),
            ([f"address add {BRIDGE}/16 dev bridge0", f"address add {CLUB}/24 dev wifi"], [CLUB, BRIDGE]),
            (["address flush dev wifi", f"address add {HOTSPOT}/24 dev wifi"], [HOTSPOT, BRIDGE]),
            (["link delete wifi"], ["127.0.0.1"]),
        ):
            ip(*changes)
            shown = " or ".join(f"{address}:8737" for address in addresses)
            await screen.until(lambda view, shown=shown: f"join at {shown}," in view.prompt.text)
            assert hosted.server.invitation().link.startswith(f"http://{addresses[0]}:8737/")
            await heard(f"{addresses[0]}:8737", "laptop")


if __name__ == "__main__":
    move_about(home=Path(sys.argv[1]))
