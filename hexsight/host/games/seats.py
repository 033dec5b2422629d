"""Which device holds each seat. A held seat passes only by its holder's tap, or from the host's own screen."""

from collections.abc import Callable, Collection, Mapping

from assistant.errors import Impossible
from hexsight.host.access.door import Device
from protocol.prompts import Form, Note, Prompt

HAND_OVER, KEEP = "hand-over", "keep-seat"

Holders = Mapping[str, Device]


class Seats:
    def __init__(self, names: Mapping[str, str], holders: Holders, on_change: Callable[[Holders], None]) -> None:
        self.names, self._on_change = names, on_change
        self.holders = {seat: holder for seat, holder in holders.items() if seat in names}
        self._wanted_by: dict[str, Device] = {}

    def rename(self, names: Mapping[str, str]) -> None:
        """Partners come and go."""
        self.names = names
        self._wanted_by = {seat: wanting for seat, wanting in self._wanted_by.items() if seat in names}
        for seat in self.holders.keys() - names.keys():
            self.free(seat)

    def of(self, device: Device) -> list[str]:
        return [seat for seat in self.names if self.holders.get(seat) == device]

    def players(self) -> list[tuple[str, str]]:
        """The name of each seat that is held, and of its holder."""
        return [(name, self.holders[seat].name) for seat, name in self.names.items() if seat in self.holders]

    def is_wanted_by(self, seat: str, device: Device) -> bool:
        return self._wanted_by.get(seat) == device

    def sit(self, device: Device, seats: Collection[str]) -> list[Note]:
        """Hold just these seats. Returns a note for each that has to be handed over first."""
        if unknown := [seat for seat in seats if seat not in self.names]:
            raise Impossible(f"There is no seat {unknown[0][:40]!r}; this game has {', '.join(self.names)}.")
        self.holders = {seat: holder for seat, holder in self.holders.items() if holder != device}
        self._wanted_by = {seat: wanting for seat, wanting in self._wanted_by.items() if wanting != device}
        for seat in (seats := dict.fromkeys(seats)):
            if self.holders.setdefault(seat, device) != device:
                self._wanted_by[seat] = device
        for seat in self._wanted_by.keys() - self.holders.keys():
            self.free(seat)
        self._on_change(self.holders)
        return [
            Note(
                "", f"{self.holders[seat].name} holds the {self.names[seat]} seat, and has been asked to hand it over."
            )
            for seat in seats
            if self.holders[seat] != device
        ]

    def free(self, seat: str) -> None:
        """It goes to whoever is waiting for it."""
        self.holders.pop(seat, None)
        if seat in self._wanted_by:
            self.holders[seat] = self._wanted_by.pop(seat)
        self._on_change(self.holders)

    def answer(self, device: Device, verb: str) -> None:
        for seat in self._asked_of(device):
            if verb == HAND_OVER:
                self.free(seat)
            else:
                del self._wanted_by[seat]

    def notices(self, device: Device) -> tuple[Prompt, ...]:
        forms = (Form(HAND_OVER, "Hand it over"), Form(KEEP, "Keep it"))
        return tuple(
            Prompt(f"{self._wanted_by[seat].name} asks for the {self.names[seat]} seat", forms=forms)
            for seat in self._asked_of(device)
        )

    def _asked_of(self, device: Device) -> list[str]:
        """One request at a time, so that a tap answers the one that was shown."""
        return [seat for seat in self.of(device) if seat in self._wanted_by][:1]
