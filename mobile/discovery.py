"""Finding hosts on the local network. It needs no Kivy."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Sequence
from dataclasses import dataclass
from typing import Self

import ifaddr
from zeroconf import InterfaceChoice, IPVersion, ServiceStateChange, Zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from protocol.messages import SERVICE

RESOLVE_MILLISECONDS = 3000


@dataclass(frozen=True)
class Found:
    name: str
    address: str
    """As "host:port". A host on several networks is found once for each, and only some may be within reach."""


def own_addresses() -> set[str]:
    """They change when this device joins or leaves a network, which a `Browser` does not follow."""
    try:
        return {own.ip for adapter in ifaddr.get_adapters() for own in adapter.ips if isinstance(own.ip, str)}
    except OSError:
        return set()


class Browser:
    """Watches for hosts during an `async with` block, and calls `on_change` with all of them whenever they change.

    `interfaces` are the addresses of this machine to ask from; None is all of them.
    """

    def __init__(self, interfaces: Sequence[str] | None, on_change: Callable[[tuple[Found, ...]], None]) -> None:
        self._interfaces = interfaces
        self._on_change = on_change
        self._services: dict[str, tuple[Found, ...]] = {}
        self._lookups: dict[str, asyncio.Task[None]] = {}

    async def __aenter__(self) -> Self:
        interfaces = InterfaceChoice.All if self._interfaces is None else list(self._interfaces)
        self._zeroconf = AsyncZeroconf(interfaces=interfaces, ip_version=IPVersion.V4Only)
        self._browser = AsyncServiceBrowser(self._zeroconf.zeroconf, SERVICE, handlers=[self._heard])
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._browser.async_cancel()
        for lookup in self._lookups.values():
            lookup.cancel()
        await self._zeroconf.async_close()

    def _heard(self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange) -> None:
        if stale := self._lookups.pop(name, None):
            stale.cancel()
        if state_change is ServiceStateChange.Removed:
            self._record(name, ())
        else:
            self._lookups[name] = asyncio.create_task(self._resolve(zeroconf, name))

    async def _resolve(self, zeroconf: Zeroconf, service: str) -> None:
        info = AsyncServiceInfo(SERVICE, service)
        if await info.async_request(zeroconf, RESOLVE_MILLISECONDS):
            name = info.decoded_properties.get("name") or service.removesuffix(f".{SERVICE}")
            addresses = info.parsed_addresses(IPVersion.V4Only)
            self._record(service, tuple(Found(name, f"{address}:{info.port}") for address in addresses))

    def _record(self, service: str, found: tuple[Found, ...]) -> None:
        if self._services.get(service, ()) != found:
            self._services[service] = found
            self._on_change(tuple(host for hosts in self._services.values() for host in hosts))


async def find_hosts(interfaces: Sequence[str] | None, seconds: float) -> AsyncGenerator[Found, None]:
    """Each host once, as soon as it is heard, until `seconds` are up. To leave early, use `contextlib.aclosing`."""
    heard: asyncio.Queue[tuple[Found, ...]] = asyncio.Queue()
    seen: set[Found] = set()
    deadline = asyncio.get_running_loop().time() + seconds
    async with Browser(interfaces, heard.put_nowait):
        while True:
            try:
                async with asyncio.timeout_at(deadline):
                    hosts = await heard.get()
            except TimeoutError:
                return
            for host in hosts:
                if host not in seen:
                    seen.add(host)
                    yield host
