"""Starting and stopping a host."""

import re
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from aiohttp import web

from assistant.errors import BadInput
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
    """Serve and announce some games, and those left open in the lobby. Port 0 is any free one."""
    name = (name or socket.gethostname())[:LONGEST_NAME]
    server = Server(name, home, Door(home, code or new_code()))
    runner = web.AppRunner(server.application(), access_log=None, shutdown_timeout=1)
    async with AsyncExitStack() as stack:
        stack.callback(server.close)
        for match in matches:
            server.tables.borrow(match)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        try:
            await web.TCPSite(runner, bind, port).start()
        except OSError as error:
            # The system's own words are last. `os.strerror` does not know Windows' numbers for sockets.
            cause = re.split(r": |\] ", str(error))[-1].lower()
            raise BadInput(f"cannot listen on --bind {bind} --port {port}: {cause}") from error
        server.tables.reopen()  # only now, so that a second host that finds the port taken leaves the list alone
        port, addresses = runner.addresses[0][1], addresses_for(bind)
        hosted = Hosted(server, [f"{address}:{port}" for address in addresses])
        server.tables.locks.sign(name, hosted.addresses)
        server.lobby.invite(hosted.addresses, hosted.code)
        await stack.enter_async_context(announcing(name, addresses, port))
        yield hosted
