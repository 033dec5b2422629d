"""The games within reach: those of the hosts that announce themselves, and of any whose address was typed."""

import asyncio
import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mobile.discovery import Browser, Found
from protocol.client import Host, Refused, Unreachable
from protocol.messages import DEFAULT_PORT, Listing, Lobby

REFRESH_SECONDS = 2.0
ADVICE = "Check that the host is running, that both are on the same Wi-Fi, and that its firewall lets Hexsight in."


@dataclass(frozen=True)
class Venue:
    """A game, and where it is played."""

    address: str
    lobby: Lobby
    listing: Listing


def full_address(typed: str) -> str:
    """ "host:port" from what a person types or pastes: the port is optional, and "http://" and a path are dropped."""
    address = typed.strip().split("://")[-1].partition("/")[0]
    return address if ":" in address.rpartition("]")[2] else f"{address}:{DEFAULT_PORT}"


def explain(error: Unreachable | Refused) -> str:
    reason = str(error).rstrip(".")
    sentence = f"{reason[:1].upper()}{reason[1:]}."
    return f"{sentence} {ADVICE}" if isinstance(error, Unreachable) else sentence


class Directory:
    def __init__(self, interfaces: Sequence[str] | None, on_change: Callable[[], None]) -> None:
        self._interfaces = interfaces
        self._on_change = on_change
        self._found: tuple[Found, ...] = ()
        self._typed: list[str] = []
        self._answers: dict[str, Lobby | Unreachable | Refused] = {}
        self._wake = asyncio.Event()
        self._deaf = False

    @property
    def lobbies(self) -> dict[str, Lobby]:
        """By address. A host that answers at several is listed at the first."""
        first: dict[str, tuple[str, Lobby]] = {}
        for address in self._addresses():
            if isinstance(lobby := self._answers.get(address), Lobby):
                first.setdefault(lobby.host_id, (address, lobby))
        return dict(first.values())

    @property
    def venues(self) -> list[Venue]:
        return [Venue(address, lobby, game) for address, lobby in self.lobbies.items() for game in lobby.games]

    @property
    def troubles(self) -> list[str]:
        """Why a host that announces itself is not listed, or why none can be heard."""
        answers = [(host.name, self._answers.get(host.address)) for host in self._found]
        reached = {name for name, answer in answers if isinstance(answer, Lobby)}
        failed = {name: answer for name, answer in answers if isinstance(answer, Exception) and name not in reached}
        deaf = ["This device cannot search the network. Type the address that the host shows."] if self._deaf else []
        return deaf + [f"{name} was found. {explain(error)}" for name, error in failed.items()]

    async def add(self, typed: str) -> None:
        """List a host by its address. Raises `Unreachable` or `Refused`."""
        address = full_address(typed)
        self._answers[address] = await Host(address).lobby()
        self._typed.append(address)
        self._on_change()

    async def watch(self) -> None:
        """Keep the lists current until cancelled."""
        async with contextlib.AsyncExitStack() as stack:
            try:
                await stack.enter_async_context(Browser(self._interfaces, self._heard))
            except (OSError, RuntimeError, ValueError):
                self._deaf = True
                self._on_change()
            await self._poll(await stack.enter_async_context(asyncio.TaskGroup()))

    async def _poll(self, group: asyncio.TaskGroup) -> None:
        # Each address is asked by itself, so that one which never answers holds up no other.
        asking: dict[str, asyncio.Task[None]] = {}
        while True:
            self._wake.clear()
            for address in self._addresses():
                if address not in asking or asking[address].done():
                    asking[address] = group.create_task(self._ask(address))
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(REFRESH_SECONDS):
                    await self._wake.wait()

    async def _ask(self, address: str) -> None:
        try:
            self._answers[address] = await Host(address).lobby()
        except (Unreachable, Refused) as error:
            self._answers[address] = error
        self._on_change()

    def _heard(self, found: tuple[Found, ...]) -> None:
        self._found = found
        self._wake.set()
        self._on_change()

    def _addresses(self) -> list[str]:
        return list(dict.fromkeys([*self._typed, *(host.address for host in self._found)]))
