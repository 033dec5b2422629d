"""The services that differ between a desktop and Android."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

PICTURES, ANY_FILE = "image/*", "*/*"


class Services(Protocol):
    """Those that open one of the system's screens give None if the player backs out, and raise `OSError` on failing."""

    @property
    def take_photo(self) -> Callable[[], Awaitable[Path | None]] | None:
        """The system's camera, where there is one."""

    @property
    def pick_file(self) -> Callable[[str], Awaitable[Path | None]] | None:
        """The system's picker for a media type, such as `PICTURES`. Without one, the app lists folders itself."""

    async def save(self, name: str, content: bytes) -> str:
        """Keep a file where its owner will find it, and say what became of it."""

    def hearing_multicast(self) -> AbstractContextManager[None]:
        """Hosts can be heard for the length of this block."""

    def home(self) -> Path:
        """The folder for the app's own files."""

    def device_name(self) -> str: ...
