"""The games that a host has open."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing
from pathlib import Path

from assistant.engine.position import Position
from assistant.errors import BadInput
from assistant.files.section import slug
from assistant.match import Match
from hexsight.host.games.locks import Locks
from hexsight.host.games.shelf import Shelf, unlike
from hexsight.host.games.table import Shared, Table
from protocol.limits import MOST_GAMES
from protocol.messages import LOBBY

log = logging.getLogger(__name__)


class Tables(Mapping[str, Table]):
    """By id. A game goes by its file's name, so that a device finds it again after a restart."""

    def __init__(self, home: Path, host_folder: Path, shared: Shared) -> None:
        self.home, self.shelf, self._shared = home, Shelf(home, host_folder), shared
        self.locks = Locks()
        self._tables: dict[str, Table] = {}
        self._held: dict[str, ExitStack] = {}
        self.from_shelf: dict[str, str] = {}
        """The ids of the games that were opened here, each with the id of the action that did it."""

    def __getitem__(self, table_id: str) -> Table:
        return self._tables[table_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)

    def borrow(self, match: Match) -> None:
        """Host a game that the caller has opened, and will close."""
        if (table_id := slug(match.journal.file.stem)) in self:
            raise BadInput(f"{match.journal.file}: another of the games is also called {table_id}; rename one")
        self._add(match, ExitStack())

    def reopen(self) -> None:
        """Whatever was open when the host last stopped."""
        for name, action_id in self.shelf.left_open().items():
            try:
                self.resume(self.shelf.folder / name, action_id)
            except BadInput as error:
                log.warning("Not opened again: %s", error)
        self._note_open()

    def start(self, name: str, position: Position, action_id: str) -> str:
        self._check_room()
        file = self.shelf.new_file(name, self)
        self._shared.seat_book.note(file, {})  # a game that has been deleted may have had this name
        return self._keep(Match.start_from(file, position, self.home, name=name), action_id)

    def resume(self, file: Path, action_id: str) -> str:
        for table in self.values():
            if table.match.journal.file.resolve() == file.resolve():
                return table.id
        self._check_room()
        return self._keep(Match.open(file, self.home), action_id)

    def opened_by(self, action_id: str) -> str:
        return next((table_id for table_id, opener in self.from_shelf.items() if opener == action_id), "")

    def put_away(self, table_id: str) -> None:
        del self.from_shelf[table_id]
        del self._tables[table_id]
        self._held.pop(table_id).close()
        self._shared.camera.leave(table_id)
        self._note_open()

    def close(self) -> None:
        for held in self._held.values():
            held.close()

    def _check_room(self) -> None:
        if len(self) >= MOST_GAMES:
            raise BadInput(f"This host is at its limit of {MOST_GAMES} open games. Put one away first.")

    def _add(self, match: Match, held: ExitStack) -> str:
        """`held` is let go when the game is put away, or at once if it cannot be hosted."""
        table_id = unlike(slug(match.journal.file.stem), {LOBBY, *self})
        with held:
            held.enter_context(self.locks.holding(match.journal.file))
            self._tables[table_id] = Table(table_id, match, self._shared)
            self._held[table_id] = held.pop_all()
        return table_id

    def _keep(self, match: Match, action_id: str) -> str:
        held = ExitStack()
        table_id = self._add(held.enter_context(closing(match)), held)
        self.from_shelf[table_id] = action_id
        self._note_open()
        return table_id

    def _note_open(self) -> None:
        self.shelf.note_open({self[one].match.journal.file.name: opener for one, opener in self.from_shelf.items()})
