"""What the app is told when it starts."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Launch:
    interfaces: Sequence[str] | None
    """The addresses of this machine to look for hosts from; None is all of them."""
    device: str
    """A name for the other players to see."""
    address: str = ""
    code: str = ""
    game: str = ""
    seats: tuple[str, ...] = ()
