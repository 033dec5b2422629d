"""13.0 Reinforcements."""

from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.facts import OFF_MAP
from assistant.game import Force
from assistant.hexes import Hex
from assistant.rules.modern_battles.costs import Costs
from assistant.rules.modern_battles.hooks import Cost, hooks
from assistant.rules.modern_battles.marks import arrival_key, entered_key
from assistant.rules.modern_battles.zones import enemy_hexes, enemy_zones
from assistant.units import NEVER, WAITING, Unit
from protocol.prompts import Prompt

DELAYS = {1: 0, 2: 1, 3: 1, 4: 1, 5: 2, 6: None}


def arrival_turn(position: Position, force: Force) -> int | None:
    """None while it has yet to be rolled for."""
    return position.count(arrival_key(force.id)) if force.variable else force.turn


def is_due(position: Position, unit: Unit) -> bool:
    force = position.scenario.force(unit.force)
    turn = arrival_turn(position, force) if force and force.turn else None  # a correction can put any unit in the box
    return unit.location == WAITING and turn is not None and turn <= position.state.turn


def waiting(position: Position, force: Force) -> list[Unit]:
    return [unit for unit in position.state.units.values() if unit.force == force.id and unit.location == WAITING]


def entry_hexes(position: Position, unit: Unit) -> frozenset[Hex]:
    """The scheduled hexes, or their alternates once all of them are blocked (13.21, 13.22)."""
    force = position.scenario.force(unit.force)
    scheduled = force.zone.on(position.board.grid) if force and force.zone else frozenset()
    held, controlled = enemy_hexes(position, unit.side), enemy_zones(position, unit.side)
    blocked = held | (controlled & position.stacks.keys())
    if scheduled - blocked:
        return scheduled - blocked
    return frozenset(label for start in scheduled for label in _alternates(position, unit, start, blocked)) - held


def _alternates(position: Position, unit: Unit, scheduled: Hex, blocked: frozenset[Hex]) -> list[Hex]:
    board = position.board
    edge = [
        label
        for label in board.neighbours
        if board.on_edge(label) and label not in blocked and not position.setting.prohibits(board.terrain(label))
    ]
    if not hooks(position).enters_towards_friends:
        return _nearest(position, scheduled, edge)
    friends = [friend.location for friend in position.friends(unit.side) if friend.location != scheduled]
    towards = [
        label
        for friend in _nearest(position, scheduled, friends)
        for label in edge
        if _lies_towards(position, scheduled, label, friend)
    ]
    return _nearest(position, scheduled, towards or edge)


def _nearest(position: Position, start: Hex, labels: list[Hex]) -> list[Hex]:
    least = min((position.board.distance(start, label) for label in labels), default=0)
    return [label for label in labels if position.board.distance(start, label) == least]


def _lies_towards(position: Position, start: Hex, label: Hex, goal: Hex) -> bool:
    """Whether `label` is on the goal's side of `start`, going along the edge."""
    grid = position.board.grid
    (x, y), (label_x, label_y), (goal_x, goal_y) = map(grid.centre, (start, label, goal))
    if start in grid.edge("west") | grid.edge("east") and label_x == x:
        return (label_y - y) * (goal_y - y) >= 0
    return (label_x - x) * (goal_x - x) >= 0


def entry_cost(position: Position, costs: Costs, label: Hex) -> Cost:
    """The entry hex, and a hex of road or clear terrain for each unit ahead in the column (13.11, 13.12)."""
    entering = position.setting.crossing(OFF_MAP, label)
    behind = costs.across(entering._replace(terrain="clear"))
    ahead = position.count(entered_key(label)) or 0
    return costs.across(entering).plus(Cost(behind.least * ahead, behind.most * ahead))


@dataclass(frozen=True)
class ArrivalRoll(Roll, kind="mb.arrival"):
    """13.3 Variable Reinforcements."""

    force: str

    def run(self, play: Play) -> None:
        force = play.now.scenario.force(self.force)
        if force is None or arrival_turn(play.now, force) is not None or not waiting(play.now, force):
            play.done()

    def describe(self, position: Position) -> Prompt:
        text = "1: they may enter now. 2, 3 or 4: next turn. 5: in two turns. 6: never (13.3)."
        return Prompt(f"Roll for the {self._force(position).name}", text)

    def rolled(self, play: Play, die: int) -> None:
        force, delay = self._force(play.now), DELAYS[die]
        if delay is None:
            for unit in waiting(play.now, force):
                play.move(unit, NEVER)
            play.log(f"The {force.name} will never arrive.", "13.3")
        else:
            play.note(arrival_key(force.id), play.state.turn + delay)
            play.log(f"The {force.name} may enter from turn {play.state.turn + delay}.", "13.3")
        play.done()

    def _force(self, position: Position) -> Force:
        force = position.scenario.force(self.force)
        assert force is not None
        return force
