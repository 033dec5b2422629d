"""3.34, 16.12 How far an aircraft flies, and over whom."""

from assistant.engine.position import Position, remembered
from assistant.game import NEUTRAL
from assistant.hexes import Hex
from assistant.maybe import YES, Maybe, known
from assistant.rules.objective_moscow.alliances import CHINESE, NATION_IN, SOVIET, side_of_country
from assistant.rules.objective_moscow.geography import hexes_in
from assistant.rules.objective_moscow.units import is_air
from assistant.seams import Joined
from assistant.search import cheapest_paths
from assistant.units import Location, Unit

_DROP_RANGE_OF_NATION = {"american": 97, "west-german": 75}
_DROP_RANGE_OF_SIDE = {SOVIET: 57, CHINESE: 40}


def range_of(unit: Unit) -> int | None:
    """None for an airborne division of a nation that 13.24 leaves out."""
    if is_air(unit):
        return unit.allowance
    return _DROP_RANGE_OF_NATION.get(unit.nation) or _DROP_RANGE_OF_SIDE.get(unit.side)


def distance(position: Position, start: Location, end: Hex) -> int | None:
    """None from a box, or between sheets that have not been joined."""
    grid = position.board.grid
    loose = grid.loose if isinstance(grid, Joined) else ()
    if start not in position.board or any((start in sheet.cubes) != (end in sheet.cubes) for sheet in loose):
        return None
    return position.board.distance(start, end)


def in_range(position: Position, unit: Unit, start: Location, end: Hex) -> Maybe:
    far, most = distance(position, start, end), range_of(unit)
    return Maybe(None) if far is None or most is None else known(far <= most)


def hexes_in_range(position: Position, unit: Unit) -> dict[Hex, Maybe]:
    """Those that it may reach from its hex."""
    grid, most = position.board.grid, range_of(unit)
    found = dict.fromkeys(position.board.neighbours, Maybe(None))
    if most is None:
        return found
    joined, start = set(found), grid.cubes[unit.location]
    for sheet in grid.loose if isinstance(grid, Joined) else ():
        joined = joined & sheet.cubes.keys() if unit.location in sheet.cubes else joined - sheet.cubes.keys()
    for label in joined:
        if start.distance(grid.cubes[label]) <= most:
            found[label] = YES
        else:
            del found[label]
    return found


def flight_path(position: Position, unit: Unit, target: Hex) -> tuple[Hex, ...]:
    """Without the hex that it starts in. Straight, unless its range lets it go round a Neutral."""
    if not distance(position, unit.location, target):
        return (target,)
    return _path(position, unit.location, target, range_of(unit) or len(position.board.neighbours))


@remembered
def _path(position: Position, start: Hex, target: Hex, most: int) -> tuple[Hex, ...]:
    straight = tuple(position.board.grid.line(start, target)[1:])
    countries = [hexes_in(position, name) for name in NATION_IN if side_of_country(position, name) == NEUTRAL]
    avoidable = [country for country in countries if target not in country]
    crossed = sum(not country.isdisjoint(straight) for country in avoidable)
    if not crossed:
        return straight
    # Where there is no way round them all, violating one is still better than violating two.
    for violated in (frozenset[Hex](), *(avoidable if crossed > 1 else ())):
        if detour := _round(position, start, target, most, frozenset[Hex]().union(*avoidable) - violated):
            return detour
    return straight


def _round(position: Position, start: Hex, target: Hex, most: int, shut: frozenset[Hex]) -> tuple[Hex, ...]:
    around = position.board.neighbours
    paths = cheapest_paths({start: 0}, lambda here: [(there, 1) for there in around[here] if there not in shut], most)
    return paths.to(target)[1:]
