"""Breadth-first searches."""

from collections.abc import Container, Iterable
from functools import cached_property

from assistant.hexes import Hex
from assistant.rules.objective_moscow.supply.ground import Links

Path = tuple[Hex, ...]


class Flood:
    """All that can be reached from some sources. Nothing is searched until a hex that is no source is asked about."""

    def __init__(
        self, links: Links, sources: frozenset[Hex], blocked: frozenset[Hex], limit: int = 0, drawn: Links | None = None
    ) -> None:
        """With no `limit` it goes any distance, and keeps to the links that are `drawn` wherever it can."""
        self._links, self._drawn, self._limit = links, drawn, limit
        self._sources, self._blocked = sources, blocked
        self._paths: dict[Hex, Path] = {}

    def starts_in(self, label: Hex) -> bool:
        return label in self._sources and label not in self._blocked

    @cached_property
    def towards(self) -> dict[Hex, Hex]:
        """For each hex that is reached, the next on the way to a source. For a source, that is itself."""
        rim = sorted(self._sources - self._blocked)
        towards = dict.fromkeys(self._blocked, "") | {label: label for label in rim}
        if self._limit:
            for _ in range(self._limit):
                rim = _one_further(self._links, towards, rim)
        elif self._drawn is None:
            _all_the_way(self._links, towards, rim)
        else:
            while rim:
                rim = _one_further(self._links, towards, _all_the_way(self._drawn, towards, rim))
        for label in self._blocked:
            del towards[label]
        return towards

    def path(self, label: Hex) -> Path:
        """From a hex that is reached to its source."""
        if self.starts_in(label):
            return (label,)
        towards, known, start, walked = self.towards, self._paths, label, []
        while label not in known and towards[label] != label:
            walked.append(label)
            label = towards[label]
        path = known[start] = (*walked, *known.get(label, (label,)))
        return path


def _one_further(links: Links, towards: dict[Hex, Hex], rim: Iterable[Hex]) -> list[Hex]:
    reached = []
    for here in rim:
        for there in links[here]:
            if there not in towards:
                towards[there] = here
                reached.append(there)
    return reached


def _all_the_way(links: Links, towards: dict[Hex, Hex], queue: list[Hex]) -> list[Hex]:
    for here in queue:
        for there in links[here]:
            if there not in towards:
                towards[there] = here
                queue.append(there)
    return queue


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
