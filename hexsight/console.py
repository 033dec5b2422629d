"""The host's terminal: what it shows, and what may be typed there."""

import sys

import segno

from hexsight.host.server import Server
from hexsight.keyboard import typed_lines

HELP = """Ctrl-C stops; every action is saved. You can also type:
  devices    list the devices that have joined
  revoke N   put out the device of that number, or `all`, and change the code
  code       change the join code
  free       free the seats of devices that are not connected"""


class Console:
    def __init__(self, server: Server) -> None:
        self._server, self._usher = server, server.usher
        self._numbers: dict[str, int] = {}
        """A device keeps its number, so that one that was read from an old list never means another."""

    def show_invitation(self) -> None:
        invitation = self._server.invitation()
        if sys.stdout.isatty():
            segno.make_qr(invitation.link).terminal(compact=True)
        print(f"Any phone can join at {invitation.link}")
        for table in self._server.tables.values():
            print(f"Hosting {table.id}: {table.listing.game}, {table.listing.scenario}")
        print(f"Address: {', '.join(invitation.addresses)}\nJoin code: {invitation.code}", flush=True)

    async def obey_keyboard(self) -> None:
        print(HELP, flush=True)
        async for line in typed_lines():
            if words := line.lower().split():
                print(self._answer(words), flush=True)

    def _answer(self, words: list[str]) -> str:
        match words:
            case ["devices"]:
                return self._list()
            case ["revoke", which]:
                return self._revoke(which)
            case ["code"]:
                self._usher.change_code()
                return "Devices that have joined stay in."
            case ["free"]:
                return f"Freed: {', '.join(self._usher.free(self._usher.deserted_seats())) or 'none'}"
        return HELP

    def _list(self) -> str:
        numbers, devices = self._numbers, self._usher.devices().items()
        lines = [f"{numbers.setdefault(device.id, len(numbers) + 1):>3}  {label}" for device, label in devices]
        return "\n".join(lines) or "No device has joined."

    def _revoke(self, which: str) -> str:
        devices = [each for each in self._usher.devices() if which in ("all", str(self._numbers.get(each.id, "")))]
        if not devices:
            return f"There is no device {which}. Type `devices` for their numbers."
        self._usher.revoke(devices)
        return f"Revoked: {', '.join(device.name for device in devices)}"
