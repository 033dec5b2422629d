"""Telling the local network, over zeroconf, that a host is here."""

import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import ifaddr
from zeroconf import IPVersion
from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

from protocol.messages import SERVICE, VERSION

EVERY_ADDRESS = "0.0.0.0"


def addresses_for(bind: str) -> list[str]:
    """The addresses at which a host bound to `bind` can be reached. Loopback counts only if there is nothing else."""
    if bind != EVERY_ADDRESS:
        return [bind]
    own = [address.ip for adapter in ifaddr.get_adapters() for address in adapter.ips if isinstance(address.ip, str)]
    return [address for address in own if not address.startswith(("127.", "169.254."))] or ["127.0.0.1"]


@asynccontextmanager
async def announcing(name: str, addresses: Sequence[str], port: int) -> AsyncIterator[None]:
    # A random label cannot clash, so the seconds of probing for a namesake are saved.
    label = f"hexsight-{secrets.token_hex(6)}"
    info = AsyncServiceInfo(
        SERVICE,
        f"{label}.{SERVICE}",
        port=port,
        properties={"version": str(VERSION), "name": name},
        server=f"{label}.local.",
        parsed_addresses=list(addresses),
    )
    async with AsyncZeroconf(interfaces=list(addresses), ip_version=IPVersion.V4Only) as zeroconf:
        await zeroconf.async_register_service(info, cooperating_responders=True)
        yield
