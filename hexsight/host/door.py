"""Who gets in: a device trades the join code for a token, which outlasts a restart of the host."""

import asyncio
import secrets
from dataclasses import dataclass, field
from pathlib import Path

from assistant.errors import reading
from protocol.codec import content_hash
from protocol.messages import CODE_DIGITS

LONGEST_NAME = 40
WRONG_CODE_SECONDS = 0.5


@dataclass(frozen=True)
class Device:
    id: str
    name: str = field(compare=False)
    address: str = field(default="", compare=False)
    """Where it is on the network just now."""

    def called(self, name: str) -> "Device":
        return Device(self.id, " ".join(name.split())[:LONGEST_NAME] or self.name, self.address)


def new_code() -> str:
    return f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"


class Door:
    def __init__(self, home: Path, code: str) -> None:
        self.code = code
        self._one_guess_at_a_time = asyncio.Lock()
        self._devices = home / "host" / "devices"
        id_file = home / "host" / "id"
        with reading(home):
            self._devices.mkdir(parents=True, exist_ok=True)
            if not id_file.exists():
                id_file.write_text(secrets.token_hex(8), encoding="utf-8")
            self.host_id = id_file.read_text(encoding="utf-8")

    async def opens_to(self, code: str) -> bool:
        async with self._one_guess_at_a_time:
            right = secrets.compare_digest("".join(code.split()).encode(errors="replace"), self.code.encode())
            await asyncio.sleep(0 if right else WRONG_CODE_SECONDS)
        return right

    def admit(self, name: str) -> str:
        """A new token. Only its hash is kept."""
        token = secrets.token_urlsafe(24)
        name = " ".join(name.split())[:LONGEST_NAME] or "A device"
        with reading(self._devices):
            (self._devices / content_hash(token.encode())).write_text(name, encoding="utf-8", errors="replace")
        return token

    def device(self, token: str, address: str) -> Device | None:
        file = self._devices / content_hash(token.encode(errors="replace"))
        return Device(file.name, file.read_text(encoding="utf-8"), address) if file.exists() else None
