"""Traced lines: a few hexes across country, then any distance along a route to a source."""

import math
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from assistant.board import Board
from assistant.hexes import Hex
from assistant.search import Paths, fewest_steps

Passage = Callable[[Hex, Hex], bool | None]
"""Whether a line may pass between two adjacent hexes; None if that is not known."""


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


class Network:
    """What the map alone says of a side's lines. It is kept from move to move, since that is most of the work."""

    def __init__(
        self, board: Board, sources: Iterable[Hex], length: int, across_country: Passage, along_route: Passage
    ) -> None:
        """`length` is the most hexes across country."""
        self.length, self._sources = length, [source for source in sources if source in board]
        self._ways = {
            hopeful: (_ways(board, along_route, hopeful), _ways(board, across_country, hopeful))
            for hopeful in (False, True)
        }
        self._newest = Supply(self, {})

    def supply(self, blocked: Mapping[Hex, str]) -> "Supply":
        """`blocked` says what bars each hex, in words. A line may still start there."""
        if blocked != self._newest.blocked:
            self._newest = Supply(self, blocked)
        return self._newest

    @cached_property
    def unopposed(self) -> _Lines:
        return self.search({}, hopeful=True, length=math.inf)

    def search(self, blocked: Container[Hex], hopeful: bool, length: float) -> _Lines:
        along_route, across_country = self._ways[hopeful]
        route = fewest_steps(self._sources, along_route, blocked)
        return _Lines(route, fewest_steps(route.costs, across_country, blocked, length))


class Supply:
    """Searches outwards from the sources, so that one search serves every unit of a side."""

    def __init__(self, network: Network, blocked: Mapping[Hex, str]) -> None:
        self._network, self.blocked = network, blocked
        self.line = cache(self._line)

    def _line(self, start: Hex) -> SupplyLine:
        if start in self._sure.country.costs:
            path = self._sure.path(start)
            return SupplyLine(True, f"traces to {path[-1]}", path)
        if start in self._hopeful.country.costs:
            return SupplyLine(None, "depends on parts of the map that nobody has entered", self._hopeful.path(start))
        unopposed, length = self._network.unopposed, self._network.length
        if (far := unopposed.country.costs.get(start)) is None:
            return SupplyLine(False, "has no way to a source")
        path = unopposed.path(start)
        if far > length:
            return SupplyLine(False, f"is {far} hexes from a route, and the limit is {length}", path, path[length + 1])
        cut = next(label for label in path[1:] if label in self.blocked)
        return SupplyLine(False, f"is cut at {cut} by {self.blocked[cut]}", path, cut)

    @cached_property
    def _sure(self) -> _Lines:
        return self._network.search(self.blocked, False, self._network.length)

    @cached_property
    def _hopeful(self) -> _Lines:
        return self._network.search(self.blocked, True, self._network.length)


@lru_cache(maxsize=8)
def overland(board: Board, sources: frozenset[Hex]) -> Network:
    """For a line of any length, over any terrain."""
    return Network(board, sources, 0, lambda one, other: False, lambda one, other: True)


def _ways(board: Board, passage: Passage, hopeful: bool) -> Callable[[Hex], list[Hex]]:
    """The hexes that a line may pass to from each. If `hopeful`, those count too for which that is not known."""
    passable = (True, None) if hopeful else (True,)
    return cache(lambda here: [there for there in board.neighbours[here] if passage(here, there) in passable])
