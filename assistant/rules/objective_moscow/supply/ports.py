"""6.22 Sharing out the ports. Those that one road joins pool their places."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from assistant.hexes import Hex
from assistant.rules.objective_moscow.supply import words
from assistant.rules.objective_moscow.supply.search import Search, Start
from assistant.rules.objective_moscow.supply.tracer import Tracer
from assistant.supply import SupplyLine

MAJOR_PORT_PLACES, MINOR_PORT_PLACES = 5, 2
Pool = tuple[Hex, ...]


class Claimant(NamedTuple):
    """A unit that is not known to have any other source."""

    id: str
    start: Start
    is_hq: bool
    takes_a_place: bool
    may_not_need_it: bool


class Claim(NamedTuple):
    """What lies within a unit's own line."""

    pools: frozenset[Pool]
    hqs: frozenset[str]


@dataclass(frozen=True, eq=False)
class Allotment:
    """As many units as can be are supplied. Among the ways to do that, earlier claimants come first."""

    tracer: Tracer
    claimants: Mapping[str, Claimant]
    major_ports: frozenset[Hex]

    def is_open(self, claimant: Claimant) -> bool | None:
        """It may be a unit that is only thought of as standing there."""
        if (reaches := self.tracer.is_open(claimant.start)) is not True:
            return reaches
        if claimant != self.claimants.get(claimant.id):
            last = {name: other for name, other in self.claimants.items() if name != claimant.id}
            return replace(self, claimants=last | {claimant.id: claimant}).is_open(claimant)
        if claimant.id in self._unsettled:
            return any(map(self._is_never_short, self._within_reach[claimant.id])) or None
        return claimant.id in self.places

    def line(self, claimant: Claimant) -> SupplyLine:
        nearest, is_open = self.tracer.line(claimant.start), self.is_open(claimant)
        if not nearest.open:
            return nearest
        if is_open is None:
            return words.unknown(f"finish the roads, ports and terrain that bear on {nearest.path[-1]}", nearest.path)
        if not is_open:
            return words.left_out(nearest.path, self.capacity(self.tracer.sure.pools[nearest.path[-1]]))
        pool = self.places.get(claimant.id)
        is_plain = pool is None or (nearest.path[-1] in pool and not self._claims[claimant.id].hqs - {claimant.id})
        trail = self._searches[pool].trail(claimant.start) if pool and not is_plain else None
        return words.traced(self.tracer.layout.network.goal, trail.path) if trail else nearest

    def capacity(self, pool: Pool) -> int:
        return sum(MAJOR_PORT_PLACES if port in self.major_ports else MINOR_PORT_PLACES for port in pool)

    @cached_property
    def rivals(self) -> list[str]:
        """Those whose places are in question, because some unit has to go without."""
        short = [name for name, each in self.claimants.items() if self._within_reach[name] and name not in self.places]
        sharing = _sharing(self._within_reach, set(short) - self._unsettled)
        return [name for name, each in self.claimants.items() if name in sharing and each.takes_a_place]

    @cached_property
    def places(self) -> dict[str, Pool]:
        """A headquarters that gets one brings others within reach, so then everybody tries again."""
        seating = _Seating({pool: self.capacity(pool) for pool in set(self.tracer.sure.pools.values())})
        relaying: set[str] = set()
        while True:
            options = _options(self._claims, relaying)
            waiting = (each for each in self.claimants.values() if each.id not in seating.places)
            hq = next((each for each in waiting if seating.admit(each, options) and each.is_hq), None)
            if hq is None:
                return seating.places
            relaying.add(hq.id)

    @cached_property
    def _claims(self) -> dict[str, Claim]:
        return self._claims_by(self.tracer.sure)

    def _claims_by(self, search: Search) -> dict[str, Claim]:
        pools = search.pools
        hqs: dict[Hex, list[str]] = {}
        for each in self.claimants.values():
            if each.is_hq:
                hqs.setdefault(each.start.label, []).append(each.id)

        def claim(labels: Collection[Hex]) -> Claim:
            near = frozenset(name for label in labels for name in hqs.get(label, ()))
            return Claim(frozenset(pools[label] for label in labels if label in pools), near)

        return {name: claim(search.around(each.start)) for name, each in self.claimants.items()}

    @cached_property
    def _within_reach(self) -> dict[str, frozenset[Pool]]:
        return _options(self._claims, self.claimants)

    @cached_property
    def _hopeful_claims(self) -> dict[str, Claim]:
        return self._claims if self.tracer.is_certain else self._claims_by(self.tracer.hopeful)

    @cached_property
    def _within_hope(self) -> dict[str, frozenset[Pool]]:
        return _options(self._hopeful_claims, self.claimants)

    @cached_property
    def _unsettled(self) -> set[str]:
        """Those who might be given or refused a place if the rest of the map were entered."""
        if self.tracer.layout.sources.doubtful:
            return set(self.claimants)
        sure, hopeful = self._claims, self._hopeful_claims
        doubtful = {
            name for name, each in self.claimants.items() if each.may_not_need_it or sure[name] != hopeful[name]
        }
        return _sharing(self._within_hope, doubtful) if doubtful else doubtful

    def _is_never_short(self, pool: Pool) -> bool:
        rivals = [name for name, each in self.claimants.items() if each.takes_a_place]
        if not self.tracer.layout.sources.doubtful:
            rivals = [name for name in rivals if any(pool[0] in other for other in self._within_hope[name])]
        return len(rivals) <= self.capacity(pool)

    @cached_property
    def _searches(self) -> dict[Pool, Search]:
        """For each pool, one that finds the lines to it alone."""
        sure = self.tracer.sure
        hqs = frozenset(each.start.label for each in map(self.claimants.__getitem__, self.places) if each.is_hq)
        relays = sure.relays._replace(hexes=hqs)
        return {pool: replace(sure, sources=frozenset(pool), relays=relays) for pool in set(self.places.values())}


