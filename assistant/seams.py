"""Several sheets, joined into one board by naming hexes that touch."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from assistant.errors import BadInput
from assistant.grid import Grid
from assistant.hexes import Cube, Direction, Hexes
from assistant.labels import Hex, tidy_label
from assistant.limits import MOST_JOINS, at_most

Seam = tuple[Hex, Hex]
"""Two hexes of different sheets that touch."""
Placing = dict[Hex, Cube]

GAP = 3
"""Columns between sheets that nobody has joined yet."""


@dataclass(frozen=True)
class Joined(Hexes):
    """Where sheets overlap, a hex goes by its label on the one that is laid first, and `find` knows both."""

    sheets: tuple[Grid, ...]
    seams: tuple[Seam, ...] = ()
    overlaps: tuple[Seam, ...] = ()
    """Pairs of labels for one hex, on two sheets that lie the same way up."""

    def __post_init__(self) -> None:
        at_most(MOST_JOINS, len(self.seams) + len(self.overlaps), "seams and overlaps")

    @cached_property
    def cubes(self) -> dict[Hex, Cube]:
        return {label: cube for cube, label in self._on_top.items()}

    @property
    def loose(self) -> tuple[Grid, ...]:
        """The first sheet of each part that the seams do not yet pin to the rest. Nothing crosses to such a part."""
        return tuple(part[0] for part in self._laid[1][1:])

    def joins(self, sheet: str, other: str) -> bool:
        return any({sheet, other} <= {each.sheet for each in part} for part in self._laid[1])

    def find(self, text: str) -> Hex:
        if (label := tidy_label(text)) not in self._laid[0]:
            spans = " and ".join(f"{sheet.first} to {sheet.last}" for sheet in self.sheets)
            raise BadInput(f"hex {label} is not on the map, whose sheets run from {spans}")
        return self._on_top[self._laid[0][label]]

    @cached_property
    def covered(self) -> dict[Hex, Hex]:
        on_top = self._on_top
        return {label: on_top[cube] for label, cube in self._laid[0].items() if on_top[cube] != label}

    @cached_property
    def by_sheet(self) -> dict[str, frozenset[Hex]]:
        return {each.sheet: frozenset(map(self.covered.get, each.cubes, each.cubes)) for each in self.sheets}

    def column_and_row(self, label: Hex) -> tuple[int, int]:
        return self.cubes[label].q, math.floor(self.centre(label)[1])

    @cached_property
    def _on_top(self) -> dict[Cube, Hex]:
        """With `overlaps`, the sheet that is listed first is on top, whichever of them are known."""
        laid, on_top = self._laid[0], dict[Cube, Hex]()
        for label in (label for sheet in self.sheets for label in sheet.cubes) if self.overlaps else laid:
            on_top.setdefault(laid[label], label)
        return on_top

    @cached_property
    def _laid(self) -> tuple[Placing, list[list[Grid]]]:
        """With the sheets of each part that hangs together. Raises `BadInput` if the seams contradict each other."""
        laid: Placing = {}
        waiting, parts = list(self.sheets), []
        while waiting:
            part = [waiting.pop(0)]
            placing = dict(part[0].cubes)
            while found := self._next_pinned(waiting, placing):
                waiting.remove(found[0])
                part.append(found[0])
                placing |= found[1]
            laid |= _beside(placing, laid) if laid else placing
            parts.append(part)
        return laid, parts

    def _next_pinned(self, waiting: Sequence[Grid], laid: Placing) -> tuple[Grid, Placing] | None:
        return next(((sheet, ways[0]) for sheet in waiting if len(ways := self._ways(sheet, laid)) == 1), None)

    def _ways(self, sheet: Grid, laid: Placing) -> list[Placing]:
        """Of the ways to lay it in which each named pair touches, those that overlap least."""
        pairs, shared = (_facing(each, sheet, laid) for each in (self.seams, self.overlaps))
        if shared:
            return [_overlaid(sheet, shared, pairs, laid)]
        if not pairs:
            return []
        ways = [
            way for way in _touching(sheet, *pairs[0], laid) if all(way[a].distance(laid[b]) == 1 for a, b in pairs)
        ]
        if not ways:
            named = ", ".join(f"{own}/{other}" for own, other in pairs)
            raise BadInput(f"the sheets cannot lie so that all of these touch: {named}")
        taken = set(laid.values())
        overlaps = [len(taken.intersection(way.values())) for way in ways]
        return [way for way, overlap in zip(ways, overlaps, strict=True) if overlap == min(overlaps)]


def _facing(pairs: Sequence[Seam], sheet: Grid, laid: Placing) -> list[Seam]:
    """Those that tie a sheet to what has been laid, each with the sheet's own hex first."""
    both_ways = [*pairs, *((other, one) for one, other in pairs)]
    return [(own, other) for own, other in both_ways if own in sheet.cubes and other in laid]


def _overlaid(sheet: Grid, shared: Sequence[Seam], touching: Sequence[Seam], laid: Placing) -> Placing:
    way = _moved(sheet.cubes, shared[0][0], laid[shared[0][1]], 1)
    for pairs, distance in ((shared, 0), (touching, 1)):
        for own, other in pairs:
            if way[own].distance(laid[other]) != distance:
                wanted = "touch" if distance else "be one hex"
                raise BadInput(f"if {' and '.join(shared[0])} are one hex, {own} and {other} cannot {wanted}")
    return way


def _touching(sheet: Grid, own: Hex, other: Hex, laid: Placing) -> Iterator[Placing]:
    """A sheet lies upright or upside down: any other turn would put its edges at a slant to its neighbour's."""
    for turn in (1, -1):
        for way in Direction:
            yield _moved(sheet.cubes, own, Cube(laid[other].q + way.value.q, laid[other].r + way.value.r), turn)


def _beside(part: Placing, laid: Placing) -> Placing:
    corner = min(part, key=part.__getitem__)
    q, top = max(cube.q for cube in laid.values()) + GAP, min(cube.height for cube in laid.values())
    return _moved(part, corner, Cube(q, math.ceil(top - q / 2)), 1)


def _moved(cubes: Mapping[Hex, Cube], handle: Hex, to: Cube, turn: int) -> Placing:
    at = cubes[handle]
    return {label: Cube(to.q + turn * (q - at.q), to.r + turn * (r - at.r)) for label, (q, r) in cubes.items()}
