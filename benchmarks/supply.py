"""Time Objective Moscow's supply on a made-up map of four sheets with 1,200 counters, and on one ten times as big.

python -m benchmarks.supply
"""

import gc
import statistics
import time
import tracemalloc
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from random import Random

import networkx

from assistant.engine.position import Position
from assistant.engine.rules import rules_for
from assistant.engine.state import State
from assistant.files.catalog import find_game
from assistant.hexes import Hex
from assistant.rules.objective_moscow.alliances import CHINESE, SOVIET, US, held_against
from assistant.rules.objective_moscow.geography import PRIMARY_RAIL, RAIL, ROAD, SEA
from assistant.rules.objective_moscow.nations.control import is_friendly, owner
from assistant.rules.objective_moscow.supply import status
from assistant.rules.objective_moscow.supply.atlas import Layout, layout_of
from assistant.rules.objective_moscow.supply.ground import Links
from assistant.rules.objective_moscow.supply.networks import Purpose, networks
from assistant.rules.objective_moscow.supply.survey import HQ_LINE, UNIT_LINE
from assistant.rules.objective_moscow.units import is_hq
from assistant.setting import Setting
from assistant.units import Face, Factors, Unit
from tests.support.moscow_box import made_up_map

COUNTERS = 1200
REPEATS = 7  # the quickest counts: anything slower was the machine's doing
MOVES = 40
BAR = 50
NATIONS = {SOVIET: "soviet", US: "american", CHINESE: "chinese"}


def main() -> None:
    position = battle()
    print(f"{len(position.board.neighbours):,} hexes, {len(position.state.units):,} counters. Milliseconds:")
    first = _milliseconds(partial(in_supply, position, SOVIET))
    print(f"Soviet supply, the first time on a map that has just been loaded or changed: {first:.0f}")
    for side in position.all_sides:
        counters, took = len(position.friends(side)), _from_scratch(position, side)
        print(f"All {position.side_name(side)} supply from scratch, {counters} counters: {took:.1f} (bar: {BAR})")
    ours, theirs = _from_scratch(position, SOVIET), _by_networkx(position)
    print(f"The Soviet searches by networkx: {theirs:.1f}, or {theirs / ours:.1f} times as long (bar: 2)")
    blank = replace(position, known=Setting(position.game, position.scenario, position.scenario.facts))
    for name, each in (("the whole map", position), ("a blank map", blank)):
        print(f"On {name}, as the median and the slowest of {MOVES} moves:")
        for what, times in zip(("every unit's line after it", "its preview"), _after_moves(each), strict=True):
            print(f"  {what}: {statistics.median(times):.1f}, {max(times):.1f}")
    big = battle(size=10)
    slower, larger = _for_all_sides(big) / _for_all_sides(position), _bytes(big) / _bytes(position)
    print(f"{len(big.board.neighbours):,} hexes, {len(big.state.units):,} counters, for all three alliances:")
    print(f"  {slower:.1f} times the time, {larger:.1f} times the memory")


def battle(size: int = 1) -> Position:
    """Stacks stand in their own countries, most of them on or beside a route, and one in ten behind enemy lines."""
    random, game = Random(0), find_game("objective-moscow")
    scenario = game.scenario("contemporary-campaign")
    setting = Setting(game, scenario, {**scenario.facts, **made_up_map(game, scenario, size=size)})
    empty = Position(rules_for(game, scenario), setting, State(turn=3, phasing=SOVIET, phase="combat"))
    board, units = empty.board, dict[str, Unit]()
    routes = {
        label for layer in (ROAD, RAIL, PRIMARY_RAIL) for label in chain(*board.hexsides(layer)) if label in board
    }
    beside = board.grid.around(routes, 1)
    land = [label for label in board.neighbours if board.terrain(label) != SEA and owner(empty, label) in NATIONS]
    for label in sorted(land, key=lambda label: random.random() * (1 if label in beside else 5)):
        side = str(owner(empty, label))
        side = side if random.random() > 0.1 else US if side == SOVIET else SOVIET
        for kind in ["corps-hq"] * (random.random() < 0.15) + ["armor"] * random.randint(1, 3):
            name = f"u{len(units)}"
            units[name] = Unit(name, side, Face(NATIONS[side], kind, Factors.parse("3-3-5")), label)
            if len(units) == COUNTERS * size:
                return replace(empty, state=replace(empty.state, units=units))
    raise AssertionError("the map is too small for the counters")


