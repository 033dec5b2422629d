"""9.1 Rail Movement."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import filterfalse

from assistant.engine.forms import Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.labels import split_label
from assistant.maybe import NO, YES, Maybe, known
from assistant.rules.common.hooks import Way
from assistant.rules.objective_moscow import chapter
from assistant.rules.objective_moscow.air.conditions import Condition, holds
from assistant.rules.objective_moscow.alliances import (
    KOREA,
    NATION_IN,
    SOVIET,
    held_against,
    side_of_country,
)
from assistant.rules.objective_moscow.geography import PRIMARY_RAIL, RAIL, SEA, hexes_in, hexes_in_doubt, sheet_of
from assistant.rules.objective_moscow.marks import REDEPLOYED
from assistant.rules.objective_moscow.movement.zones import zones_against
from assistant.rules.objective_moscow.strategic import capacity
from assistant.rules.objective_moscow.strategic.means import Means, in_supply, stopping
from assistant.rules.objective_moscow.terms import terms
from assistant.rules.objective_moscow.units import HOVERCRAFT, is_hq, is_land, is_mechanized
from assistant.rules.objective_moscow.weather_areas import SNOW, hexes_under
from assistant.search import Paths, cheapest_paths
from assistant.setting import Setting
from assistant.units import Location, Unit
from protocol.prompts import Note

HEXES, CHINESE_INFANTRY_HEXES = 50, 70
_SOVIET_RAILROADS = ("ussr", "poland", "east-germany", "czechoslovakia", "hungary", "rumania")
_UNKNOWN = Maybe(None)


class Rail(Means):
    name, label = "rail", "Rail"
    takes_stacks = True

    def suits(self, position: Position, unit: Unit) -> bool:
        return is_land(unit) and unit.on_map and capacity.has_railroads(unit.side)

    def starting(self, position: Position, unit: Unit) -> Iterator[Condition]:
        yield from _boarding(position, unit.side, unit.location)
        if unit.side == SOVIET:
            yield in_supply(position, unit, "9.11")

    def places(self, position: Position, unit: Unit) -> Sequence[Location]:
        return sorted(_search(position, unit, hopeful=True).costs.keys() - {unit.location})

    def ends(self, position: Position, unit: Unit) -> Mapping[Location, Maybe]:
        """A line can reach thousands of hexes on a blank map, so only those where more could be wrong are tested."""
        sure = _search(position, unit, hopeful=False).costs
        found = {end: YES if end in sure else _UNKNOWN for end in self.places(position, unit)}
        ways = map(capacity.trans_siberian, (capacity.EAST, capacity.WEST))
        is_rationed = unit.side == SOVIET and any(way.used(position) >= way.most for way in ways)
        for end in list(found) if is_rationed or unit.face.type == HOVERCRAFT else found.keys() & position.stacks:
            found[end] = holds(self.arriving(position, unit, end))
        return {end: legal for end, legal in found.items() if legal.possibly}

    def arriving(self, position: Position, unit: Unit, place: Location) -> Iterator[Condition]:
        hopeful, sure = (place in _search(position, unit, hopeful=reading).costs for reading in (True, False))
        case = capacity.by_rail(position, unit.side).case
        text = f"No open line leads to {place} within {_most(unit)} hexes. Snow counts double; an enemy zone stops it."
        yield Condition(YES if sure else _UNKNOWN if hopeful else NO, Note(case, text))
        yield from stopping(position, unit, place)
        if way := _trans_siberian(position, unit, self.path(position, unit, place)):
            yield way.allows(position)

    def path(self, position: Position, unit: Unit, end: Hex) -> Sequence[Hex]:
        """Where the line has not been entered, nothing may follow from a guess at the hexes on the way."""
        return _search(position, unit, hopeful=False).to(end)[1:] or (end,)

    def limits(self, position: Position, unit: Unit, place: Location) -> list[capacity.Capacity]:
        way = _trans_siberian(position, unit, self.path(position, unit, place))
        return [capacity.by_rail(position, unit.side), *([way] if way else [])]

    def hints(self, position: Position, unit: Unit) -> list[Note]:
        return [capacity.by_rail(position, unit.side).tally(position)]

    def carry(self, play: Play, unit: Unit, place: Location, picks: Picked) -> None:
        position, path = play.now, self.path(play.now, unit, place)
        limit = capacity.by_rail(position, unit.side)
        for used in self.limits(position, unit, place):
            used.spend(play)
        play.log(f"{position.name_at(unit)} goes by rail to {place}.", limit.case, path=(unit.location, *path))
        chapter.travel(play, unit, path, Way.MOVE, REDEPLOYED)


def _most(unit: Unit) -> int:
    return HEXES if unit.side == SOVIET or is_mechanized(unit) or is_hq(unit) else CHINESE_INFANTRY_HEXES


@remembered
def _boarding(position: Position, side: str, label: Hex) -> tuple[Condition, Condition]:
    limit, line = capacity.by_rail(position, side), "Primary railroad" if side == SOVIET else "railroad"
    is_served = bool(_lines(position.setting, side, hopeful=True)(label))
    on_a_line = known(is_served and label in _territory(position, side, hopeful=True))
    stranded = Note(limit.case, f"It is not on a {line} that its side may use.")
    return Condition(on_a_line, stranded), limit.allows(position)


@lru_cache(maxsize=8)
def _lines(setting: Setting, side: str, hopeful: bool) -> Callable[[Hex], list[Hex]]:
    """The land hexes that a side's railroads join to each.

    A Communication Zone adds nothing: its lines are Secondary, and none lies in China (6.1).
    """
    board, layers = setting.board, (PRIMARY_RAIL,) if side == SOVIET else (PRIMARY_RAIL, RAIL)
    joined = (True, None) if hopeful else (True,)

    @cache
    def onward(here: Hex) -> list[Hex]:
        dry = (there for there in board.neighbours[here] if board.terrain(there) != SEA)
        return [there for there in dry if any(board.has(layer, here, there) in joined for layer in layers)]

    return onward


@remembered
def _territory(position: Position, side: str, hopeful: bool) -> frozenset[Hex]:
    if side == SOVIET:
        countries = [*_SOVIET_RAILROADS, *(["finland"] if side_of_country(position, "finland") == SOVIET else [])]
    else:
        countries = ["china", *(KOREA if terms(position).is_future else ())]
    sure = frozenset[Hex]().union(*(hexes_in(position, country) for country in countries))
    doubtful = frozenset[Hex]().union(*(hexes_in_doubt(position, country) for country in countries if hopeful))
    return sure | doubtful.difference(*(hexes_in(position, country) for country in NATION_IN))


@remembered
def _search(position: Position, unit: Unit, hopeful: bool) -> Paths:
    """With the luckiest reading of whatever is unknown, or with the unluckiest."""
    territory, onward = _territory(position, unit.side, hopeful=hopeful), _lines(position.setting, unit.side, hopeful)
    zones, snow = zones_against(position, unit.side), hexes_under(position, SNOW)
    free = territory - held_against(position, unit.side)
    for closure in chapter.closures(position, unit):
        free = frozenset(filterfalse(closure.hexes.__contains__, free))

    def steps(here: Hex) -> list[tuple[Hex, int]]:
        if here != unit.location and here in zones and (zones[here].surely or not hopeful):
            return []
        return [(there, 2 if there in snow else 1) for there in onward(here) if there in free]

    return cheapest_paths({unit.location: 0} if unit.location in territory else {}, steps, _most(unit))


def _trans_siberian(position: Position, unit: Unit, path: Sequence[Hex]) -> capacity.Capacity | None:
    """9.15, 22.6 The limit that a move counts against. The second half of a hex number grows towards the east."""
    if unit.side != SOVIET or terms(position).is_future:
        return None
    rows = [split_label(label)[2] for label in (unit.location, *path) if label.startswith("SE")]
    if not rows:
        return None
    goes_east = rows[-1] > rows[0] if rows[-1] != rows[0] else sheet_of(path[-1]) == "SE"
    return capacity.trans_siberian(capacity.EAST if goes_east else capacity.WEST)
