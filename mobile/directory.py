"""The hosts within reach: those that announce themselves, and any whose address is known."""

import asyncio
import contextlib
from collections.abc import Callable, Sequence
from urllib.parse import urlsplit

from mobile.discovery import Browser, Found, own_addresses
from mobile.memory import Place
from mobile.services import services
from protocol.calls import Cause, Host, Refused, Unreachable
from protocol.messages import DEFAULT_PORT, LOBBY, Lobby

REFRESH_SECONDS = 2.0
ADVICE: dict[Cause, str] = {
    "address": f"An address looks like 192.168.1.20, or 192.168.1.20:{DEFAULT_PORT} with its port.",
    "name": "Check the spelling, or type the numbers that the host shows instead.",
    "network": "Check that this device’s Wi-Fi is on, and is the host’s.",
    "closed": "A computer is there. Check that the host is running on it, and the port after the colon.",
    "silence": "Probably the host’s firewall keeps Hexsight out, or the two are on different Wi-Fi networks. "
    "Guest networks often keep devices apart; a phone’s hotspot does not.",
    "stranger": "Another program answers there. Check the address and the port against the host’s screen.",
    "other": "Check that the host is running, that both are on the same Wi-Fi, and that its firewall lets Hexsight in.",
}


def full_address(typed: str) -> str:
    """As "host:port", without the spaces, scheme or path that were typed or pasted. Raises `Unreachable`."""
    with contextlib.suppress(ValueError):
        parts = urlsplit("//" + "".join(typed.split()).split("://")[-1])
        if name := parts.hostname:
            return f"{f'[{name}]' if ':' in name else name}:{parts.port or DEFAULT_PORT}"
    raise Unreachable(f"“{typed.strip()}” is not an address", "address")


def explain(error: Unreachable | Refused) -> str:
    reason = str(error).rstrip(".")
    # Unless it starts with an address, which is shown as it was typed.
    sentence = f"{reason}." if ":" in reason.partition(" ")[0] else f"{reason[:1].upper()}{reason[1:]}."
    return f"{sentence} {ADVICE[error.cause]}" if isinstance(error, Unreachable) else sentence


def places_at(address: str, lobby: Lobby) -> dict[str, Place]:
    """A host's lobby and its games, by id."""
    titles = {LOBBY: lobby.name} | {game.id: game.game for game in lobby.games}
    return {game_id: Place(lobby.host_id, lobby.name, address, game_id, title) for game_id, title in titles.items()}


class Directory:
    """`known` addresses are asked too, and nothing is said of those that do not answer."""

    def __init__(self, interfaces: Sequence[str] | None, known: Sequence[str], on_change: Callable[[], None]) -> None:
        self._interfaces = interfaces
        self._on_change = on_change
        self._found: tuple[Found, ...] = ()
        self._known = list(known)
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
    def troubles(self) -> list[str]:
        """Why a host that announces itself is not listed, or why none can be heard."""
        answers = [(host.name, self._answers.get(host.address)) for host in self._found]
        reached = {lobby.name for lobby in self.lobbies.values()}
        failed = {name: answer for name, answer in answers if isinstance(answer, Exception) and name not in reached}
        deaf = ["This device cannot search the network. Type the address that the host shows."] if self._deaf else []
        return deaf + [f"{name} was found. {explain(error)}" for name, error in failed.items()]

    def address_of(self, host_id: str) -> str:
        return next((address for address, lobby in self.lobbies.items() if lobby.host_id == host_id), "")

    async def add(self, address: str) -> Lobby:
        """List a host first. Raises `Unreachable` or `Refused`."""
        self._answers[address] = lobby = await Host(address).lobby()
        self._known.insert(0, address)
        self._on_change()
        return lobby

    async def watch(self) -> None:
        """Keep the lists current until cancelled."""
        async with asyncio.TaskGroup() as group:
            group.create_task(self._listen())
            await self._poll(group)

    async def _listen(self) -> None:
        while True:
            networks = own_addresses()
            async with contextlib.AsyncExitStack() as stack:
                try:
                    stack.enter_context(services().hearing_multicast())
                    await stack.enter_async_context(Browser(self._interfaces, self._heard))
                    self._deaf = False
                except (OSError, RuntimeError, ValueError):
                    self._deaf = True
                self._on_change()
                while own_addresses() == networks:
                    await asyncio.sleep(REFRESH_SECONDS)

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
        return list(dict.fromkeys([*self._known, *(host.address for host in self._found)]))
