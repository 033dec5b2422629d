"""Where a supply line can run, on a map of which any part may be missing."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from itertools import pairwise
from operator import or_
from weakref import proxy

from assistant.board import Board, loose_sheets
from assistant.engine.position import Position
from assistant.facts import OFF_MAP
from assistant.hexes import Hex
from assistant.rules.objective_moscow.geography import (
    ALL_SEA,
    BLOCKED,
    COMMUNICATION_ZONE,
    SEA,
    hexes_in,
    hexes_in_doubt,
    hexes_of,
)
from assistant.rules.objective_moscow.supply.stores import ByHex

Known = bool | str
"""Yes, no, or the name of the layer or place that has yet to be entered. It is far cheaper than a `Maybe`."""
TERRAIN, SEAMS = "terrain", "seams"
Links = ByHex[tuple[Hex, ...]]
"""Each hex, followed by those that it leads to. A hex that is not on the way has nothing, not even itself."""


def both(one: Known, other: Known) -> Known:
    return other if one is True or other is False else one


def either(one: Known, other: Known) -> Known:
    return other if one is False or other is True else one


@dataclass(frozen=True)
class Area:
    sure: frozenset[Hex]
    doubtful: frozenset[Hex] = frozenset()
    missing: tuple[tuple[str, frozenset[Hex]], ...] = ()
    """Each layer or place that leaves some of it in doubt, with the hexes in which it has not been entered."""

    @classmethod
    def of(cls, position: Position, *places: str) -> "Area":
        areas = (cls.but_for(place, hexes_in_doubt(position, place), hexes_in(position, place)) for place in places)
        return reduce(or_, areas, cls(frozenset()))

    @classmethod
    def but_for(cls, missing: str, doubtful: frozenset[Hex], sure: frozenset[Hex] = frozenset()) -> "Area":
        return cls(sure, doubtful, ((missing, doubtful),))

    def has(self, label: Hex) -> Known:
        if label in self.doubtful:
            return next(name for name, labels in self.missing if label in labels)
        return label in self.sure

    def __and__(self, other: "Area") -> "Area":
        sure, possible = self.sure & other.sure, (self.sure | self.doubtful) & (other.sure | other.doubtful)
        return Area(sure, possible - sure, self.missing + other.missing)

    def __or__(self, other: "Area") -> "Area":
        sure = self.sure | other.sure
        return Area(sure, (self.doubtful | other.doubtful) - sure, self.missing + other.missing)


@dataclass(frozen=True)
class Gap:
    """What has yet to be entered, and in or between which hexes."""

    missing: str
    hexes: tuple[Hex, ...]


Steps = Mapping[Hex, Known]
"""Whether a line may cross to each neighbour of a hex. Those to which it surely may not are left out."""


class Way:
    """Open country or one kind of route: as far as it is `sure`, and as far as it could go at best."""

    def __init__(self, within: Callable[[Hex], Known], steps: Callable[[Hex], Steps]) -> None:
        self._within, self._steps = ByHex(within), steps
        self.sure, self.hopeful = ByHex(self._sure), ByHex(self._hopeful)

    def gaps(self, path: Sequence[Hex]) -> Iterable[Gap]:
        for one, other in pairwise(path):
            if isinstance(missing := self._steps(one).get(other), str):
                yield Gap(missing, (one, other))
        yield from (Gap(missing, (label,)) for label in path if isinstance(missing := self._within[label], str))

    def _sure(self, label: Hex) -> tuple[Hex, ...]:
        within = self._within
        if within[label] is not True:
            return ()
        return label, *[other for other, known in self._steps(label).items() if known is True and within[other] is True]

    def _hopeful(self, label: Hex) -> tuple[Hex, ...]:
        return (label, *filter(self._within.__getitem__, self._steps(label))) if self._within[label] else ()


class Ground:
    """It depends on the board alone."""

    def __init__(self, position: Position) -> None:
        board = position.board
        self._board: Board = proxy(board)  # it is kept for as long as the board is, so it must not keep the board
        self._complete = {layer for layer in position.game.legend.layers if not board.incomplete(layer)}
        self.edge = frozenset(filter(board.on_edge, board.neighbours))
        self.loose_edge = self.edge if loose_sheets(position.setting.facts) else frozenset()
        """Until the sheets have been joined, anything may lie beyond these hexes."""
        self._zone = Area.of(position, COMMUNICATION_ZONE)
        self.unsurveyed = hexes_of(position, None)
        self._sea = hexes_of(position, SEA)
        self.overland = Way(self._is_land, partial(self._steps, self._is_open))
        self.hovering = Way(self._is_land, partial(self._steps, partial(self._lacks, ALL_SEA)))
        """13.53"""

    def is_entered(self, routes: Iterable[str]) -> bool:
        """Whether nothing about these routes or the country beside them is in doubt."""
        return self._complete >= {BLOCKED, ALL_SEA, *routes} and not (self.unsurveyed or self._zone.doubtful)

    def is_drawn(self, routes: Iterable[str]) -> bool:
        """Whether the owner has so much as begun on them."""
        return bool(self._zone.sure) or any(layer in self._complete or self._board.hexsides(layer) for layer in routes)

    def route(self, layers: Sequence[str], countries: Area | None) -> Way:
        """6.1, 6.26"""
        zone = self._zone

        def across(one: Hex, other: Hex) -> Known:
            printed = self._printed(layers, one, other)
            if printed is True or not (zoned := zone.has(one) and both(zone.has(one), zone.has(other))):
                return printed
            return either(printed, both(zoned, both(self._is_open(one, other), self._are_land(one, other))))

        steps = ByHex(partial(self._steps, across))

        def within(label: Hex) -> Known:
            found = reduce(either, [*steps[label].values(), both(zone.has(label), self._is_land(label))])
            found = either(found, label in self.edge and self._printed(layers, label, OFF_MAP))
            found = both(found, countries.has(label)) if countries else found
            return either(found, label in self.loose_edge and SEAMS)

        return Way(within, steps.__getitem__)

    def _steps(self, across: Callable[[Hex, Hex], Known], label: Hex) -> Steps:
        return {other: known for other in self._board.neighbours[label] if (known := across(label, other))}

    def _printed(self, layers: Sequence[str], one: Hex, other: Hex) -> Known:
        """No route is looked for in the sea."""
        found: Known = False
        for layer in layers:
            if present := self._board.has(layer, one, other):
                return True
            found = found or (present is None and layer)
        return one not in self._sea and other not in self._sea and found

    def _is_land(self, label: Hex) -> Known:
        return TERRAIN if label in self.unsurveyed else label not in self._sea

    def _are_land(self, one: Hex, other: Hex) -> Known:
        return both(self._is_land(one), self._is_land(other))

    def _is_open(self, one: Hex, other: Hex) -> Known:
        return both(self._lacks(BLOCKED, one, other), self._lacks(ALL_SEA, one, other))

    def _lacks(self, layer: str, one: Hex, other: Hex) -> Known:
        present = self._board.has(layer, one, other)
        return layer if present is None else not present
