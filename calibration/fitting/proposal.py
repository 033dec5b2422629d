"""One photo of a map, what its owner has said of it, and the sheet that this comes to. It needs no OpenCV."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from assistant.errors import BadInput
from assistant.grid import Grid
from assistant.hexes import Cube
from assistant.labels import HIGHEST, Hex, letters_of, make_label, split_label
from calibration.fitting.cells import Cells
from calibration.fitting.numbering import Numbering, Verdict, infer, invent
from protocol.drawing import Point

FULL = 0.8  # of row or column 1, what a 0 must have to be more than the half hexes along an edge


@dataclass(frozen=True)
class Proposal:
    cells: Cells
    taps: tuple[tuple[Cube, Hex], ...] = ()
    """The labels are without the sheet's name."""
    name: str = ""
    unnumbered: bool = False
    added: frozenset[Cube] = frozenset()
    removed: frozenset[Cube] = frozenset()

    def tapped(self, cube: Cube, text: str) -> Self:
        """In place of any earlier tap on that hex, or with that number."""
        name, column, row = split_label(text)
        if column > HIGHEST:
            raise BadInput(f"{text.strip()} is in column {column}, and a sheet has at most {HIGHEST}")
        if name and self.name not in ("", name):
            raise BadInput(f"{text.strip()} is not on sheet {self.name}: each sheet needs a photo of its own")
        label = make_label("", column, row, letters_of(text))
        taps = (*(tap for tap in self.taps if tap[0] != cube and tap[1] != label), (cube, label))
        return replace(self, taps=taps, name=name or self.name, unnumbered=False)

    def named(self, text: str) -> Self:
        return replace(self, name=text.strip().upper())

    def cube_at(self, pixel: Point) -> Cube:
        if (cube := self.cells.at(pixel)) is None:
            raise BadInput("no hexes were found there")
        return cube

    def mended(self, cubes: Iterable[Cube], printed: bool) -> Self:
        touched = frozenset(cubes)
        if not touched <= self.cells.outlines.keys():
            raise BadInput("that is far from any hex that was found")
        if printed:
            return replace(self, added=self.added | touched, removed=self.removed - touched)
        if self.hexes <= touched:
            raise BadInput("that leaves the sheet no hex")
        return replace(self, added=self.added - touched, removed=self.removed | touched)

    def squared(self, first: str, last: str) -> Self:
        """With all the hexes between two corners, and no others."""
        whole = Grid.between(first, last, traits=self.numbering.style.traits)
        cubes = frozenset(self.cube_of(label) for label in whole.cubes)
        if 2 * len(cubes & self.cells.printed) < len(cubes):
            raise BadInput(f"most of {whole.first} to {whole.last} is not in this photo")
        return replace(self, added=cubes, removed=frozenset(self.cells.centres) - cubes)

    def cube_of(self, text: str) -> Cube:
        style = self.numbering.style
        name, column, row = split_label(text, style.letters)
        if name not in ("", self.name) or bool(letters_of(text)) != bool(style.letters):
            raise BadInput(f"{text.strip()} is not numbered as this sheet is")
        return self.numbering.cube((column, row))

    @cached_property
    def verdict(self) -> Verdict:
        verdict = Verdict(invent(self.cells, self._found)) if self.unnumbered else infer(dict(self.taps), self._found)
        try:
            return replace(verdict, numbering=verdict.numbering and verdict.numbering.named(self.name))
        except BadInput as error:
            return Verdict(None, str(error))

    @property
    def numbering(self) -> Numbering:
        if not self.verdict.numbering:
            raise BadInput(self.verdict.doubt)
        return self.verdict.numbering

    @cached_property
    def hexes(self) -> frozenset[Cube]:
        """Those that the sheet has."""
        if not (numbering := self.verdict.numbering):
            return self._found
        places = {cube: numbering.place(cube) for cube in self._found if numbering.label(cube)}
        counts = [Counter(place[axis] for place in places.values()) for axis in (0, 1)]
        halves = {
            cube
            for cube in places
            for n, count in zip(places[cube], counts, strict=True)
            if n == 0 and count[0] < FULL * count[1]
        }
        return frozenset(places) - (halves - self.added - dict(self.taps).keys())

    @cached_property
    def grid(self) -> Grid:
        return self.numbering.style.covering(map(self.numbering.place, self.hexes))

    @property
    def centres(self) -> dict[Hex, Point]:
        """Of the hexes that lie within the cells."""
        known = self.cells.centres
        return {
            label: known[cube] for cube in sorted(self.hexes & known.keys()) if (label := self.numbering.label(cube))
        }

    @property
    def cautions(self) -> list[str]:
        """What the owner should look at before accepting `grid`."""
        lost = sum(self.numbering.label(cube) is None for cube in self._found)
        beyond = f"the numbers run out before the hexes do, which leaves out {lost}"
        return [text for text in (self.verdict.doubt, beyond if lost else "") if text]

    @cached_property
    def _found(self) -> frozenset[Cube]:
        return self.cells.printed.union(self.added, dict(self.taps)) - self.removed
