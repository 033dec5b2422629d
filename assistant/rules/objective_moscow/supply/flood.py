"""Breadth-first searches."""

from collections.abc import Container, Iterable
from functools import cached_property
from heapq import heapify, heappop, heappush

from assistant.hexes import Hex
from assistant.rules.objective_moscow.supply.ground import Links

Path = tuple[Hex, ...]
MOST_MENDED = 40
"""With more hexes than this opened or closed, it is quicker to search afresh."""


class Flood:
    """All that can be reached from some sources. Nothing is searched until a hex that is no source is asked about.

    It keeps only each hex's distance, so one that is mended after a move is just the same as one made afresh.
    """

    def __init__(self, links: Links, sources: frozenset[Hex], blocked: frozenset[Hex], limit: int = 0) -> None:
        """Every link runs both ways. With no `limit` it goes any distance."""
        self._links, self._limit = links, limit or float("inf")
        self._sources, self._blocked = sources - blocked, blocked
        self._paths: dict[Hex, Path] = {}

    @cached_property
    def reached(self) -> dict[Hex, int]:
        """Each hex, with its distance from the nearest source."""
        rim, distance = list(self._sources), 0
        reached = dict.fromkeys(self._blocked, 0) | dict.fromkeys(rim, 0)
        while rim and (distance := distance + 1) <= self._limit:
            rim = _one_further(self._links, reached, rim, distance)
        for label in self._blocked:
            del reached[label]
        return reached

    def onward(self, label: Hex) -> Hex:
        """The next hex on the way to a source. For a source that is itself, and for a hex out of reach ""."""
        reached = self.reached
        if not (distance := reached.get(label)):
            return "" if distance is None else label
        return next(other for other in self._links[label] if reached.get(other) == distance - 1)

    def path(self, label: Hex) -> Path:
        """From a hex that is reached to its source."""
        known, start, walked = self._paths, label, []
        while label not in known and label not in self._sources:
            walked.append(label)
            label = self.onward(label)
        path = known[start] = (*walked, *known.get(label, (label,)))
        return path

    def changes_since(self, older: "Flood") -> tuple[set[Hex], set[Hex]]:
        """The hexes that have come into reach or left it, and those from which the way on may be another."""
        now, was = self.reached, older.reached
        moved = set() if now is was else {label for label, _ in now.items() ^ was.items()}
        flipped = {label for label in moved if label not in now or label not in was}
        return flipped, moved.union(*map(self._links.__getitem__, moved))

    def mended_from(self, others: Iterable["Flood"]) -> "Flood":
        """Take over the work of the likest of some earlier floods, and redo only the part that differs."""
        alike = (each for each in others if each._links is self._links and "reached" in vars(each))
        changes = [((each._blocked ^ self._blocked) | (each._sources ^ self._sources), each) for each in alike]
        changed, older = min(changes, key=lambda pair: len(pair[0]), default=(frozenset(), None))
        if older and len(changed) <= MOST_MENDED:
            self.reached = dict(older.reached)
            self._fill(changed | self._drain(changed))
        return self

    def _drain(self, changed: frozenset[Hex]) -> set[Hex]:
        """Forget these hexes, and all whose shortest ways led only through them."""
        links, reached, lost = self._links, self.reached, set()
        queue = sorted((reached[label], label) for label in changed if label in reached)
        while queue:
            distance, here = heappop(queue)
            if here in reached and (here in changed or distance - 1 not in map(reached.get, links[here])):
                del reached[here]
                lost.add(here)
                for there in links[here]:
                    if reached.get(there) == distance + 1:
                        heappush(queue, (distance + 1, there))
        return lost

    def _fill(self, gaps: frozenset[Hex]) -> None:
        links, reached, blocked = self._links, self.reached, self._blocked
        queue = [(0, label) for label in gaps & self._sources]
        queue += [(reached[other] + 1, label) for label in gaps - blocked for other in links[label] if other in reached]
        heapify(queue)
        while queue:
            distance, here = heappop(queue)
            if distance <= self._limit and distance < reached.get(here, distance + 1):
                reached[here] = distance
                for there in links[here]:
                    if there not in blocked and distance + 1 < reached.get(there, distance + 2):
                        heappush(queue, (distance + 1, there))


class GuidedFlood(Flood):
    """It keeps to the links that are `drawn` wherever it can. It knows no distances, and is never mended."""

    def __init__(self, links: Links, sources: frozenset[Hex], blocked: frozenset[Hex], drawn: Links) -> None:
        super().__init__(links, sources, blocked)
        self._drawn = drawn

    @cached_property
    def reached(self) -> dict[Hex, int]:
        return dict.fromkeys(self._towards, 0)

    def onward(self, label: Hex) -> Hex:
        return self._towards.get(label, "")

    def changes_since(self, older: Flood) -> tuple[set[Hex], set[Hex]]:
        assert isinstance(older, GuidedFlood)
        now, was = self._towards, older._towards
        return (
            (set(), set())
            if now is was
            else (now.keys() ^ was.keys(), {label for label, _ in now.items() - was.items()})
        )

    @cached_property
    def _towards(self) -> dict[Hex, Hex]:
        rim = sorted(self._sources)
        towards = dict.fromkeys(self._blocked, "") | {label: label for label in rim}
        while rim:
            _spread(self._drawn, towards, rim, rim)
            rim = _spread(self._links, towards, rim, [])
        for label in self._blocked:
            del towards[label]
        return towards


def _one_further(links: Links, reached: dict[Hex, int], rim: Iterable[Hex], distance: int) -> list[Hex]:
    found = []
    for here in rim:
        for there in links[here]:
            if there not in reached:
                reached[there] = distance
                found.append(there)
    return found


def _spread(links: Links, towards: dict[Hex, Hex], rim: list[Hex], found: list[Hex]) -> list[Hex]:
    """One hex further, or all the way if what is `found` joins the `rim` itself."""
    for here in rim:
        for there in links[here]:
            if there not in towards:
                towards[there] = here
                found.append(there)
    return found


def nearby(
    links: Links, start: Hex, length: int, blocked: Container[Hex], until: Container[Hex] = ()
) -> dict[Hex, Path]:
    """The hexes within a short line of one, each with that line. It stops at the first that is in `until`."""
    found: dict[Hex, Path] = {start: (start,)}
    rim = [] if start in until else [start]
    for _ in range(length):
        rim, inner = [], rim
        for here in inner:
            for there in links[here]:
                if there not in found and there not in blocked:
                    found[there] = (*found[here], there)
                    if there in until:
                        return found
                    rim.append(there)
    return found


def line_to(links: Links, start: Hex, length: int, blocked: Container[Hex], ends: Container[Hex]) -> Path:
    """The shortest line to one of some hexes, none of which is blocked. It is empty if that would be too long."""
    if start in ends:
        return (start,)
    if length == 1:  # as it is for nearly every unit
        for label in links[start]:
            if label in ends:
                return start, label
        return ()
    last, line = nearby(links, start, length, blocked, ends).popitem()
    return line if last in ends else ()
