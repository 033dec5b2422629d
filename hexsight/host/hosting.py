"""Starting and stopping a host."""

import os
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from aiohttp import web

from assistant.errors import BadInput
from assistant.files.section import slug
from assistant.match import Match
from hexsight.host.announcing import addresses_for, announcing
from hexsight.host.camera import Camera
from hexsight.host.door import Door, new_code
from hexsight.host.server import Server
from hexsight.host.table import Table

LONGEST_NAME = 60


@dataclass(frozen=True)
class Hosted:
    server: Server
    addresses: list[str]
    """As "host:port"."""

    @property
    def code(self) -> str:
        return self.server.door.code


@asynccontextmanager
async def hosting(
    matches: Sequence[Match], home: Path, bind: str, port: int, code: str = "", name: str = ""
) -> AsyncIterator[Hosted]:
    """Serve and announce some games. Port 0 is any free one."""
    name = (name or socket.gethostname())[:LONGEST_NAME]
    server = Server(name, _tables(matches), Door(home, code or new_code()), Camera())
    runner = web.AppRunner(server.application(), access_log=None, shutdown_timeout=1)
    async with AsyncExitStack() as stack:
        stack.callback(server.camera.close)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        try:
            await web.TCPSite(runner, bind, port).start()
        except OSError as error:
            cause = os.strerror(error.errno).lower() if error.errno else error
            raise BadInput(f"cannot listen on --bind {bind} --port {port}: {cause}") from error
        port, addresses = runner.addresses[0][1], addresses_for(bind)
        await stack.enter_async_context(announcing(name, addresses, port))
        yield Hosted(server, [f"{address}:{port}" for address in addresses])


def _tables(matches: Sequence[Match]) -> list[Table]:
    """A game goes by its file's name, so that a device finds it again after a restart."""
    tables: dict[str, Table] = {}
    for match in matches:
        table_id = slug(match.journal.file.stem)
        if table_id in tables:
            raise BadInput(f"{match.journal.file}: another of the games is also called {table_id}; rename one")
        tables[table_id] = Table(table_id, match)
    return list(tables.values())
