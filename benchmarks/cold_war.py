"""The battles and the queries that `benchmarks.rules` times for Cold War Battles."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.engine.transition import opening, preview
from assistant.facts import as_words, roster_key
from assistant.game import Game
from assistant.rules.cold_war_battles.combat_phase import CombatPhase
from assistant.rules.cold_war_battles.movement_phase import MovementPhase
from assistant.rules.cold_war_battles.retreat import Retreat
from assistant.rules.common.combat import adjacent_enemies
from assistant.setting import Setting
from assistant.units import Face, Factors, Unit
from protocol.prompts import Action
from tests.support.boxes import made_up_facts

UNITS_A_SIDE = 60
LONGEST_RETREAT = 4
FULL_SIZE = "3030"

Query = Callable[[Position], object]


def battle(game: Game, is_furnished: bool) -> Position:
    """Two armies of made-up counters, mingled along a front. An empty copy knows no hex and no mix."""
    random, scenario = Random(0), game.scenario()
    box = made_up_facts(game, scenario, last=FULL_SIZE)
    start = opening(Setting(game, scenario, {**scenario.facts, **(box if is_furnished else {})}))
    free, units = random.sample(list(start.board.grid.cubes), len(start.board.grid.cubes)), {}
    for side, columns in zip(scenario.sides, (range(12, 24), range(6, 18)), strict=True):
        faces = [
            Face(force.nation, kind, Factors.parse(factors), roster.formation)
            for force in scenario.forces_of(side.id)
            for roster in force.rosters
            for kind, factors in map(str.split, as_words(box[roster_key(roster.id)].value))
        ]
        for label in [label for label in free if int(label[:2]) in columns and label not in units][:UNITS_A_SIDE]:
            units[label] = Unit(label, side.id, random.choice(faces), label)
    return replace(start, state=replace(start.state, turn=3, units=units))


def _previewing(step: Step, phase: str, side: str, draft: Action) -> Query:
    """The whole answer to a tap, with the step's other forms."""

    def query(position: Position) -> object:
        state = replace(position.state, phasing=side, phase=phase, steps=(step,))
        return preview(replace(position, state=state), side, draft)

    return query


def _moves(position: Position) -> Iterator[Query]:
    for unit in position.state.units.values():
        yield _previewing(MovementPhase(), "movement", unit.side, Action("move", {"unit": (unit.id,)}))


def _attacks(position: Position) -> Iterator[Query]:
    for unit in position.state.units.values():
        for attacker in adjacent_enemies(position, unit)[:1]:
            yield _previewing(CombatPhase(), "combat", attacker.side, Action("attack", {"on": (unit.id,)}))


def _retreats(position: Position) -> Iterator[Query]:
    for unit in position.state.units.values():
        yield _previewing(Retreat((unit.id,), LONGEST_RETREAT), "combat", unit.side, Action("retreat"))


QUERIES = (("reach", _moves), ("working and odds", _attacks), ("retreats", _retreats))
