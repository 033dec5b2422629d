"""The way from the list of games to a game and back."""

from collections.abc import Callable
from dataclasses import replace

from kivy.uix.widget import Widget

from mobile.directory import Directory, explain, full_address, places_at
from mobile.launch import Launch
from mobile.memory import Memory, Place
from mobile.screens.entrance import GamesPage
from mobile.screens.settings import SettingsPage
from mobile.tasks import Tasks
from mobile.visit import Visit
from protocol.client import Refused, Unreachable

MOST_ADDRESSES = 4


class WayIn:
    def __init__(self, launch: Launch, memory: Memory, tasks: Tasks, show: Callable[[Widget], None]) -> None:
        self._launch, self._memory, self._tasks, self._show = launch, memory, tasks, show
        self._visit: Visit | None = None
        self._awaited = None if launch.address or launch.game else memory.kept.place
        """The game that the app was closed at. It is entered as soon as it is found."""
        last = [self._awaited.address] if self._awaited else []
        self._hosts = Directory(launch.interfaces, [*memory.kept.addresses, *last], self._listed)

    def open(self) -> None:
        self._browse()
        self._call(self._launch.address)

    def wake(self) -> None:
        """The device has been asleep."""
        if self._visit:
            self._visit.wake()

    def _browse(self, trouble: str = "") -> None:
        self._tasks.cancel()
        self._visit, awaited = None, self._awaited
        text = f"You return to {awaited.title} as soon as {awaited.host_name} is found." if awaited else ""
        self._page = GamesPage(self._hosts, self._enter, self._call, settings=self._adjust, text=text, trouble=trouble)
        self._show(self._page)
        self._tasks.start(self._hosts.watch())

    def _adjust(self) -> None:
        self._tasks.cancel()
        self._show(SettingsPage(self._memory, self._show, self._browse))

    def _call(self, typed: str) -> None:
        if typed.strip():
            self._tasks.start(self._add_host(typed, self._page))

    async def _add_host(self, typed: str, page: GamesPage) -> None:
        page.failure, page.status = "", f"Calling {typed.strip()}…"
        try:
            lobby = await self._hosts.add(address := full_address(typed))
        except (Refused, Unreachable) as error:
            page.failure, page.status = explain(error), ""
            return
        page.status = f"{lobby.name} answered, and is listed above."
        if typed != self._launch.address:
            addresses = dict.fromkeys([address, *self._memory.kept.addresses])
            self._memory.keep(addresses=tuple(addresses)[:MOST_ADDRESSES])
        elif wanted := self._launch.game:
            if place := places_at(address, lobby).get(wanted):
                self._enter_as_launched(place)
            else:
                page.trouble = f"{address} has no game “{wanted}”."

    def _listed(self) -> None:
        if self._visit:
            return
        self._page.refresh()
        for address, lobby in self._hosts.lobbies.items():
            places, awaited = places_at(address, lobby), self._awaited
            if self._launch.game in places and not self._launch.address:
                self._enter_as_launched(places[self._launch.game])
                return
            if awaited and awaited.host_id == lobby.host_id:
                now = replace(awaited, address=address) if awaited.guided else places.get(awaited.game_id)
                self._return_to(awaited, now)
                return

    def _return_to(self, last: Place, now: Place | None) -> None:
        if now:
            self._enter(replace(now, seats=last.seats))
        else:
            self._awaited, self._page.text = None, f"{last.title} is no longer open on {last.host_name}."
            self._memory.keep(place=None)

    def _enter_as_launched(self, place: Place) -> None:
        self._enter(replace(place, seats=self._launch.seats or None))

    def _enter(self, place: Place) -> None:
        self._tasks.cancel()
        self._page.trouble, self._page.text = "", f"Joining {place.title}…"
        self._visit = Visit(place, self._launch, self._memory, self._show, self._leave)
        self._tasks.start(self._stay(self._visit))
        # These answer for the first visit alone.
        self._launch, self._awaited = replace(self._launch, address="", code="", game="", seats=()), None

    async def _stay(self, visit: Visit) -> None:
        try:
            await visit.run()
        except (Refused, Unreachable) as error:
            self._browse(explain(error))

    def _leave(self) -> None:
        self._memory.keep(place=None)
        self._browse()
