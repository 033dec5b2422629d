"""6.0 One search of one network: outwards from the sources, along the route, and on through headquarters."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from assistant.hexes import Hex
from assistant.rules.objective_moscow.supply.atlas import Layout
from assistant.rules.objective_moscow.supply.flood import Flood, GuidedFlood, Path, line_to, nearby
from assistant.rules.objective_moscow.supply.ground import Links, Way


class Start(NamedTuple):
    """Where a line begins, and how many hexes it may cross to a route or a headquarters."""

    label: Hex
    length: int
    hovers: bool = False


class Trail(NamedTuple):
    """The parts of a line. Each begins in the hex in which the one before it ends."""

    overland: Path
    along: Path = ()
    approach: Path = ()
    """6.23's hexes to a refinery."""

    @property
    def path(self) -> Path:
        return self.overland + self.along[1:] + self.approach[1:]


class Relays(NamedTuple):
    """The hexes of the headquarters that may pass supply on."""

    hexes: frozenset[Hex]
    declared: frozenset[Hex]
    """Those that are in supply with no line."""
    length: int


@dataclass(frozen=True, eq=False)
class Search:
    layout: Layout
    sources: frozenset[Hex]
    blocked: frozenset[Hex]
    relays: Relays
    is_hopeful: bool = False
    """Whether all that is missing from the map is taken to help."""

    def reaches(self, start: Start) -> bool:
        return self._is_at_a_source(start.label) or bool(self._first_leg(start))

    def trail(self, start: Start) -> Trail | None:
        if self._is_at_a_source(start.label):
            return self._onward((start.label,))
        leg = self._first_leg(start)
        onward = self._route.onward(leg[1]) if len(leg) == 2 else ""
        if onward in self._across(start)[start.label][1:]:
            leg = (start.label, onward)  # it joins the route a hex further on
        return self._onward(leg) if leg else None

    def around(self, start: Start) -> dict[Hex, Path]:
        return nearby(self._across(start), start.label, start.length, self.blocked)

    def changes_since(self, older: "Search") -> tuple[set[Hex], set[Hex]]:
        """The hexes that have been opened or closed to lines, and those that lines now leave by another way.

        The two have the same sources. What the older never worked out, none of its answers can depend on.
        """
        flipped, rerouted = set(self.blocked ^ older.blocked), set[Hex]()
        for name in vars(older).keys() & ("_approach", "_route"):
            opened, turned = getattr(self, name).changes_since(getattr(older, name))
            flipped, rerouted = flipped | opened, rerouted | turned
        if "_relayed" in vars(older):
            flipped |= self._relayed.keys() ^ older._relayed.keys()
            rerouted.update(label for label, _ in self._relayed.items() - older._relayed.items())
        return flipped, rerouted | flipped

    @cached_property
    def pools(self) -> dict[Hex, tuple[Hex, ...]]:
        """The sources that the route joins each hex to."""
        links, sources, blocked = self._route_links, self.sources - self.blocked, self._blocked_route
        latest = self.layout.from_each_source[self.is_hopeful]

        def find() -> dict[Hex, tuple[Hex, ...]]:
            found: dict[Hex, tuple[Hex, ...]] = {}
            for source in sorted(sources):
                if source not in found:
                    flood = Flood(links, frozenset([source]), blocked)
                    latest[source] = flood.mended_from(filter(None, [latest.get(source)]))
                    pool = tuple(sorted(filter(flood.reached.__contains__, sources)))
                    found |= dict.fromkeys(flood.reached, pool)
            return found

        return self.layout.pools.get((self.is_hopeful, sources, blocked), find)

    @cached_property
    def _blocked_route(self) -> frozenset[Hex]:
        return frozenset(filter(self._route_links.__getitem__, self.blocked))

    @cached_property
    def _route_links(self) -> Links:
        return self._links(self.layout.route)

    @cached_property
    def _overland(self) -> Links:
        return self._links(self.layout.ground.overland)

    @cached_property
    def _hovering(self) -> Links:
        return self._links(self.layout.ground.hovering)

    def _across(self, start: Start) -> Links:
        return self._hovering if start.hovers else self._overland

    def _links(self, way: Way) -> Links:
        return way.hopeful if self.is_hopeful else way.sure

    def _is_at_a_source(self, label: Hex) -> bool:
        """On a blank map every hex could be one, and then nothing is searched."""
        network = self.layout.network
        if network.approach and label not in self.sources:
            return label in self._approach.reached
        is_open = label in self.sources and label not in self.blocked
        return is_open and (not network.must_be_on_the_route or bool(network.approach or self._route_links[label]))

    def _first_leg(self, start: Start) -> Path:
        label, length, links = start.label, start.length, self._across(start)
        if self.is_hopeful and (leg := line_to(links, label, length, self.blocked, self._drawn)):
            return leg
        return line_to(links, label, length, self.blocked, self._ends)

    def _onward(self, leg: Path) -> Trail:
        end = leg[-1]
        if self._is_at_a_source(end):
            return Trail(leg, (), self._approach.path(end)) if self.layout.network.approach else Trail(leg, (end,))
        if end in self._route.reached:
            along = self._route.path(end)
            return Trail(leg, along, self._approach.path(along[-1]) if self.layout.network.approach else ())
        return Trail(leg) if end in self.relays.declared else self._onward(self._chained(leg))

    def _chained(self, leg: Path) -> Path:
        """On from one headquarters to the next, as far as the last."""
        while len(further := self._relayed.get(leg[-1], ())) > 1:
            leg += further[1:]
        return leg

    @cached_property
    def _approach(self) -> Flood:
        kept, flood = (
            self.layout.approaches,
            Flood(self._overland, self.sources, self.blocked, self.layout.network.approach),
        )
        return kept.get((self.is_hopeful, self.sources, self.blocked), lambda: flood.mended_from(kept.newest(3)))

    @cached_property
    def _route(self) -> Flood:
        """A move changes it only if it opens or closes a hex of the route, so earlier ones are kept."""
        links, network = self._route_links, self.layout.network
        heads = frozenset(self._approach.reached) if network.approach else self.sources - self.blocked
        heads = frozenset(filter(links.__getitem__, heads)) if network.must_be_on_the_route else heads
        blocked, kept = self._blocked_route, self.layout.floods
        if self.is_hopeful:
            return kept.get((True, heads, blocked), lambda: GuidedFlood(links, heads, blocked, self.layout.route.sure))
        return kept.get((False, heads, blocked), lambda: Flood(links, heads, blocked).mended_from(kept.newest(5)))

    @cached_property
    def _drawn(self) -> frozenset[Hex]:
        """A hopeful line begins on these if it can, so that it shows where the drawing stops."""
        return frozenset(filter(self.layout.route.sure.__getitem__, self._route.reached))

    @cached_property
    def _ends(self) -> set[Hex]:
        return {*self._route.reached, *self._relayed}

    @cached_property
    def _relayed(self) -> dict[Hex, Path]:
        """Each headquarters in supply, with its line to the route or to the next of them."""
        links, blocked, (hexes, declared, length) = self._overland, self.blocked, self.relays
        route = self._route.reached
        fed: dict[Hex, Path] = {label: (label,) for label in sorted(declared - blocked)}
        waiting: dict[Hex, list[Path]] = {}
        for label in sorted(hexes - declared - blocked):
            if label in route or self._is_at_a_source(label):
                fed[label] = (label,)
            elif (lines := nearby(links, label, length, blocked, route)) and (last := next(reversed(lines))) in route:
                fed[label] = lines[last]
            else:
                for other in hexes.intersection(lines):
                    waiting.setdefault(other, []).append(lines[other])
        for label in (queue := list(fed)):
            for line in waiting.get(label, ()):
                if line[0] not in fed:
                    fed[line[0]] = line
                    queue.append(line[0])
        return fed
