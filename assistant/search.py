"""Path search, counted in whole fractions of a movement point because integers are many times faster."""

import heapq
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

from assistant.hexes import Hex

MOVEMENT_POINT = 12
"""Halves, thirds and quarters all come out whole."""

Steps = Callable[[Hex], Iterable[tuple[Hex, int]]]


@dataclass(frozen=True)
class Paths:
    """The least cost of each hex reached, and the way to it."""

    costs: dict[Hex, int]
    previous: dict[Hex, Hex]
    finishes: dict[Hex, Hex] = field(default_factory=dict)
    """Where the cheapest way into a hex is one that cannot go on from there, the hex that it comes from."""

    def finishing(self, starts: Iterable[Hex], last_steps: Steps, limit: float) -> "Paths":
        """With steps, from some of its hexes, that may end a path but may not be part of a longer one."""
        costs, finishes = dict(self.costs), {}
        for here in sorted(self.costs.keys() & starts):
            spent = self.costs[here]
            for there, cost in last_steps(here):
                if spent + cost <= min(limit, costs.get(there, limit + 1) - 1):
                    costs[there], finishes[there] = spent + cost, here
        return Paths(costs, self.previous, finishes)

    def to(self, end: Hex) -> tuple[Hex, ...]:
        path = [end, self.finishes[end]] if end in self.finishes else [end]
        while path[-1] in self.previous:
            path.append(self.previous[path[-1]])
        return tuple(reversed(path))


@dataclass(frozen=True)
class BestOf(Paths):
    """Searches under rules that one move may not mix. Each hex has the way of the first that reaches it cheapest."""

    parts: tuple[Paths, ...] = ()

    def to(self, end: Hex) -> tuple[Hex, ...]:
        return next(part for part in self.parts if part.costs.get(end) == self.costs[end]).to(end)


def best_of(first: Paths, *others: Paths) -> Paths:
    costs = dict(first.costs)
    for part in others:
        costs |= {label: cost for label, cost in part.costs.items() if cost < costs.get(label, cost + 1)}
    return BestOf(costs, {}, parts=(first, *others))


def cheapest_paths(starts: Mapping[Hex, int], steps: Steps, limit: float = float("inf")) -> Paths:
    costs = {start: cost for start, cost in starts.items() if cost <= limit}
    previous: dict[Hex, Hex] = {}
    queue = sorted((cost, start) for start, cost in costs.items())
    while queue:
        spent, here = heapq.heappop(queue)
        if spent > costs[here]:
            continue
        for there, cost in steps(here):
            total = spent + cost
            if total <= limit and total < costs.get(there, total + 1):
                costs[there], previous[there] = total, here
                heapq.heappush(queue, (total, there))
    return Paths(costs, previous)


def fewest_steps(
    starts: Iterable[Hex], ways: Callable[[Hex], Iterable[Hex]], ends: Container[Hex], limit: float = float("inf")
) -> Paths:
    """As `cheapest_paths` where every step costs one. A path may enter any of `ends`, but not go on."""
    costs, previous = dict.fromkeys(starts, 0), {}
    ring, steps = sorted(costs), 1
    while ring and steps <= limit:
        reached = []
        for here in ring:
            for there in () if here in ends else ways(here):
                if there not in costs:
                    costs[there], previous[there] = steps, here
                    reached.append(there)
        ring, steps = sorted(reached), steps + 1
    return Paths(costs, previous)


@cache
def points_text(cost: int) -> str:
    """A cost as players write it: "3", "1½"."""
    whole, part = divmod(cost, MOVEMENT_POINT)
    fraction = {0: "", 3: "¼", 4: "⅓", 6: "½", 8: "⅔", 9: "¾"}.get(part, f" {part}/{MOVEMENT_POINT}")
    return f"{whole if whole or not part else ''}{fraction}".strip()
