"""18.4 Which hexes a side has captured, as far as the map is known."""

from collections import defaultdict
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
from assistant.rules.objective_moscow.nations.territory import every_site, once_a_map, sites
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
    known = sites(position, kind, countries, sheet)
    claims = {label: captors(position, label) for label in known.sure & _approached(position)[side]}
    is_disputed = any(side in sides and len(sides) > 1 for sides in claims.values())
    is_all = not (is_disputed or _may_have_any(position, side, known.doubtful))
    return Taken(tuple(sorted(label for label, sides in claims.items() if sides == {side})), is_all)


@remembered
def _approached(position: Position) -> dict[str, set[Hex]]:
    """The only known sites that each side could have captured: where its units are, are next to, or were last."""
    found: dict[str, set[Hex]] = defaultdict(set)
    near, stacks, ledger = _sites_near(position), on_the_ground(position), position.state.ledger
    for label in stacks.keys() & near.keys():
        for unit in stacks[label]:
            found[unit.side].update(near[label])
    for key in ledger.keys() & _ledger_keys(position):
        found[str(ledger[key])].add(key.removeprefix(HELD_BY))
    return found


@once_a_map
def _sites_near(position: Position) -> dict[Hex, list[Hex]]:
    found: dict[Hex, list[Hex]] = {}
    for site in every_site(position):
        for label in (site, *position.board.neighbours[site]):
            found.setdefault(label, []).append(site)
    return found


@once_a_map
def _ledger_keys(position: Position) -> frozenset[str]:
    return frozenset(HELD_BY + label for label in every_site(position))


def _may_have_any(position: Position, side: str, labels: frozenset[Hex]) -> bool:
    """On a blank map these are thousands, and the first of the side's stacks settles it."""
    if not labels:
        return False
    if any(label in labels and stack[0].side == side for label, stack in on_the_ground(position).items()):
        return True
    return any(side in captors(position, label) for label in labels & _touched(position, side))


@remembered
def _touched(position: Position, side: str) -> set[Hex]:
    stacks, neighbours = on_the_ground(position).items(), position.board.neighbours
    own = (label for label, stack in stacks if any(unit.side == side for unit in stack))
    keys = (key for key, value in position.state.ledger.items() if value == side and key.startswith(HELD_BY))
    return {key.removeprefix(HELD_BY) for key in keys}.union(*(neighbours[label] for label in own))
