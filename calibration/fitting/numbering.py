"""How the hexes of a photo are numbered, from the printed numbers of a few. It needs no OpenCV."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Self

from assistant.errors import BadInput
from assistant.grid import Grid, Parity
from assistant.hexes import Cube
from assistant.labels import HIGHEST, Hex, Letters, letters_of, split_label
from calibration.fitting.cells import ORIGIN, Cells, neighbours

Taps = Mapping[Cube, Hex]
Place = tuple[int, int]
"""A column and a row."""

FEWEST_TAPS = 3
_PARITIES: tuple[Parity, ...] = ("even", "odd")


@dataclass(frozen=True)
class Numbering:
    """A way to number hexes, laid over the cubes of a photo."""

    style: Grid
    """Its columns and rows mean nothing."""
    turn: int
    shift: Cube = ORIGIN

    def cube(self, place: Place) -> Cube:
        q, r = self.style.cube_at(*place).turned(self.turn)
        return Cube(q + self.shift.q, r + self.shift.r)

    def place(self, cube: Cube) -> Place:
        return self.style.place_of(Cube(cube.q - self.shift.q, cube.r - self.shift.r).turned(-self.turn))

    def label(self, cube: Cube) -> Hex | None:
        """None where the numbers have run out."""
        column, row = self.place(cube)
        has_one = bool(self.style.letters) <= column <= HIGHEST and 0 <= row <= HIGHEST
        return self.style.label(column, row) if has_one else None

    def through(self, cube: Cube, place: Place) -> Self:
        q, r = self.style.cube_at(*place).turned(self.turn)
        return replace(self, shift=Cube(cube.q - q, cube.r - r))

    def named(self, sheet: str) -> Self:
        style = replace(self.style, sheet=sheet)
        if sheet and not (sheet.isascii() and (sheet.isdecimal() if style.letters else sheet.isalpha())):
            kind = "digits, as in 2E5" if style.letters else "letters, as in B0505"
            raise BadInput(f"this sheet cannot be called {sheet}: its name must be {kind}")
        return replace(self, style=style)


@dataclass(frozen=True)
class Verdict:
    numbering: Numbering | None = None
    """None unless the taps leave just one."""
    doubt: str = ""
    """Why there is none, or what it rests on that no other tap checks."""
    wanted: Cube | None = None
    """The hex whose printed number would tell most."""
    suspects: frozenset[Cube] = frozenset()


def infer(taps: Taps, hexes: Collection[Cube]) -> Verdict:
    if len(taps) < 2:
        return Verdict(None, _too_few(taps), _most_telling([], taps, hexes))
    misses = {each: frozenset(cube for cube in taps if each.label(cube) != taps[cube]) for each in _through(taps)}
    fewest = min(map(len, misses.values()))
    best = [each for each, missed in misses.items() if len(missed) == fewest]
    if suspects := frozenset[Cube]().union(*(misses[each] for each in best)):
        return _contradiction(taps, suspects, best if len(taps) - fewest > 1 else [], hexes)
    best = _different(best, hexes)
    if len(taps) < FEWEST_TAPS:
        return Verdict(None, _too_few(taps), _most_telling(best, taps, hexes))
    if len(best) > 1:
        return Verdict(None, f"the taps do not show {_open_question(best)}", _most_telling(best, taps, hexes))
    return Verdict(best[0], _unchecked(best[0], misses, taps))


def invent(cells: Cells, hexes: Collection[Cube]) -> Numbering:
    """For a map with no numbers: 0101 at the photo's upper left, columns to the right and rows downwards."""
    middle = min(cells.printed, key=ORIGIN.distance)

    def uprightness(numbering: Numbering) -> float:
        laid = numbering.through(middle, (0, 0))
        here, right, down = (cells.centres[laid.cube(place)] for place in ((0, 0), (2, 0), (0, 2)))
        return (right[0] - here[0]) / math.dist(here, right) + (down[1] - here[1]) / math.dist(here, down)

    def spans(numbering: Numbering) -> list[range]:
        return [range(min(each), max(each) + 1) for each in zip(*map(numbering.place, hexes), strict=True)]

    upright = max(_styles([""]), key=uprightness)
    ways = [replace(upright, style=replace(upright.style, low_columns=parity)) for parity in _PARITIES]
    way = min(ways, key=lambda each: math.prod(map(len, spans(each))))
    columns, rows = spans(way)
    corner = way.cube((columns[0], rows[0]))
    # Counting from an even line instead of an odd one swaps which are low.
    swapped = (rows if way.style.straight_rows else columns)[0] % 2 == 0
    return ways[ways.index(way) ^ swapped].through(corner, (1, 1))


