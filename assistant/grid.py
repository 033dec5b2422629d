"""The hexes of one map sheet, and how they are numbered."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

from assistant.errors import BadInput
from assistant.hexes import Cube, Hexes
from assistant.labels import HIGHEST, Hex, Letters, letters_of, make_label, split_label, tidy_label

Parity = Literal["even", "odd"]
STRAIGHT_ROWS, MIRRORED, COUNTED = "straight-rows", "mirrored", "counted-letters"
TRAITS = (STRAIGHT_ROWS, MIRRORED, COUNTED)


@dataclass(frozen=True)
class Grid(Hexes):
    """A label's first part is its column, whichever way that runs on the paper."""

    columns: range
    rows: range
    low_columns: Parity = "even"
    """Which of the straight lines of hexes sit half a hex towards the higher numbers."""
    sheet: str = ""
    letters: Letters = ""
    straight_rows: bool = False
    """The rows are straight and the columns zigzag, instead of the other way about."""
    mirrored: bool = False
    """With the columns counting to the right, the rows count upwards."""
    missing: frozenset[Hex] = frozenset()
    """What a ragged edge leaves out of the rectangle."""

    @classmethod
    def between(cls, first: str, last: str, low_columns: Parity = "even", traits: Iterable[str] = ()) -> Self:
        has, letters = set(traits), letters_of(first, last)
        letters = "counted" if letters and COUNTED in has else letters
        (sheet, left, top), (_, right, bottom) = split_label(first, letters), split_label(last, letters)
        if right < left or bottom < top:
            raise BadInput(f"the last hex, {last}, comes before the first, {first}")
        if right > HIGHEST:
            raise BadInput(f"{last} is in column {right}, and a sheet has at most {HIGHEST}")
        columns, rows = range(left, right + 1), range(top, bottom + 1)
        return cls(columns, rows, low_columns, sheet, letters, STRAIGHT_ROWS in has, MIRRORED in has)

    @classmethod
    def from_words(cls, words: Sequence[str]) -> Self:
        first, last, low_columns, *rest = words
        whole = cls.between(first, last, "odd" if low_columns == "odd" else "even", rest)
        return whole.without(word for word in rest if word not in TRAITS)

    @property
    def words(self) -> tuple[str, ...]:
        """As saved games and calibrations store it."""
        return self.first, self.last, self.low_columns, *self.traits, *sorted(self.missing)

    @property
    def traits(self) -> tuple[str, ...]:
        holds = self.straight_rows, self.mirrored, self.letters == "counted"
        return tuple(trait for trait, has in zip(TRAITS, holds, strict=True) if has)

    @property
    def description(self) -> str:
        lines = "rows set in" if self.straight_rows else "columns low"
        return f"{len(self.cubes)} hexes from {self.first} to {self.last}, {self.low_columns} {lines}"

    @property
    def arrangement(self) -> tuple[object, ...]:
        """What all the parts of one sheet have in common."""
        return self.sheet, bool(self.letters), self.low_columns, self.straight_rows, self.mirrored

    @property
    def first(self) -> Hex:
        return self.label(self.columns[0], self.rows[0])

    @property
    def last(self) -> Hex:
        return self.label(self.columns[-1], self.rows[-1])

    @cached_property
    def cubes(self) -> dict[Hex, Cube]:
        return {label: cube for label, cube in self._rectangle.items() if label not in self.missing}

    @property
    def frame(self) -> Iterable[Cube]:
        """The whole rectangle, so that trimming an edge moves no other hex."""
        return self._rectangle.values()

    def without(self, texts: Iterable[str]) -> Self:
        """With just these hexes missing."""
        whole = replace(self, missing=frozenset())
        trimmed = replace(self, missing=frozenset(map(whole.find, texts)))
        if len(trimmed.missing) == len(self.columns) * len(self.rows):
            raise BadInput("that leaves the sheet no hex")
        return trimmed

    def covering(self, places: Iterable[tuple[int, int]]) -> Self:
        """Numbered in the same way, with just these columns and rows."""
        wanted = set(places)
        if not wanted:
            raise BadInput("that leaves the sheet no hex")
        columns, rows = (range(min(numbers), max(numbers) + 1) for numbers in zip(*wanted, strict=True))
        missing = (self.label(column, row) for column in columns for row in rows if (column, row) not in wanted)
        return replace(self, columns=columns, rows=rows, missing=frozenset(missing))

    def with_hexes_of(self, parts: Sequence["Grid"]) -> Self:
        letters = "counted" if any(part.letters == "counted" for part in parts) else self.letters
        places = (part.column_and_row(label) for part in parts for label in part.cubes)
        return replace(self, letters=letters).covering(places)

    def label(self, column: int, row: int) -> Hex:
        return make_label(self.sheet, column, row, self.letters)

    def find(self, text: str) -> Hex:
        label = tidy_label(text)
        if label in self.missing:
            raise BadInput(f"hex {label} is beyond the ragged edge of the map")
        if label not in self.cubes:
            raise BadInput(f"hex {label} is not on the map, which runs from {self.first} to {self.last}")
        return label

    def column_and_row(self, label: Hex) -> tuple[int, int]:
        return split_label(label, self.letters)[1:]

    def cube_at(self, column: int, row: int) -> Cube:
        """Also for a hex that the numbering would reach beyond the sheet."""
        line, along = (row, column) if self.straight_rows else (column, row)
        r = along - (line + (self.low_columns == "even")) // 2
        # Swapping columns and rows is itself a reflection, which must not show in a drawing.
        return Cube(-line, r + line) if self.mirrored != self.straight_rows else Cube(line, r)

    def place_of(self, cube: Cube) -> tuple[int, int]:
        """The column and row to which `cube_at` gives this cube."""
        line, r = (-cube.q, cube.r + cube.q) if self.mirrored != self.straight_rows else cube
        along = r + (line + (self.low_columns == "even")) // 2
        return (along, line) if self.straight_rows else (line, along)

    @cached_property
    def _rectangle(self) -> dict[Hex, Cube]:
        return {self.label(column, row): self.cube_at(column, row) for column in self.columns for row in self.rows}
