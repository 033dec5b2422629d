"""Who gets in: a device trades the join code for a token, which lasts until it is revoked."""

import logging
import secrets
from dataclasses import dataclass, field, replace
from datetime import datetime

from assistant.errors import BadInput, reading
from assistant.files.writing import replace_file
from hexsight.host.access.guesses import Guesses
from hexsight.host.access.identity import Identity
from protocol.codec import content_hash
from protocol.limits import LONGEST_DEVICE_NAME, MOST_DEVICES
from protocol.messages import CODE_DIGITS
from protocol.text import plain_name

WRONG_CODE = "That is not the code on the host's screen."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Device:
    id: str
    """The hash of its token."""
    name: str = field(compare=False)
    address: str = field(default="", compare=False)
    """Where it is on the network just now."""
    is_at_host: bool = field(default=False, compare=False)
    """It runs on the host's own machine."""
    joined: datetime = field(default_factory=datetime.now, compare=False)

    def called(self, name: str) -> "Device":
        return replace(self, name=plain_name(name, LONGEST_DEVICE_NAME) or self.name)


def new_code() -> str:
    return f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"


class Door:
    """Each device has a file, which holds its name and is named by its id. The tokens themselves are not kept."""

    def __init__(self, identity: Identity, code: str) -> None:
        self.host_id, self.code = identity.id, code
        self._folder, self._guesses = identity.folder / "devices", Guesses()
        self.devices: dict[str, Device] = {}
        """By id, in the order in which they joined."""
        with reading(self._folder):
            for joined, file in sorted((file.stat().st_mtime, file) for file in self._folder.glob("[!.]*")):
                nameless = Device(file.name, "A device", joined=datetime.fromtimestamp(joined))
                self.devices[file.name] = nameless.called(file.read_text("utf-8", "replace"))

    def opens_to(self, code: str, address: str) -> bool:
        """Raises `TooMany` while that address has to wait."""
        self._guesses.check(address)
        is_right = secrets.compare_digest("".join(code.split()).encode(errors="replace"), self.code.encode())
        (self._guesses.right if is_right else self._guesses.wrong)(address)
        return is_right

    def change_code(self) -> None:
        old, self._guesses = self.code, Guesses()
        while self.code == old:
            self.code = new_code()

    def admit(self, name: str) -> str:
        """A new token."""
        if len(self.devices) >= MOST_DEVICES:
            raise BadInput(f"This host is at its limit of {MOST_DEVICES:,} devices. Revoke some on its screen.")
        token = secrets.token_urlsafe(24)
        device = Device(content_hash(token.encode()), "A device").called(name)
        self.devices[device.id] = device
        try:
            replace_file(self._folder / device.id, device.name.encode())
        except OSError as error:
            log.warning("%s will need the code again after a restart: %s", device.name, error.strerror)
        return token

    def device(self, token: str) -> Device | None:
        return self.devices.get(content_hash(token.encode(errors="replace")))

    def revoke(self, device: Device) -> None:
        del self.devices[device.id]
        try:
            (self._folder / device.id).unlink(missing_ok=True)
        except OSError as error:
            log.warning("%s is revoked only until a restart: %s", device.name, error.strerror)
