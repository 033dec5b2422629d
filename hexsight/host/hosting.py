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
from hexsight.host.door import Door, new_code
from hexsight.host.server import Server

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
    server = Server(name, _by_id(matches), Door(home, code or new_code()))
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


def _by_id(matches: Sequence[Match]) -> dict[str, Match]:
    """A game goes by its file's name, so that a device finds it again after a restart."""
    named: dict[str, Match] = {}
    for match in matches:
        game_id = slug(match.journal.file.stem)
        if named.setdefault(game_id, match) is not match:
            raise BadInput(f"{match.journal.file}: another of the games is also called {game_id}; rename one")
    return named
