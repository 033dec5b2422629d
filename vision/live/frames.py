"""What every kind of camera gives."""

from dataclasses import dataclass
from typing import Protocol

from calibration.pictures import Picture


@dataclass(frozen=True, eq=False)
class Frame:
    picture: Picture
    seconds: float
    """On the source's own clock."""
    photo: bool = False
    """A still that somebody chose to take, which is scanned as it is."""


class Source(Protocol):
    @property
    def status(self) -> str:
        """One plain line for the players."""

    def next(self, timeout: float) -> Frame | None:
        """A frame that has not been given before, or None after `timeout` seconds without one."""

    def close(self) -> None: ...
