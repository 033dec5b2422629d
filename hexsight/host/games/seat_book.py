"""Who holds which seat, kept on disk so that a restart gives nobody the chance to take another's."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from assistant.files.writing import replace_file
from hexsight.host.access.door import Device, Door
from protocol.codec import Malformed, dumps, loads

Entries = dict[str, dict[str, tuple[str, str]]]
"""By a game's file and then by seat, the holder's id and the name under which it sits."""

log = logging.getLogger(__name__)


class SeatBook:
    """It is not in the saved game, which may go to a host that knows none of these devices."""

    def __init__(self, folder: Path, door: Door) -> None:
        self._file, self._door = folder / "seats.json", door
        self._entries: Entries = {}
        with suppress(OSError, Malformed):
            self._entries = loads(self._file.read_bytes(), Entries)

    def holders(self, game: Path) -> dict[str, Device]:
        devices, seats = self._door.devices, self._entries.get(str(game.resolve()), {})
        return {seat: devices[holder].called(name) for seat, (holder, name) in seats.items() if holder in devices}

    def note(self, game: Path, holders: Mapping[str, Device]) -> None:
        key, seats = str(game.resolve()), {seat: (holder.id, holder.name) for seat, holder in holders.items()}
        if seats == self._entries.get(key, {}):
            return
        self._entries = {each: held for each, held in (self._entries | {key: seats}).items() if held}
        try:
            replace_file(self._file, dumps(self._entries).encode())
        except OSError as error:
            log.warning("This change of seats will not outlast a restart: %s", error.strerror)
