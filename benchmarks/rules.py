"""Time the three rules queries that a player waits for, in each game of the two smaller systems, on a generated map.

python -m benchmarks.rules
"""

import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from random import Random

from assistant.engine.position import Position
from assistant.engine.rules import Attack
from assistant.engine.transition import opening
from assistant.files.catalog import find_game, game_ids
from assistant.game import Game
from assistant.rules.common.combat import MOBILE, adjacent_enemies
from assistant.rules.common.odds import with_odds
from assistant.rules.modern_battles.combat import ACTIVE, Combat
from assistant.rules.modern_battles.differential import Reckoning
from assistant.setting import Setting
from assistant.units import Face, Factors, Unit, ids_of
from benchmarks import cold_war
from benchmarks.cold_war import LONGEST_RETREAT, UNITS_A_SIDE, Query
from tests.support.boxes import made_up_facts
from tests.support.cold_war_box import is_cold_war

REPEATS = 3  # the quickest counts: anything slower was the machine's doing
BAR = 10


def main() -> None:
    print(f"Milliseconds, as the median and the slowest unit (bar: {BAR})")
    for game in map(find_game, game_ids()):
        if is_cold_war(game):
            _report(game.title, cold_war.battle(game, is_furnished=True), cold_war.QUERIES)
            _report(f"{game.title}, empty copy", cold_war.battle(game, is_furnished=False), cold_war.QUERIES)
        elif game.system_folder.name == "modern_battles" and not game.print_and_play:
            _report(game.title, _battle(game), QUERIES)


def _report(title: str, position: Position, kinds: Iterable[tuple[str, Callable[[Position], Iterator[Query]]]]) -> None:
    times = {name: [_milliseconds(position, query) for query in queries(position)] for name, queries in kinds}
    figures = (f"{name} {statistics.median(each):.1f}, {max(each):.1f}" for name, each in times.items())
    print(f"{title:26}{'    '.join(figures)}")


def _battle(game: Game) -> Position:
    """Two armies of the first scenario's counters, mingled along a front across the middle of the map."""
    random, scenario = Random(0), game.scenario()
    start = opening(Setting(game, scenario, {**scenario.facts, **made_up_facts(game, scenario)}))
    grid, units = start.board.grid, {}
    free = random.sample(list(grid.cubes), len(grid.cubes))
    for side, columns in zip(scenario.sides, (range(19, 31), range(9, 21)), strict=True):
        faces = [face for force in scenario.forces_of(side.id) for face, _ in force.counters]
        faces.append(Face(side.nations[0], "artillery", Factors.parse("3-1-7/1-9")))
        for label in [label for label in free if int(label[:2]) in columns and label not in units][:UNITS_A_SIDE]:
            units[label] = Unit(label, side.id, random.choice(faces), label)
    return replace(start, state=replace(start.state, turn=3, phase="combat", units=units))


def _milliseconds(position: Position, query: Query) -> float:
    """On a position that has worked nothing out yet, as it is after each action."""
    times = []
    for fresh in (replace(position) for _ in range(REPEATS)):
        began = time.process_time()
        query(fresh)
        times.append(time.process_time() - began)
    return 1000 * min(times)


def _for_each_unit(ask: Callable[[Position, Unit], object]) -> Callable[[Position], Iterator[Query]]:
    def query_of(unit: Unit) -> Query:
        return lambda position: ask(position, unit)

    return lambda position: map(query_of, position.state.units.values())


def _combats(position: Position) -> Iterator[Query]:
    def query_of(attack: Attack) -> Query:
        return lambda position: with_odds(Reckoning(Combat(position, attack)), (ACTIVE, MOBILE), attacker_may_add=True)

    for unit in position.enemies(position.state.phasing):
        if attackers := adjacent_enemies(position, unit):
            yield query_of(Attack(ids_of(attackers), (unit.id,)))


QUERIES = (
    ("reach", _for_each_unit(lambda position, unit: position.rules.moves(position, unit))),
    ("working and odds", _combats),
    ("retreats", _for_each_unit(lambda position, unit: position.rules.retreats(position, unit, LONGEST_RETREAT))),
)

if __name__ == "__main__":
    main()
