"""What one picture shows. Plain data, in the pixels of the upright picture."""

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
    """Of every hex, including those outside the picture."""
