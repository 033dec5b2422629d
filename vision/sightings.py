"""What one picture shows. Plain data, in the pixels of the upright picture."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from assistant.hexes import Hex

Point = tuple[float, float]


@dataclass(frozen=True)
class Sighting:
    """The top counter of one hex."""

    face: str | None
    """None for a counter that was seen and not recognised."""
    sure: bool
    likeliest: tuple[str, ...]
    """The faces to offer in a question, the best first."""
    corners: tuple[Point, ...]
    """Clockwise from the face's top left."""


@dataclass(frozen=True)
class Scan:
    """A hex that is in neither `counters` nor `unseen` was seen to be empty."""

    counters: dict[Hex, Sighting]
    unseen: frozenset[Hex]
    centres: dict[Hex, Point]
    """Of every hex of the sheets that were found, including those outside the picture."""


def joined(scans: Sequence[Scan], board: Iterable[Hex]) -> Scan:
    """The scans of one picture, each of a sheet or a part of one. What none of them shows of the board is unseen."""
    seen = {label: scan.centres[label] for scan in scans for label in scan.centres.keys() - scan.unseen}
    sightings = sorted((pair for scan in scans for pair in scan.counters.items()), key=lambda pair: pair[1].sure)
    centres = {label: centre for scan in scans for label, centre in scan.centres.items()}
    return Scan(dict(sightings), frozenset(board).difference(seen), centres | seen)
