"""The map as far as it is known. Where an answer is None, nobody has entered it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from assistant.errors import BadInput
from assistant.facts import Facts, as_words, values_under
from assistant.grid import Grid
from assistant.hexes import Hex, Hexes
from assistant.seams import Joined, Seam


def sheets_of(facts: Facts) -> tuple[Grid, ...]:
    """In the order of their names."""
    return tuple(_sheet(as_words(words)) for _, words in sorted(values_under(facts, "sheet")))


def seams_of(facts: Facts) -> tuple[Seam, ...]:
    return tuple(sorted((one, other) for (one, other), _ in values_under(facts, "seam")))


def overlaps_of(facts: Facts) -> tuple[Seam, ...]:
    return tuple(sorted((one, other) for (one, other), _ in values_under(facts, "overlap")))


def grid_of(facts: Facts) -> Hexes:
    sheets = sheets_of(facts)
    return sheets[0] if len(sheets) == 1 else _joined(sheets, seams_of(facts), overlaps_of(facts))


def loose_sheets(facts: Facts) -> tuple[Grid, ...]:
    return grid.loose if isinstance(grid := grid_of(facts), Joined) else ()


# The board is made anew with each fact learned, but its geometry stays.
_sheet = lru_cache(maxsize=32)(Grid.from_words)
_joined = lru_cache(maxsize=8)(Joined)


class Board:
    def __init__(self, facts: Facts) -> None:
        self.grid = grid_of(facts)
        self.neighbours = self.grid.adjacency
        self._terrain = {key[0]: str(value) for key, value in values_under(facts, "terrain")}
        self._places = {key[0]: frozenset(as_words(value)) for key, value in values_under(facts, "place")}
        self._complete = {key[0] for key, value in values_under(facts, "complete") if value}
        self._hexsides: dict[str, dict[tuple[Hex, Hex], bool]] = defaultdict(dict)
        for (layer, one, other), present in values_under(facts, "hexside"):
            self._hexsides[layer][one, other] = self._hexsides[layer][other, one] = bool(present)
        self._entered = frozenset(pair for pairs in self._hexsides.values() for pair in pairs)

    def __contains__(self, label: object) -> bool:
        return label in self.neighbours

    def terrain(self, label: Hex) -> str | None:
        return self._terrain.get(label)

    def has(self, layer: str, one: Hex, other: Hex) -> bool | None:
        """Whether a river runs between two hexes, or a road joins them. `other` may be `OFF_MAP`."""
        return self._hexsides[layer].get((one, other), False if layer in self._complete else None)

    def is_plain(self, one: Hex, other: Hex) -> bool:
        """Whether nothing has been entered about this hexside in particular."""
        return (one, other) not in self._entered

    def hexsides(self, layer: str) -> list[tuple[Hex, Hex]]:
        """Where a layer is known to be present."""
        return sorted(pair for pair, present in self._hexsides[layer].items() if present and pair[0] < pair[1])

    def place(self, name: str) -> frozenset[Hex] | None:
        return self._places.get(name)

    def distance(self, one: Hex, other: Hex) -> int:
        return self.grid.cubes[one].distance(self.grid.cubes[other])

    def on_edge(self, label: Hex) -> bool:
        return len(self.neighbours[label]) < 6

    def spans(self, line: Sequence[Hex]) -> bool:
        """Whether it runs from one edge of the map to another."""
        return len(line) > 1 and self.on_edge(line[0]) and self.on_edge(line[-1])

    def outlined(self, outline: Sequence[Hex], inside: Hex, outside: Hex) -> frozenset[Hex]:
        """The hexes of a zone, from its border and a hex on each side of that."""
        if not self.spans(outline):
            raise BadInput("The line must begin and end on an edge of the map.")
        labels = self.grid.enclosed(outline, outside)
        if outside in labels or inside not in labels:
            raise BadInput(f"The line must have {inside} on it or inside it, and leave {outside} outside.")
        return labels
