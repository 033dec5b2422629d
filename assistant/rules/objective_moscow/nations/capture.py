"""18.4 Which hexes a side has captured, as far as the map is known."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import combinations

from assistant.engine.position import Position, remembered
from assistant.game import NEUTRAL
from assistant.hexes import Hex
from assistant.maybe import NO, Maybe, all_of
from assistant.rules.objective_moscow.alliances import friendly_sides, on_the_ground
from assistant.rules.objective_moscow.movement.zones import zone
from assistant.rules.objective_moscow.nations.control import HELD_BY, last_through
from assistant.rules.objective_moscow.nations.territory import inside, perhaps_inside, possible_sites, sites
from assistant.switches import Ruling, Topic

ZONE_BEFORE_PASSAGE = Ruling(
    "zone-before-passage",
    "18.4",
    on="An empty hex goes to the only side with a Zone of Control in it, or else to the last through it.",
    off="An empty hex stays with the invader that was last through it, whatever Zones of Control reach it.",
    topic=Topic.SCORE,
)
MOSCOW = ("NW1121", "NW1220", "NW1221")


@dataclass(frozen=True)
class Taken:
    hexes: tuple[Hex, ...]
    """Those that surely count."""
    is_all: bool
    """Whether no other could, whatever the rest of the map turns out to be."""

    def at_least(self, count: int) -> Maybe:
        return Maybe(True if len(self.hexes) >= count else False if self.is_all else None)


def zones_in(position: Position, label: Hex) -> dict[str, Maybe]:
    """The sides that may have a Zone of Control in a hex. A neutral is nobody's enemy, so it disputes nothing."""
    found: dict[str, Maybe] = {}
    stacks = on_the_ground(position)
    for unit in (unit for other in position.board.neighbours[label] for unit in stacks.get(other, ())):
        if unit.side != NEUTRAL and not found.get(unit.side, NO).surely:
            found[unit.side] = found.get(unit.side, NO) | zone(position, unit).get(label, NO)
    return {side: reaches for side, reaches in found.items() if reaches.possibly}


@remembered
def captors(position: Position, label: Hex) -> frozenset[str]:
    """Who may have captured a hex: several if that turns on hexsides not yet entered. "" stands for its own country."""
    if stack := on_the_ground(position).get(label):
        return frozenset({stack[0].side})
    last = last_through(position, label)
    if last and not position.is_on(ZONE_BEFORE_PASSAGE):
        return frozenset({last})
    zones = zones_in(position, label)
    sure = [side for side, reaches in zones.items() if reaches.surely]
    unsure = [side for side in zones if side not in sure]
    return frozenset(
        _captor(position, {*sure, *more}, last)
        for count in range(len(unsure) + 1)
        for more in combinations(unsure, count)
    )


def _captor(position: Position, zones: Collection[str], last: str) -> str:
    """Allies do not dispute a hex. It is the one's that was last through it, or else the one's that moves first."""
    first = next((side for side in position.all_sides if side in zones), "")
    is_sole = first and all(side in friendly_sides(position, first) for side in zones)
    return first if is_sole and last not in zones else last


def has_captured(position: Position, side: str, label: Hex) -> Maybe:
    sides = captors(position, label)
    return Maybe(False if side not in sides else True if len(sides) == 1 else None)


def holds_moscow(position: Position, side: str) -> Maybe:
    return all_of(has_captured(position, side, label) if label in position.board else NO for label in MOSCOW)


@remembered
def taken(position: Position, side: str, kind: str, countries: tuple[str, ...], sheet: str = "") -> Taken:
    """The cities, say, that a side has captured in some countries."""
    reached, land, known = _reached(position, side, countries), inside(position, *countries), sites(position, kind)
    sure = {
        label
        for label in reached & known
        if label in land and label.startswith(sheet) and captors(position, label) == {side}
    }
    possible = possible_sites(position, kind)
    rest = reached & possible if len(possible) < len(reached) else filter(possible.__contains__, reached)
    is_all = not any(
        label not in sure and label.startswith(sheet) and side in captors(position, label) for label in rest
    )
    return Taken(tuple(sorted(sure)), is_all)


@remembered
def _reached(position: Position, side: str, countries: tuple[str, ...]) -> frozenset[Hex]:
    return perhaps_inside(position, *countries) & _touched(position).get(side, set())


@remembered
def _touched(position: Position) -> dict[str, set[Hex]]:
    """The only hexes that each side could have captured: where its units are, are next to, or were last."""
    found: dict[str, set[Hex]] = {side: set() for side in (*position.all_sides, NEUTRAL)}
    neighbours = position.board.neighbours
    for label, stack in on_the_ground(position).items():
        found[stack[0].side].update(neighbours[label], (label,))
        for unit in stack[1:]:
            if unit.side != stack[0].side:
                found[unit.side].update(neighbours[label])
    for key, side in position.state.ledger.items():
        if side in found and key.startswith(HELD_BY):
            found[str(side)].add(key.removeprefix(HELD_BY))
    return found
