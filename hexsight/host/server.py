"""All that one host holds, and how its parts hear of each other."""

from collections.abc import Callable, Sequence
from pathlib import Path

from hexsight.host.access.door import Door
from hexsight.host.access.identity import Identity
from hexsight.host.access.quotas import Pace
from hexsight.host.access.usher import Usher
from hexsight.host.apart import Errands
from hexsight.host.camera.orders import Proposed, Status
from hexsight.host.camera.picking import CameraPicker
from hexsight.host.camera.process import Camera
from hexsight.host.games.artworks import Artworks
from hexsight.host.games.seat_book import SeatBook
from hexsight.host.games.table import Shared
from hexsight.host.games.tables import Tables
from hexsight.host.lobby.invitation import Invitation
from hexsight.host.lobby.room import Lobby
from hexsight.host.web.listener import Room
from hexsight.host.web.sockets import Sockets
from hexsight.teaching.rooms import CopyRooms


class Server:
    def __init__(self, name: str, home: Path, identity: Identity, code: str) -> None:
        self.name, self.door, self.pace = name, Door(identity, code), Pace()
        self.addresses: list[str] = []
        """As "host:port"."""
        self.on_new_invitation: Callable[[], None] = lambda: None
        self.camera, self.sockets = Camera(self._hear_camera), Sockets(self.pace)
        self._errands = Errands(self.sockets.refresh_all)
        self.picker, artworks = CameraPicker(self.camera, self._errands), Artworks(self._errands)
        shared = Shared(self.camera, self.picker, artworks, SeatBook(identity.folder, self.door))
        self.tables = Tables(home, identity.folder, shared)
        self.copies = CopyRooms(home, artworks, self.sockets.refresh_all)
        self.usher = Usher(self.door, self.tables, self.sockets, self._invite)
        self.lobby = Lobby(name, self.tables, self.sockets, self.usher, self.invitation)

    @property
    def rooms(self) -> list[Room]:
        return [self.lobby, *self.tables.values(), *self.copies.open.values()]

    def invitation(self) -> Invitation:
        """It leads straight to the game if there is just one."""
        game = next(iter(self.tables)) if len(self.tables) == 1 else ""
        return Invitation(tuple(self.addresses), self.door.code, game)

    def move_to(self, addresses: Sequence[str]) -> None:
        self.addresses = list(addresses)
        self.tables.locks.sign(self.name, addresses)
        self._invite()

    def close(self) -> None:
        self._errands.close()
        self.copies.close()
        self.camera.close()
        self.tables.close()

    def _invite(self) -> None:
        self.sockets.refresh_all()
        self.on_new_invitation()

    def _hear_camera(self, report: Proposed | Status) -> None:
        if (table := self.tables.get(report.table)) is None:
            return  # it has been put away
        if isinstance(report, Status):
            table.proposer.status = report.text
        else:
            table.proposer.hear(report)
        self.sockets.refresh(table)
