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
from hexsight.host.access.door import new_code
from hexsight.host.access.identity import identity
from hexsight.host.announcing import announcing
from hexsight.host.server import Server
from hexsight.host.web.porter import Porter
from hexsight.host.web.routes import Routes
from protocol.limits import LONGEST_HOST_NAME, STALL_SECONDS
from protocol.text import plain_name


@dataclass(frozen=True)
class Hosted:
    server: Server

    @property
    def addresses(self) -> list[str]:
        return self.server.addresses

    @property
    def code(self) -> str:
        return self.server.door.code


@asynccontextmanager
async def hosting(
    matches: Sequence[Match], home: Path, bind: str, port: int, code: str = "", name: str = ""
) -> AsyncIterator[Hosted]:
    """Serve and announce some games, and those left open in the lobby. Port 0 is any free one."""
    name = plain_name(name or socket.gethostname(), LONGEST_HOST_NAME)
    async with AsyncExitStack() as stack:
        server = Server(name, home, stack.enter_context(identity(home, port)), code or new_code())
        stack.callback(server.close)
        for match in matches:
            server.tables.borrow(match)
        port = await stack.enter_async_context(_listening(server, bind, port))
        server.tables.reopen()  # only now, so that a host that finds the port taken leaves the list alone
        await stack.enter_async_context(announcing(name, bind, port, server.move_to))
        yield Hosted(server)


@asynccontextmanager
async def _listening(server: Server, bind: str, port: int) -> AsyncIterator[int]:
    porter = Porter()
    application = Routes(server, porter).application()
    runner = web.AppRunner(
        application, access_log=None, shutdown_timeout=1, keepalive_timeout=STALL_SECONDS, auto_decompress=False
    )
    await runner.setup()
    assert runner.server
    async with AsyncExitStack() as stack:
        stack.push_async_callback(runner.cleanup)
        try:
            listener = await porter.listen(runner.server, bind, port)
        except OSError as error:
            # The system's own words are last. `os.strerror` does not know Windows' numbers for sockets.
            cause = re.split(r": |\] ", str(error))[-1].lower()
            raise BadInput(f"cannot listen on --bind {bind} --port {port}: {cause}") from error
        stack.callback(listener.close)
        yield listener.sockets[0].getsockname()[1]
