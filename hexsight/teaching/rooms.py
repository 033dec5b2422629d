"""The copies that are being taught on a host. A room's id names its scenario, so it is found again after a restart."""

from collections.abc import Callable
from pathlib import Path

from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from assistant.game import Game, Scenario
from hexsight.host.games.artworks import Artworks
from hexsight.teaching.bench import Bench
from hexsight.teaching.pages import PAGES
from hexsight.teaching.room import CopyRoom
from protocol.messages import Listing

PREFIX = "+copy+"


def room_id(game: Game, scenario: Scenario) -> str:
    return f"{PREFIX}{game.id}+{scenario.id}"


class CopyRooms:
    def __init__(self, home: Path, artworks: Artworks, on_change: Callable[[], None]) -> None:
        self._home, self._artworks, self._on_change = home, artworks, on_change
        self.open: dict[str, CopyRoom] = {}

    def find(self, wanted: str) -> CopyRoom | None:
        if not wanted.startswith(PREFIX):
            return None
        game, scenario = find_scenario(wanted.removeprefix(PREFIX).replace("+", "/"))
        if (name := room_id(game, scenario)) not in self.open:
            self.open[name] = CopyRoom(Bench(Copy(game, scenario, self._home), self._artworks, self._on_change), PAGES)
        return self.open[name]

    def listings(self, is_attended: Callable[[CopyRoom], object]) -> list[Listing]:
        rooms = {name: room.bench.copy for name, room in self.open.items() if is_attended(room)}
        return [Listing(name, copy.game.title, copy.scenario.title, 0, 0) for name, copy in rooms.items()]

    def close(self) -> None:
        for room in self.open.values():
            room.bench.close()
