"""Getting the demo to its opening: a host on loopback, found over zeroconf, with a sample picture read."""

import secrets
import tempfile
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

from assistant.files.positions import read_position
from assistant.match import Match
from hexsight.host.hosting import hosting
from hexsight.sample import sample_picture
from mobile.discovery import find_hosts
from protocol.client import Connection, Host

LOOPBACK = "127.0.0.1"
GAME = "demo"
DISCOVERY_SECONDS = 4
MOVED_ON_THE_TABLE = {"spearhead": "0902", "escort": "0903", "howitzers": "1203"}
"""Only the picture is told of these. The game has to find them in it."""


@dataclass(frozen=True)
class Stage:
    connection: Connection
    """It holds every seat."""
    code: str
    home: Path
    """A data folder of its own, so that the demo leaves nothing behind."""


@asynccontextmanager
async def staged() -> AsyncIterator[Stage]:
    with tempfile.TemporaryDirectory(prefix="hexsight-demo-") as folder:
        home, name = Path(folder), f"Hexsight demo {secrets.token_hex(2)}"
        position = read_position(Path(__file__).with_name("position.toml"), home).position
        units = [unit for unit in position.state.units.values() if unit.on_map]
        table = [(unit.face.key, MOVED_ON_THE_TABLE.get(unit.id, unit.location)) for unit in units]
        with closing(Match.start_from(home / f"{GAME}.hexsight", position, home)) as match:
            async with hosting([match], home, LOOPBACK, 0, name=name) as hosted:
                host = Host(await _find(name, hosted.addresses[0]))
                await host.join(hosted.code, "Demo")
                async with Connection(host, GAME) as connection:
                    await connection.sit(position.all_sides)
                    print(f"{connection.view.title}, turn {position.state.turn}. Reading a rendered picture of it.")
                    await host.send_photo(GAME, sample_picture(position.game, table))
                    await connection.until(lambda view: view.notices)
                    yield Stage(connection, hosted.code, home)


async def _find(name: str, address: str) -> str:
    async with aclosing(find_hosts([LOOPBACK], DISCOVERY_SECONDS)) as hosts:
        async for found in hosts:
            if found.name == name:
                print(f"Found the host over zeroconf at {found.address}.")
                return found.address
    print(f"Zeroconf found nothing, as happens where multicast is blocked. Using the host's address, {address}.")
    return address
