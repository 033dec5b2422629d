"""Whether a line runs on one network, and the working: its path, where it is cut, or what to draw next."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from assistant.hexes import Hex
from assistant.rules.objective_moscow.supply import words
from assistant.rules.objective_moscow.supply.atlas import Layout
from assistant.rules.objective_moscow.supply.ground import Gap
from assistant.rules.objective_moscow.supply.search import Relays, Search, Start, Trail
from assistant.supply import SupplyLine


class Situation(NamedTuple):
    """All that the units do to one side's lines. Positions that agree on it share a `Tracer`."""

    blocked: frozenset[Hex]
    held: frozenset[Hex]
    """The sources that are known to be Friendly."""
    disputed: frozenset[Hex]
    """Those that may be, in a country whose borders have not been entered."""
    relays: Relays


def tracer_for(layout: Layout, situation: Situation) -> "Tracer":
    return layout.tracers.get(situation, lambda: Tracer(layout, situation))


class Tracer:
    def __init__(self, layout: Layout, situation: Situation) -> None:
        self.layout, self.situation = layout, situation
        self.is_certain = layout.is_entered and not situation.disputed
        self.sure = Search(layout, situation.held, situation.blocked, situation.relays)
        self._open: dict[Start, bool | None] = {}
        self._lines: dict[Start, SupplyLine] = {}

    def is_open(self, start: Start) -> bool | None:
        if start not in self._open:
            is_sure = self.sure.reaches(start)
            self._open[start] = is_sure or (None if not self.is_certain and self.hopeful.reaches(start) else False)
        return self._open[start]

    def line(self, start: Start) -> SupplyLine:
        if start not in self._lines:
            self._lines[start] = self._explain(start)
        return self._lines[start]

    @cached_property
    def hopeful(self) -> Search:
        blocked, held, disputed, relays = self.situation
        doubtful = self.layout.sources.doubtful
        sources = doubtful.union(held, disputed) if held or disputed else doubtful
        return self.sure if self.is_certain else Search(self.layout, sources, blocked, relays, is_hopeful=True)

    def _explain(self, start: Start) -> SupplyLine:
        network = self.layout.network
        if trail := self.sure.trail(start):
            return words.traced(network.goal if trail.along or trail.approach else "", trail.path)
        if self.is_open(start) is None:
            trail = (self.situation.held and self._to_a_known_source.trail(start)) or self.hopeful.trail(start)
            assert trail
            return words.unknown(words.to_draw(next(self._gaps(start, trail)), self.layout.titles), trail.path)
        for search in self._unopposed:
            if trail := search.trail(start):
                return self._cut(trail)
        return words.out_of_reach(network.goal, network.routes[0], start.length)

    def _gaps(self, start: Start, trail: Trail) -> Iterator[Gap]:
        ground, source = self.layout.ground, trail.path[-1]
        is_bare = len(trail.along) == 1 and not self.layout.network.must_be_on_the_route
        yield from self.layout.route.gaps(() if is_bare else trail.along)
        if source in self.layout.sources.doubtful and (trail.along or trail.approach):
            yield Gap(self.layout.sources.missing, (source,))
        for way, path in (
            (ground.hovering if start.hovers else ground.overland, trail.overland),
            (ground.overland, trail.approach),
            (ground.overland, trail.overland),
        ):
            yield from way.gaps(path if len(path) > 1 else ())
        yield Gap(words.BORDERS, (source,))

    def _cut(self, trail: Trail) -> SupplyLine:
        path = trail.path
        cut = next(filter(self.situation.blocked.__contains__, path), None)
        return words.cut(path, cut) if cut else words.lost(self.layout.network.goal, path)

    @cached_property
    def _to_a_known_source(self) -> Search:
        blocked, held, _, relays = self.situation
        return Search(self.layout, held, blocked, relays, is_hopeful=True)

    @cached_property
    def _unopposed(self) -> tuple[Search, ...]:
        """With no enemy about: to the sources that the side holds, and then to any."""
        every = (self.situation.held, self.layout.sources.sure)
        return tuple(Search(self.layout, sources, frozenset(), self.situation.relays) for sources in every)
