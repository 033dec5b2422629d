"""The map as far as it is known. Where an answer is None, nobody has entered it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property, lru_cache

from assistant.errors import BadInput
from assistant.facts import LAYOUT, OFF_MAP, Fact, Facts, Value, as_words, values_under
from assistant.grid import Grid
from assistant.hexes import Hex, Hexes
from assistant.limits import MOST_HEXES, MOST_SHEETS, at_most
from assistant.seams import Joined, Seam


def layout_in(facts: Facts) -> dict[str, Fact]:
    return {key: fact for key, fact in facts.items() if key.startswith(LAYOUT)}


def sheets_of(facts: Facts) -> tuple[Grid, ...]:
    """In the order of their names."""
    return within_limits(_sheet(as_words(words)) for _, words in sorted(values_under(facts, "sheet")))


def within_limits(sheets: Iterable[Grid]) -> tuple[Grid, ...]:
    """It stops at the first that is too many, since each takes a while to make."""
    taken, hexes = list[Grid](), 0
    for sheet in sheets:
        taken.append(sheet)
        at_most(MOST_SHEETS, len(taken), "sheets")
        at_most(MOST_HEXES, hexes := hexes + len(sheet.columns) * len(sheet.rows), "hexes")
    return tuple(taken)


def seams_of(facts: Facts) -> tuple[Seam, ...]:
    return tuple(sorted((one, other) for (one, other), _ in values_under(facts, "seam")))


def overlaps_of(facts: Facts) -> tuple[Seam, ...]:
    pairs = (as_words(labels) for _, labels in values_under(facts, "overlap"))
    return tuple(sorted((one, other) for one, other in pairs))


def grid_of(facts: Facts) -> Hexes:
    facts = layout_in(facts)
    sheets = sheets_of(facts)
    return sheets[0] if len(sheets) == 1 else _joined(sheets, seams_of(facts), overlaps_of(facts))


def loose_sheets(facts: Facts) -> tuple[Grid, ...]:
    return grid.loose if isinstance(grid := grid_of(facts), Joined) else ()


# The board is made anew with each fact learned, but its geometry stays.
_sheet = lru_cache(maxsize=MOST_SHEETS)(Grid.from_words)
_joined = lru_cache(maxsize=8)(Joined)


def on_grid(facts: Facts, grid: Hexes) -> Iterator[tuple[list[str], Value]]:
    """The parts of each key, and its value, in the labels that the grid uses and without hexes that it lacks.

    Where two sheets speak of one hex, the one on top comes later.
    """
    covered, neighbours = grid.covered, grid.adjacency
    on_top = []
    for key, fact in facts.items():
        words, value, is_covered = key.split("/"), fact.value, False
        if words[0] in ("terrain", "feature"):
            is_covered, words[-1] = words[-1] in covered, covered.get(words[-1], words[-1])
            if words[-1] not in neighbours:
                continue
        elif words[0] == "hexside":
            if is_covered := words[2] in covered or words[3] in covered:
                words[2:] = sorted(covered.get(label, label) for label in words[2:])
            around = neighbours.get(words[2], ())
            if words[3] not in around and not (words[3] == OFF_MAP and words[2] in neighbours and len(around) < 6):
                continue
        elif words[0] == "place" and covered:
            value = tuple(sorted({covered.get(label, label) for label in as_words(value)}))
        if is_covered:
            yield words, value
        else:
            on_top.append((words, value))
    yield from on_top


@lru_cache(maxsize=32)
def _without(grid: Hexes, sheets: tuple[frozenset[Hex], ...]) -> frozenset[Hex]:
    return frozenset(grid.cubes).difference(*sheets)


class Board:
    def __init__(self, facts: Facts) -> None:
        self.grid = grid_of(facts)
        self.neighbours = self.grid.adjacency
        self._terrain: dict[Hex, str] = {}
        self._places: dict[str, frozenset[Hex]] = {}
        self._features: dict[str, dict[Hex, str]] = {}
        self._hexsides: dict[str, dict[tuple[Hex, Hex], bool]] = {}
        self._entered: set[tuple[Hex, Hex]] = set()
        self._complete: set[str] = set()
        self._complete_on: dict[str, tuple[frozenset[Hex], ...]] = {}
        self._take(facts)

    def learning(self, facts: Facts) -> "Board":
        """With a few more facts, none of them about its layout. It shares whatever they leave alone."""
        board = copy(self)
        kinds, names = ({key.split("/")[part] for key in facts} for part in (0, 1))
        if "terrain" in kinds:
            board._terrain = dict(self._terrain)
            vars(board).pop("by_terrain", None)
        if "hexside" in kinds:
            board._entered = set(self._entered)
        board._features = {key: dict(was) if key in names else was for key, was in self._features.items()}
        board._hexsides = {key: dict(was) if key in names else was for key, was in self._hexsides.items()}
        board._places, board._complete = dict(self._places), set(self._complete)
        board._complete_on = dict(self._complete_on)
        board._take(facts)
        return board

    def _take(self, facts: Facts) -> None:
        for words, value in on_grid(facts, self.grid):
            match words:
                case ["terrain", label]:
                    self._terrain[label] = str(value)
                case ["hexside", layer, one, other]:
                    pairs = self._hexsides.setdefault(layer, {})
                    pairs[one, other] = pairs[other, one] = bool(value)
                    self._entered.update(((one, other), (other, one)))
                case ["feature", group, label]:
                    self._features.setdefault(group, {})[label] = str(value)
                case ["place", name]:
                    self._places[name] = frozenset(as_words(value))
                    self._complete.add(name)
                case ["complete", name] if value:
                    self._complete.add(name)
                case ["complete", name, sheet] if value and sheet in self.grid.by_sheet:
                    self._complete_on[name] = *self._complete_on.get(name, ()), self.grid.by_sheet[sheet]

    def __contains__(self, label: object) -> bool:
        return label in self.neighbours

    def terrain(self, label: Hex) -> str | None:
        return self._terrain.get(label)

    @cached_property
    def by_terrain(self) -> dict[str | None, frozenset[Hex]]:
        found: dict[str | None, list[Hex]] = defaultdict(list)
        for label in self.neighbours:
            found[self._terrain.get(label)].append(label)
        return {terrain: frozenset(labels) for terrain, labels in found.items()}

    def has(self, layer: str, one: Hex, other: Hex) -> bool | None:
        """Whether a river runs between two hexes, or a road joins them. `other` may be `OFF_MAP`."""
        if layer in self._hexsides and (found := self._hexsides[layer].get((one, other))) is not None:
            return found
        if layer in self._complete:
            return False
        for sheet in self._complete_on.get(layer, ()):
            if one in sheet and (other in sheet or other == OFF_MAP):
                return False
        return None

    def is_complete(self, name: str, label: Hex) -> bool:
        """Whether all of a layer or a place has been entered, on a sheet that has this hex."""
        return name in self._complete or any(label in sheet for sheet in self._complete_on.get(name, ()))

    def incomplete(self, name: str) -> frozenset[Hex]:
        """The hexes where that is not so."""
        return frozenset() if name in self._complete else _without(self.grid, self._complete_on.get(name, ()))

    def is_plain(self, one: Hex, other: Hex) -> bool:
        """Whether nothing has been entered about this hexside in particular."""
        return (one, other) not in self._entered

    def hexsides(self, layer: str) -> list[tuple[Hex, Hex]]:
        """Where a layer is known to be present."""
        return sorted(pair for pair, present in self._hexsides.get(layer, {}).items() if present and pair[0] < pair[1])

    def place(self, name: str) -> frozenset[Hex] | None:
        """None unless all of it is known. A `Gazetteer` also tells of places that are known in part."""
        if name not in self._complete:
            return None
        said = [label for each in self._features.values() for label, found in each.items() if found == name]
        return self.listed(name).union(said) if said else self.listed(name)

    def listed(self, name: str) -> frozenset[Hex]:
        return self._places.get(name, frozenset())

    def features(self, group: str) -> dict[Hex, str]:
        """What has been said of single hexes."""
        return self._features.get(group, {})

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
