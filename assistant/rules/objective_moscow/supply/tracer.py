"""Whether a line runs on one network, and the working: its path, where it is cut, or what to draw next."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from assistant.hexes import Hex
from assistant.rules.objective_moscow.supply import words
from assistant.rules.objective_moscow.supply.atlas import Layout
from assistant.rules.objective_moscow.supply.flood import Flood
from assistant.rules.objective_moscow.supply.ground import Gap
from assistant.rules.objective_moscow.supply.search import Relays, Search, Start, Trail
from assistant.rules.objective_moscow.supply.stores import ByHex
from assistant.supply import SupplyLine

_SEARCHES = ("sure", "hopeful", "_to_a_known_source", "_unopposed", "_unopposed_to_any")


class Situation(NamedTuple):
    """All that the units do to one side's lines. Positions that agree on it share a `Tracer`."""

    blocked: frozenset[Hex]
    held: frozenset[Hex]
    """The sources that are known to be Friendly."""
    disputed: frozenset[Hex]
    """Those that may be, in a country whose borders have not been entered."""
    relays: Relays


class Answers(NamedTuple):
    """For units whose own lines are alike, by the hex in which they stand."""

    is_open: ByHex[bool | None]
    lines: ByHex[SupplyLine]


def tracer_for(layout: Layout, situation: Situation) -> "Tracer":
    return layout.tracers.get(situation, lambda: Tracer(layout, situation, layout.tracers.latest))


class Tracer:
    def __init__(self, layout: Layout, situation: Situation, older: "Tracer | None" = None) -> None:
        self.layout, self.situation = layout, situation
        self.is_certain = layout.is_entered and not situation.disputed
        self._answers: dict[tuple[int, bool], Answers] = {}
        if older and (older.situation.held, older.situation.disputed) == (situation.held, situation.disputed):
            self._inherit(older)

    def is_open(self, start: Start) -> bool | None:
        return self.answers(start.length, start.hovers).is_open[start.label]

    def line(self, start: Start) -> SupplyLine:
        return self.answers(start.length, start.hovers).lines[start.label]

    def answers(self, length: int, hovers: bool) -> Answers:
        if (length, hovers) not in self._answers:
            self._answers[length, hovers] = Answers(
                ByHex(lambda label: self._decide(Start(label, length, hovers))),
                ByHex(lambda label: self._explain(Start(label, length, hovers))),
            )
        return self._answers[length, hovers]

    def _inherit(self, older: "Tracer") -> None:
        """A move disturbs few lines: those that begin near a change, and those that run through or beside one."""
        flipped, rerouted = set[Hex](), set[Hex]()
        for name in vars(older).keys() & _SEARCHES:
            was = getattr(older, name)
            if name.startswith("_unopposed") and was.relays == self.situation.relays:
                setattr(self, name, was)
            else:
                opened, turned = getattr(self, name).changes_since(was)
                flipped, rerouted = flipped | opened, rerouted | turned
        links, is_clear = self.layout.ground.hovering.hopeful, rerouted.isdisjoint
        for (length, hovers), old in older._answers.items():
            new = self.answers(length, hovers)
            new.is_open.update(old.is_open)
            new.lines.update(old.lines)
            stale = [label for label, line in old.lines.items() if not (is_clear(line.path) and is_clear(links[label]))]
            for label in (*Flood(links, frozenset(flipped), frozenset(), length).reached, *stale):
                new.is_open.pop(label, None)
                new.lines.pop(label, None)

    def _decide(self, start: Start) -> bool | None:
        return self.sure.reaches(start) or (None if not self.is_certain and self.hopeful.reaches(start) else False)

    @cached_property
    def sure(self) -> Search:
        return Search(self.layout, self.situation.held, self.situation.blocked, self.situation.relays)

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
            may_be_extended = self.layout.is_drawn and self.situation.held
            trail = (may_be_extended and self._to_a_known_source.trail(start)) or self.hopeful.trail(start)
            assert trail
            return words.unknown(words.to_draw(next(self._gaps(start, trail)), self.layout.titles), trail.path)
        if trail := self._unopposed.trail(start) or self._unopposed_to_any.trail(start):
            return self._cut(trail)
        return words.out_of_reach(network.goal, network.routes[0], start.length)

    def _gaps(self, start: Start, trail: Trail) -> Iterator[Gap]:
        ground, source = self.layout.ground, trail.path[-1]
        is_bare = len(trail.along) == 1 and not self.layout.network.must_be_on_the_route
        yield from self.layout.route.gaps(() if is_bare else trail.along)
        if isinstance(missing := self.layout.sources.has(source), str) and (trail.along or trail.approach):
            yield Gap(missing, (source,))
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
    def _unopposed(self) -> Search:
        return Search(self.layout, self.situation.held, frozenset(), self.situation.relays)

    @cached_property
    def _unopposed_to_any(self) -> Search:
        """To the sources that the side does not hold, too."""
        return Search(self.layout, self.layout.sources.sure, frozenset(), self.situation.relays)
