"""What only the host's own screen may do: revoke a device, change the join code, and free seats."""

from collections.abc import Callable, Iterable

from hexsight.host.access.door import Device, Door
from hexsight.host.games.tables import Tables
from hexsight.host.web.sockets import Sockets


class Usher:
    def __init__(self, door: Door, tables: Tables, sockets: Sockets, on_new_code: Callable[[], None]) -> None:
        self._door, self._tables, self._sockets, self._on_new_code = door, tables, sockets, on_new_code

    def devices(self) -> dict[Device, str]:
        """In the order in which they joined, each with enough to tell it from a namesake."""
        present = {device: device for device in self._sockets.devices_in()}
        return {device: self._label(present.get(device, device)) for device in self._door.devices.values()}

    def revoke(self, devices: Iterable[Device]) -> None:
        """The code changes too, since any device that was in could read it."""
        for device in devices:
            self._door.revoke(device)
            self._sockets.drop(device)
            for table in self._tables.values():
                table.seats.sit(device, ())
        self.change_code()

    def change_code(self) -> None:
        self._door.change_code()
        self._on_new_code()

    def deserted_seats(self) -> list[tuple[str, str]]:
        """Those whose holders are not at the game, each after the id of its table."""
        return [
            (table.id, seat)
            for table in self._tables.values()
            for seat, holder in table.seats.holders.items()
            if holder not in self._sockets.devices_in(table)
        ]

    def free(self, seats: Iterable[tuple[str, str]]) -> list[str]:
        """Returns their names."""
        freed = []
        for table_id, seat in seats:
            self._tables[table_id].seats.free(seat)
            freed.append(self._tables[table_id].seats.names[seat])
        self._sockets.refresh_all()
        return freed

    def seat_label(self, table_id: str, seat: str) -> str:
        table = self._tables[table_id]
        return f"{table.seats.names[seat]} in {table.name}, held by {table.seats.holders[seat].name}"

    def _label(self, device: Device) -> str:
        seats = [f"{t.seats.names[seat]} in {t.name}" for t in self._tables.values() for seat in t.seats.of(device)]
        where = f"connected from {device.address}" if device.address else "not connected"
        joined = f"joined {device.joined.day} {device.joined:%b %Y, %H:%M}"
        return f"{device.name}: {'; '.join([where, joined, *seats])}"
