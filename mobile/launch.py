"""What the app is told when it starts."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Launch:
    interfaces: Sequence[str] | None
    """The addresses of this machine to look for hosts from; None is all of them."""
    device: str = ""
    """Makes this window a device of its own, by this name."""
    address: str = ""
    code: str = ""
    game: str = ""
    seats: tuple[str, ...] = ()
