"""Traced lines: a few hexes across country, then any distance along a route to a source."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from assistant.board import Board
from assistant.hexes import Hex
from assistant.search import Paths, cheapest_paths

Passage = Callable[[Hex, Hex], bool | None]
"""Whether a line may pass between two adjacent hexes; None if that is not known."""


@dataclass(frozen=True)
class SupplyRule:
    sources: frozenset[Hex]
    length: int
    """The most hexes across country."""
    across_country: Passage
    along_route: Passage
    blocked: Mapping[Hex, str]
    """What bars each hex, in words. A line may still start there."""

    @classmethod
    def overland(cls, sources: frozenset[Hex], blocked: Mapping[Hex, str]) -> "SupplyRule":
        """A line of any length, over any terrain."""
        return cls(sources, 0, lambda one, other: False, lambda one, other: True, blocked)


@dataclass(frozen=True)
class SupplyLine:
    """A hex's supply and the working for it."""

    open: bool | None
    text: str
    path: tuple[Hex, ...] = ()
    """From the hex to a source. If the line is cut, the way that it would run with no enemy about."""
    cut_at: Hex | None = None


@dataclass(frozen=True)
class _Lines:
    route: Paths
    country: Paths

    def path(self, start: Hex) -> tuple[Hex, ...]:
        country = self.country.to(start)
        return (*self.route.to(country[0]), *country[1:])[::-1]


class Supply:
    """Searches outwards from the sources, so that one search serves every unit of a side."""

    def __init__(self, board: Board, rule: SupplyRule) -> None:
        self._board, self._rule = board, rule

    def line(self, start: Hex) -> SupplyLine:
        if self._reaches(self._sure, start):
            path = self._sure.path(start)
            return SupplyLine(True, f"traces to {path[-1]}", path)
        if self._reaches(self._hopeful, start):
            return SupplyLine(None, "depends on parts of the map that nobody has entered", self._hopeful.path(start))
        if start not in self._unopposed.country.costs:
            return SupplyLine(False, "has no way to a source")
        path = self._unopposed.path(start)
        if not self._reaches(self._unopposed, start):
            far = self._unopposed.country.costs[start]
            text = f"is {far} hexes from a route, and the limit is {self._rule.length}"
            return SupplyLine(False, text, path, path[self._rule.length + 1])
        cut = next(label for label in path[1:] if label in self._rule.blocked)
        return SupplyLine(False, f"is cut at {cut} by {self._rule.blocked[cut]}", path, cut)

    @cached_property
    def _sure(self) -> _Lines:
        return self._search(self._rule.blocked, {True}, self._rule.length)

    @cached_property
    def _hopeful(self) -> _Lines:
        return self._search(self._rule.blocked, {True, None}, self._rule.length)

    @cached_property
    def _unopposed(self) -> _Lines:
        return self._search({}, {True, None}, float("inf"))

    def _reaches(self, lines: _Lines, start: Hex) -> bool:
        return start in lines.country.costs and lines.country.costs[start] <= self._rule.length

    def _search(self, blocked: Mapping[Hex, str], passable: set[bool | None], length: float) -> _Lines:
        def steps(here: Hex, passage: Passage) -> Iterator[tuple[Hex, int]]:
            if here not in blocked:
                yield from ((there, 1) for there in self._board.neighbours[here] if passage(here, there) in passable)

        sources = {source: 0 for source in self._rule.sources if source in self._board}
        route = cheapest_paths(sources, lambda here: steps(here, self._rule.along_route))
        starts = dict.fromkeys(route.costs, 0)
        return _Lines(route, cheapest_paths(starts, lambda here: steps(here, self._rule.across_country), length))
