"""16.25, 16.26 The Soviet columns come in by road."""

from assistant.engine.position import Position, remembered
from assistant.facts import OFF_MAP
from assistant.games.budapest.armies import SOVIET
from assistant.games.budapest.rulings import ONE_BLOCKED_ROAD
from assistant.hexes import EDGES, Hex
from assistant.maybe import YES, Maybe, all_of, any_of, known
from assistant.rules.cold_war_battles.compass import NORTH_EDGE, edge
from assistant.rules.cold_war_battles.zones import is_irregular
from assistant.rules.common.combat import enemy_hexes
from assistant.rules.common.costs import NO_WAY, Cost, chart_cost
from assistant.rules.common.marks import entered_key
from assistant.units import Unit

ROAD, ANY_EDGE = "road", "any"


def entries(position: Position, unit: Unit) -> dict[Hex, Cost] | None:
    force = position.scenario.force(unit.force)
    if unit.side != SOVIET:
        return None
    rate = Cost.of(1) if is_irregular(position, unit) else chart_cost(position.setting, ROAD)  # 22.1
    return _entries(position, force.zone.region if force and force.zone else ANY_EDGE, unit.allowance, rate)


@remembered
def _entries(position: Position, region: str, allowance: int, rate: Cost) -> dict[Hex, Cost]:
    """A unit that is placed beside a blocked road pays its whole allowance, so that it goes no farther."""
    held, ways = enemy_hexes(position, SOVIET), list[tuple[Hex, Cost]]()
    edges, roads = _edges(position, region), _roads(position, region)
    all_blocked = all_of(~road for each in roads for label, road in each.items() if label not in held)
    for stretch, its_roads in zip(edges, roads, strict=True):
        one_blocked = any_of(road for label, road in its_roads.items() if label in held)
        is_open = all_blocked | one_blocked if position.is_on(ONE_BLOCKED_ROAD) else all_blocked
        for label in stretch.keys() - held:
            if its_roads[label].possibly:
                ways.append((label, _if(its_roads[label], _in_column(position, label, rate))))
            if is_open.possibly and not position.setting.prohibits(position.board.terrain(label)):
                ways.append((label, _if(stretch[label] & is_open, Cost.of(allowance))))
    best: dict[Hex, Cost] = {}
    for label, cost in ways:
        best[label] = Cost(*map(min, cost, best.get(label, cost)))
    return {label: cost for label, cost in sorted(best.items()) if cost.least < NO_WAY}


def _if(condition: Maybe, cost: Cost) -> Cost:
    return Cost(cost.least if condition.possibly else NO_WAY, cost.most if condition.surely else NO_WAY)


def _in_column(position: Position, label: Hex, rate: Cost) -> Cost:
    """Each unit starts one road hex behind the last that came in there."""
    hexes = (position.count(entered_key(label)) or 0) + 1
    return Cost(rate.least * hexes, rate.most * hexes)


def _has_road_in(position: Position, label: Hex) -> Maybe:
    """A road that is drawn only as far as an edge hex leads off the map too."""
    board = position.board
    leaves = board.has(ROAD, label, OFF_MAP)
    if leaves is False and [board.has(ROAD, label, other) for other in board.neighbours[label]].count(True) == 1:
        return YES
    return Maybe(leaves)


@remembered
def _roads(position: Position, region: str) -> list[dict[Hex, Maybe]]:
    edges = _edges(position, region)
    return [{label: sure & _has_road_in(position, label) for label, sure in each.items()} for each in edges]


@remembered
def _edges(position: Position, region: str) -> list[dict[Hex, Maybe]]:
    if region == ANY_EDGE:
        return [dict.fromkeys(position.board.grid.edge(name), YES) for name in EDGES]
    stretch = edge(position, region)
    if region == "north":
        stretch = {label: sure & _is_east_of_the_danube(position, label) for label, sure in stretch.items()}
    return [stretch]


def _is_east_of_the_danube(position: Position, label: Hex) -> Maybe:
    """Of a hex on the north edge. The owner has tapped the first that is."""
    board, east = position.board, edge(position, "east")
    if not (bank := board.place(NORTH_EDGE)):
        return Maybe(None) if bank is None else YES
    if not all(sure.surely for sure in east.values()):
        return Maybe(None)

    def to_the_east(start: Hex) -> int:
        return min(board.distance(start, end) for end in east)

    return known(to_the_east(label) <= max(map(to_the_east, bank)))
