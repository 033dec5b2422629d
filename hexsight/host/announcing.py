"""Telling the local network, over zeroconf, that a host is here."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager

import ifaddr
from zeroconf import IPVersion
from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

from protocol.messages import SERVICE, VERSION

EVERY_ADDRESS = "0.0.0.0"
LOOK_SECONDS = 1.0

log = logging.getLogger(__name__)


def addresses_for(bind: str) -> list[str]:
    """The addresses at which a host bound to `bind` can be reached. Loopback counts only if there is nothing else."""
    if bind != EVERY_ADDRESS:
        return [bind]
    own = {address.ip for adapter in ifaddr.get_adapters() for address in adapter.ips if isinstance(address.ip, str)}
    return sorted((each for each in own if not each.startswith(("127.", "169.254."))), key=_rank) or ["127.0.0.1"]


def _rank(address: str) -> tuple[bool, bool, str]:
    """The QR code holds the first. Wi-Fi is mostly 192.168, and a machine that has a ".1" mostly made that network."""
    return address.endswith(".1"), not address.startswith("192.168."), address


@asynccontextmanager
async def announcing(name: str, bind: str, port: int, on_move: Callable[[list[str]], None]) -> AsyncIterator[None]:
    """`on_move` gets the addresses as "host:port": on entering, and whenever they change."""
    announcement = AsyncExitStack()

    async def announce(addresses: list[str]) -> list[str]:
        on_move([f"{address}:{port}" for address in addresses])
        await announcement.aclose()
        try:
            await announcement.enter_async_context(_announced(name, addresses, port))
        except OSError as error:
            log.warning("Apps will not find this host by themselves, so type its address: %s", error)
        return addresses

    async def follow(addresses: list[str]) -> None:
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            if (now := addresses_for(bind)) != addresses:
                addresses = await announce(now)

    async with announcement:
        following = asyncio.create_task(follow(await announce(addresses_for(bind))))
        try:
            yield
        finally:
            following.cancel()
            await asyncio.wait([following])


@asynccontextmanager
async def _announced(name: str, addresses: Sequence[str], port: int) -> AsyncIterator[None]:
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
