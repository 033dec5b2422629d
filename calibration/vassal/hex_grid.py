"""Where VASSAL puts hexes on a board and what it calls them, and the same as one of our grids."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Self

from assistant.errors import BadInput
from assistant.grid import Grid, Parity
from assistant.hexes import COLUMN_SPACING, Hex
from assistant.labels import HIGHEST, Letters
from protocol.drawing import Point

Attributes = Mapping[str, str]
Place = tuple[int, int]
"""Which straight line of hexes, and how far along it, from the grid's origin. VASSAL says raw column and raw row."""

SMALLEST = 8  # pixels between hexes
MOST_HEXES = 40_000


@dataclass(frozen=True)
class Count:
    """One of the two parts of a hex's number. Letters count from A, which is 1."""

    start: int = 0
    step: int = 1
    lettered: bool = False

    @classmethod
    def read(cls, numbering: Attributes, axis: str, down_from: int | None) -> Self:
        lettered = numbering.get(f"{axis}Type", "N").startswith("A")
        start = int(number(numbering, f"{axis}Off", 1)) + lettered
        return cls(start, 1, lettered) if down_from is None else cls(start + down_from, -1, lettered)

    def at(self, index: int) -> int:
        return self.start + self.step * index


@dataclass(frozen=True)
class Numbering:
    line: Count = Count()
    along: Count = Count()
    stagger: bool = False
    line_first: bool = True

    def parts(self, place: Place) -> tuple[int, int]:
        """Our column and row. Our labels put any letters first."""
        line, along = place
        parts = self.line.at(line), self.along.at(along + (self.stagger and line % 2))
        return parts[::-1] if self._straight_rows else parts

    def has(self, place: Place) -> bool:
        """VASSAL goes on into negative numbers, which no map prints."""
        column, row = self.parts(place)
        return self._lettered <= column <= HIGHEST and 0 <= row <= HIGHEST

    def shifted(self, columns: int, rows: int) -> Self:
        lines, alongs = (rows, columns) if self._straight_rows else (columns, rows)
        line, along = self.line, self.along
        return replace(
            self, line=replace(line, start=line.start + lines), along=replace(along, start=along.start + alongs)
        )

    def grid(self, places: list[Place]) -> tuple[Grid, dict[Hex, Place]]:
        """The grid of just these hexes."""
        odd_places_are_low = (self.along.step > 0) != self.stagger
        low: Parity = "odd" if odd_places_are_low == (self.line.at(1) % 2 == 1) else "even"
        letters: Letters = "doubled" if self._lettered else ""
        grid = Grid(range(0), range(0), low, "", letters, self._straight_rows).covering(map(self.parts, places))
        return grid, {grid.label(*self.parts(place)): place for place in places}

    @property
    def _lettered(self) -> bool:
        return self.line.lettered or self.along.lettered

    @property
    def _straight_rows(self) -> bool:
        return self.along.lettered if self.line.lettered != self.along.lettered else not self.line_first


@dataclass(frozen=True)
class HexGrid:
    origin: Point
    between_lines: float
    along_line: float
    sideways: bool
    numbering: Numbering | None

    @classmethod
    def read(cls, grid: Attributes, numbering: Attributes | None, size: Point) -> Self:
        """`size` is that of the board, or of the box around the zone that holds the grid."""
        dy = number(grid, "dy", 64)
        dx = number(grid, "dx", dy * COLUMN_SPACING)
        if min(dx, dy) < SMALLEST:
            raise BadInput(f"its hexes are {min(dx, dy):g} pixels apart, which is too small to see")
        unnumbered = cls((number(grid, "x0", 0), number(grid, "y0", 32)), dx, dy, _is(grid, "sideways"), None)
        return unnumbered if numbering is None else replace(unnumbered, numbering=unnumbered._read(numbering, size))

    def centre(self, place: Place) -> Point:
        line, along = place
        x = self.origin[0] + line * self.between_lines
        y = self.origin[1] + (along + line % 2 / 2) * self.along_line
        return (y, x) if self.sideways else (x, y)

    def places(self, size: Point) -> list[Place]:
        """Those whose centres are on a board of this size."""
        across, down = size[::-1] if self.sideways else size
        lines = _indices(self.origin[0], self.between_lines, across)
        alongs = _indices(self.origin[1], self.along_line, down)
        if len(lines) * len(alongs) > MOST_HEXES:
            raise BadInput(f"its grid has more than {MOST_HEXES:,} hexes")
        centres = {place: self.centre(place) for place in product(lines, alongs)}
        return [place for place, (x, y) in centres.items() if 0 <= x < size[0] and 0 <= y < size[1]]

    def counted_from_corner(self, places: list[Place]) -> Numbering:
        """For hexes that have no numbers: columns from the left and rows from the top, both from 1."""
        lines = Count(1 - min(line for line, _ in places))
        stagger = min(places, key=lambda place: place[1] + place[0] % 2 / 2)[0] % 2 == 1
        alongs = Count(1 - min(along + (stagger and line % 2) for line, along in places))
        return Numbering(lines, alongs, stagger, line_first=not self.sideways)

    def _read(self, numbering: Attributes, size: Point) -> Numbering:
        # VASSAL divides the height by dx and the width by dy, however the grid lies. Authors' offsets make up for it.
        most_rows = math.floor(size[1] / self.between_lines + 0.5) if _is(numbering, "vDescend") else None
        most_columns = math.floor(size[0] / self.along_line + 0.5) if _is(numbering, "hDescend") else None
        lines_from, alongs_from = (most_rows, most_columns) if self.sideways else (most_columns, most_rows)
        written = numbering.get("locationFormat", "")
        if "$column$" in written and "$row$" in written:
            line_first = written.index("$column$") < written.index("$row$")
        else:
            line_first = numbering.get("first", "H").startswith("H")
        line, along = Count.read(numbering, "h", lines_from), Count.read(numbering, "v", alongs_from)
        return Numbering(line, along, _is(numbering, "stagger", True), line_first)


def number(attributes: Attributes, name: str, default: float) -> float:
    text = attributes.get(name, default)
    try:
        if abs(value := float(text)) < 1e6:
            return value
    except ValueError:
        pass
    raise BadInput(f"its {name} is {text!r:.40}, which is not a usable number")


def _is(attributes: Attributes, name: str, default: bool = False) -> bool:
    return attributes.get(name, str(default)).lower() == "true"


def _indices(origin: float, step: float, length: float) -> range:
    return range(math.floor(-origin / step) - 1, math.ceil((length - origin) / step))