def in_supply(position: Position, side: str) -> list[set[str]]:
    """For movement, and for combat."""
    everyone = {unit.id for unit in position.friends(side)}
    return [everyone - status.cut_off(position, side, purpose) for purpose in Purpose]


def _milliseconds(work: Callable[[], object]) -> float:
    gc.collect()
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def _layouts(position: Position, side: str) -> list[Layout]:
    return [
        layout_of(position, each) for purpose in Purpose for each in networks(position, side, NATIONS[side], purpose)
    ]


def _from_scratch(position: Position, side: str) -> float:
    """With no search kept from before. Only the map's own links stay, as networkx's graphs do."""
    times = []
    for _ in range(REPEATS):
        for layout in _layouts(position, side):
            layout.forget()
        times.append(_milliseconds(partial(in_supply, replace(position), side)))
    return min(times)


def _for_all_sides(position: Position) -> float:
    return sum(_from_scratch(position, side) for side in position.all_sides)


def _bytes(position: Position) -> int:
    """The most that supply takes, with all that it keeps about a map."""
    fresh = replace(position, known=replace(position.known))
    assert fresh.board.neighbours
    tracemalloc.start()
    for side in fresh.all_sides:
        in_supply(fresh, side)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most


def _after_moves(position: Position) -> tuple[list[float], list[float]]:
    random, lines, previews = Random(1), [], []

    def every_line(now: Position) -> object:
        return [status.supply_line(now, unit, Purpose.COMBAT) for unit in now.state.units.values()]

    on_the_map = {name: unit for name, unit in position.state.units.items() if unit.location in position.board}
    position = replace(position, state=replace(position.state, units=on_the_map))
    every_line(position)
    for unit in random.sample(list(on_the_map.values()), MOVES):
        end, elsewhere = random.sample(
            sorted(position.board.grid.around([unit.location], 3) - position.stacks.keys()), 2
        )
        units = position.state.units | {unit.id: replace(unit, location=end)}
        before, position = position, replace(position, state=replace(position.state, units=units))
        lines.append(_milliseconds(partial(every_line, position)))
        previews.append(_milliseconds(partial(status.cut_by_move, before, unit, elsewhere)))
    return lines, previews


def _by_networkx(position: Position) -> float:
    """It is handed its graphs with the enemy's hexes already taken out, and the sources that the side holds."""
    blocked, (oil, cities) = held_against(position, SOVIET), _layouts(position, SOVIET)
    land, rails = (_graph(position, way.sure, blocked) for way in (oil.ground.overland, oil.route))
    refineries, urban = (
        [label for label in each.sources.sure if is_friendly(position, SOVIET, label).surely] for each in (oil, cities)
    )
    units = position.friends(SOVIET)

    def search() -> list[set[str]]:
        near_oil = set(_within(land, refineries, oil.network.approach))
        return [_fed(land, rails, near_oil, near_oil, units), _fed(land, rails, urban, (), units)]

    assert search() == in_supply(position, SOVIET), "the two disagree"
    return min(_milliseconds(search) for _ in range(REPEATS))


def _graph(position: Position, links: Links, blocked: Container[Hex]) -> networkx.Graph:
    labels = [label for label in position.board.neighbours if label not in blocked]
    graph = networkx.Graph((one, other) for one in labels for other in links[one][1:] if other not in blocked)
    graph.add_nodes_from(label for label in labels if links[label])
    return graph


def _within(graph: networkx.Graph, sources: Iterable[Hex], length: int | None) -> Iterator[Hex]:
    layers = networkx.bfs_layers(graph, [label for label in sources if label in graph])
    return chain.from_iterable(islice(layers, length and length + 1))


def _fed(
    land: networkx.Graph, rails: networkx.Graph, heads: Iterable[Hex], direct: Container[Hex], units: list[Unit]
) -> set[str]:
    """Along the rails, out to the headquarters and on from one to the next, then out to the other units."""
    route, hqs = set(_within(rails, heads, None)), {unit.location for unit in units if is_hq(unit)}
    fed = {label for label in hqs if label in direct}
    fresh = route | fed
    while fresh := hqs.intersection(_within(land, fresh, HQ_LINE)) - fed:
        fed |= fresh
    near = set(_within(land, route | fed, UNIT_LINE))
    return {unit.id for unit in units if unit.location in near or unit.location in direct}


if __name__ == "__main__":
    main()
