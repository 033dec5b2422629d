"""What has been measured on a map's picture."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from assistant.facts import Link
from assistant.hexes import Hex

Array = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Measures:
    """Each array has a row for each of `hexes`, or of `links`."""

    hexes: list[Hex]
    """Only those that a calibration covers."""
    looks: Array
    hexes_seen: Array
    links: list[Link]
    along: Array
    """The lines that run along each link's hexside."""
    across: Array
    links_seen: Array
