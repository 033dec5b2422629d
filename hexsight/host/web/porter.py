"""How many connections a host takes. Each costs a file handle, and a host with none left could not save a game."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from protocol.limits import MOST_CONNECTIONS, MOST_CONNECTIONS_EACH


@dataclass
class Caller:
    address: str
    is_known: bool = False
    """It has shown a token."""


class Porter:
    def __init__(self) -> None:
        self._callers: dict[asyncio.Transport, Caller] = {}

    async def listen(self, handlers: Callable[[], asyncio.Protocol], address: str, port: int) -> asyncio.Server:
        return await asyncio.get_running_loop().create_server(lambda: _Arrival(self, handlers), address, port)

    def vouch_for(self, transport: asyncio.Transport | None) -> None:
        if transport in self._callers:
            self._callers[transport].is_known = True

    def why_not(self, transport: asyncio.Transport) -> str:
        """Or "", and it is counted in. When the host is full, a stranger who has been here longest makes way."""
        self._callers = callers = {each: caller for each, caller in self._callers.items() if not each.is_closing()}
        address = _address(transport, "peername")
        if not is_at_host(transport) and sum(c.address == address for c in callers.values()) >= MOST_CONNECTIONS_EACH:
            return f"This address is at its limit of {MOST_CONNECTIONS_EACH} connections."
        if len(callers) >= MOST_CONNECTIONS:
            if not (stranger := next((each for each, caller in callers.items() if not caller.is_known), None)):
                return f"The host is at its limit of {MOST_CONNECTIONS} connections."
            stranger.abort()
        callers[transport] = Caller(address)
        return ""


class _Arrival(asyncio.Protocol):
    """It hands a new connection on to aiohttp, or turns it away."""

    def __init__(self, porter: Porter, handlers: Callable[[], asyncio.Protocol]) -> None:
        self._porter, self._handlers = porter, handlers

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport = cast(asyncio.Transport, transport)
        if reason := self._porter.why_not(transport):
            head = f"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: {len(reason)}"
            transport.write(f"{head}\r\nContent-Type: text/plain\r\n\r\n{reason}".encode())
            transport.close()
        else:
            transport.set_protocol(handler := self._handlers())
            handler.connection_made(transport)


def is_at_host(transport: asyncio.Transport | None) -> bool:
    """Whether both its ends have one address, as when the host's own machine calls."""
    return transport is not None and _address(transport, "peername") == _address(transport, "sockname")


def _address(transport: asyncio.Transport, end: str) -> str:
    return str((transport.get_extra_info(end) or [end])[0])  # there is none once the caller has hung up