def _styles(letterings: Iterable[Letters]) -> Iterator[Numbering]:
    for letters, parity, straight_rows, mirrored in product(letterings, _PARITIES, (False, True), (False, True)):
        style = Grid(range(1, 2), range(1, 2), parity, "", letters, straight_rows, mirrored)
        yield from (Numbering(style, turn) for turn in range(6))


def _through(taps: Taps) -> Iterator[Numbering]:
    """Every numbering that any of the taps is right in."""
    for cube, label in taps.items():
        for style in _styles(["doubled", "counted"] if letters_of(label) else [""]):
            yield style.through(cube, split_label(label, style.style.letters)[1:])


def _different(numberings: Sequence[Numbering], hexes: Collection[Cube]) -> list[Numbering]:
    """The two ways to go on from Z are one, on a map that stops at AA."""
    firsts: dict[tuple[Hex | None, ...], Numbering] = {}
    for numbering in numberings:
        firsts.setdefault(tuple(map(numbering.label, hexes)), numbering)
    return list(firsts.values())


def _most_telling(numberings: Sequence[Numbering], taps: Taps, hexes: Collection[Cube]) -> Cube | None:
    """Of those on which the numberings differ most, one that is clear of the edge and far from the other taps."""

    def worth(cube: Cube) -> tuple[int, bool, int]:
        labels = {numbering.label(cube) for numbering in numberings}
        return len(labels), all(other in hexes for other in neighbours(cube)), min(map(cube.distance, taps or [ORIGIN]))

    return max(sorted(set(hexes).difference(taps)), key=worth, default=None)


def _too_few(taps: Taps) -> str:
    return f"it takes the numbers of {FEWEST_TAPS} hexes, far apart: {FEWEST_TAPS - len(taps)} to go"


def _contradiction(taps: Taps, suspects: frozenset[Cube], best: list[Numbering], hexes: Collection[Cube]) -> Verdict:
    first, *others = sorted(suspects, key=taps.__getitem__)
    labels = {numbering.label(first) for numbering in best}
    if not others and len(labels) == 1 and None not in labels:
        return Verdict(
            None, f"the tap for {taps[first]} is in hex {labels.pop()}, going by the other taps", first, suspects
        )
    named = " and ".join(sorted(taps[cube] for cube in suspects))
    doubt = f"no numbering fits all the taps, so check {named}"
    return Verdict(None, doubt, _most_telling(best, taps, hexes) if others else first, suspects)


def _open_question(numberings: Sequence[Numbering]) -> str:
    if len({(each.turn, each.style.straight_rows, each.style.mirrored) for each in numberings}) > 1:
        return "which way the numbers run"
    if len({each.style.low_columns for each in numberings}) > 1:
        return _stagger(numberings[0])
    return "whether AA is followed by AB or by BB"


def _stagger(numbering: Numbering) -> str:
    return (
        "which rows are set in by half a hex" if numbering.style.straight_rows else "which columns sit half a hex lower"
    )


def _unchecked(chosen: Numbering, misses: Mapping[Numbering, frozenset[Cube]], taps: Taps) -> str:
    """A slip of one in the only tap on an odd column fits just as well, and would put half the map out."""
    other = replace(chosen.style, low_columns=_PARITIES[chosen.style.low_columns == "even"])
    rivals = (missed for each, missed in misses.items() if (each.style, each.turn) == (other, chosen.turn))
    alone = [taps[cube] for missed in rivals if len(missed) == 1 for cube in missed]
    return f"only the tap for {alone[0]} shows {_stagger(chosen)}, so check its number" if alone else ""
