"""Drawing primitives. The host makes them; the app, the PDF and pictures only paint them, in order.

y grows downwards. Colours are "#rrggbb" or "#rrggbbaa", and "" paints nothing.
"""

from dataclasses import dataclass, field
from typing import Literal

Point = tuple[float, float]


@dataclass(frozen=True)
class Polygon:
    """Convex, so that any painter can fill it as a fan of triangles."""

    points: tuple[Point, ...]
    fill: str = ""
    stroke: str = ""
    width: float = 0.0
    kind: Literal["polygon"] = "polygon"


@dataclass(frozen=True)
class Line:
    """Straight pieces with round ends and joints."""

    points: tuple[Point, ...]
    stroke: str
    width: float
    kind: Literal["line"] = "line"


@dataclass(frozen=True)
class Text:
    """One line of text centred on a point. `size` is the font's em."""

    at: Point
    text: str
    size: float
    fill: str
    bold: bool = False
    italic: bool = False
    kind: Literal["text"] = "text"


Shape = Polygon | Line | Text


@dataclass(frozen=True)
class Drawing:
    """Shapes within (0, 0) to (width, height). A counter's face is one unit square."""

    width: float
    height: float
    shapes: tuple[Shape, ...]


@dataclass(frozen=True)
class Tile:
    """An upright piece of a photographed map, at most 2048 pixels a side, and where it lies on the `BoardDrawing`."""

    picture: str
    """The content hash of a JPEG."""
    at: Point
    width: float
    height: float


@dataclass(frozen=True)
class BoardDrawing:
    """A map on which adjacent hex centres are one unit apart."""

    drawing: Drawing
    centres: dict[str, Point] = field(default_factory=dict)
    outline: tuple[Point, ...] = ()
    """The six corners of a hex around (0, 0)."""
    counter_size: float = 0.79