class _Seating:
    """A matching, grown by augmenting paths, so that whoever is once admitted stays in."""

    def __init__(self, capacity: Mapping[Pool, int]) -> None:
        self.places: dict[str, Pool] = {}
        self._room = Counter(capacity)
        self._seated: dict[Pool, list[str]] = {pool: [] for pool in capacity}

    def admit(self, claimant: Claimant, options: Mapping[str, frozenset[Pool]]) -> bool:
        if claimant.takes_a_place:
            return self._seat(claimant.id, options, set())
        if options[claimant.id]:
            self.places[claimant.id] = min(options[claimant.id])
        return claimant.id in self.places

    def _seat(self, name: str, options: Mapping[str, frozenset[Pool]], tried: set[Pool]) -> bool:
        untried = sorted(options[name] - tried, key=lambda pool: (not self._room[pool], pool))
        tried.update(untried)
        for pool in untried:
            if self._room[pool] or any(self._seat(other, options, tried) for other in tuple(self._seated[pool])):
                if former := self.places.get(name):
                    self._seated[former].remove(name)
                    self._room[former] += 1
                self.places[name] = pool
                self._seated[pool].append(name)
                self._room[pool] -= 1
                return True
        return False


def _options(claims: Mapping[str, Claim], relaying: Collection[str]) -> dict[str, frozenset[Pool]]:
    """The pools that each unit reaches, by itself or through some of the headquarters."""
    options = {name: claim.pools for name, claim in claims.items()}
    helped = [(name, hq) for name, claim in claims.items() for hq in claim.hqs if hq in relaying]
    while growing := [(name, hq) for name, hq in helped if not options[hq] <= options[name]]:
        for name, hq in growing:
            options[name] |= options[hq]
    return options


def _sharing(options: Mapping[str, frozenset[Pool]], names: Iterable[str]) -> set[str]:
    """Some units, and all whom they compete with at any remove."""
    found, fresh = set[str](), set(names)
    while fresh:
        found |= fresh
        pools = frozenset[Pool]().union(*(options[name] for name in fresh))
        fresh = {name for name, reached in options.items() if name not in found and not pools.isdisjoint(reached)}
    return found


def in_order(claimants: Iterable[Claimant], first: Sequence[str]) -> dict[str, Claimant]:
    """Those that are named, and then the rest with the headquarters last."""
    rank = {name: index for index, name in enumerate(dict.fromkeys(first))}
    return {each.id: each for each in sorted(claimants, key=lambda each: (rank.get(each.id, len(rank)), each.is_hq))}
