"""13.0 Reinforcements."""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.facts import OFF_MAP
from assistant.game import Force
from assistant.hexes import Hex
from assistant.rules.common.combat import enemy_hexes
from assistant.rules.common.costs import Cost
from assistant.rules.common.marks import arrival_key, entered_key
from assistant.rules.common.set_up import zone_hexes
from assistant.rules.modern_battles.going import going
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import exit_key
from assistant.rules.modern_battles.zones import enemy_zones
from assistant.units import EXITED, NEVER, WAITING, Unit
from protocol.prompts import Prompt

DELAYS = {1: 0, 2: 1, 3: 1, 4: 1, 5: 2, 6: None}


def waiting(position: Position, force: Force) -> list[Unit]:
    return [unit for unit in position.units_of(force.id) if unit.location == WAITING]


def exited(position: Position, side: str, edge: str) -> list[Unit]:
    gone = position.units_in(EXITED)
    return [unit for unit in gone if unit.side == side and position.word(exit_key(unit.id)) == edge]


def scheduled_hexes(position: Position, unit: Unit) -> frozenset[Hex]:
    force = position.scenario.force(unit.force)
    return frozenset(zone_hexes(position, force.zone) if force and force.zone else ())


def entry_hexes(position: Position, unit: Unit, towards_friends: bool = True) -> frozenset[Hex]:
    """The scheduled hexes, or their alternates once all of them are blocked (13.21, 13.22)."""
    scheduled = scheduled_hexes(position, unit)
    blocked = enemy_hexes(position, unit.side) | (enemy_zones(position, unit.side) & position.stacks.keys())
    if scheduled - blocked:
        return scheduled - blocked
    board = position.board
    edge = [label for label in board.neighbours if board.on_edge(label) and label not in blocked]
    edge = [label for label in edge if not position.setting.prohibits(board.terrain(label))]
    friends = [friend.location for friend in position.friends(unit.side) if towards_friends]
    return frozenset(label for start in scheduled for label in _alternates(position, start, edge, friends))


def _alternates(position: Position, scheduled: Hex, edge: list[Hex], friends: list[Hex]) -> list[Hex]:
    nearest = _nearest(position, scheduled, [friend for friend in friends if friend != scheduled])
    towards = [label for friend in nearest for label in edge if _lies_towards(position, scheduled, label, friend)]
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


def entry_costs(position: Position, unit: Unit, labels: Iterable[Hex]) -> dict[Hex, Cost]:
    """The entry hex, and a hex of road or clear terrain for each unit ahead in the column (13.11, 13.12)."""
    costs, price = {}, going(position, unit).cost
    for label in sorted(labels):
        entering, ahead = position.setting.crossing(OFF_MAP, label), position.count(entered_key(label)) or 0
        behind = price(entering._replace(terrain="clear"), label)
        costs[label] = price(entering, label).plus(Cost(behind.least * ahead, behind.most * ahead))
    return costs


@dataclass(frozen=True)
class ArrivalRoll(Roll, kind="mb.arrival"):
    """13.3 Variable Reinforcements."""

    force: str

    def run(self, play: Play) -> None:
        force = play.now.scenario.listed(self.force)
        if hooks(play.now).arrival_turn(play.now, force) is not None or not waiting(play.now, force):
            play.done()

    def describe(self, position: Position) -> Prompt:
        text = "1: they may enter now. 2, 3 or 4: next turn. 5: in two turns. 6: never (13.3)."
        return Prompt(f"Roll for the {position.scenario.listed(self.force).name}", text)

    def rolled(self, play: Play, die: int) -> None:
        force, delay = play.now.scenario.listed(self.force), DELAYS[die]
        if delay is None:
            for unit in waiting(play.now, force):
                play.move(unit, NEVER)
            play.log(f"The {force.name} will never arrive.", "13.3")
        else:
            play.note(arrival_key(force.id), play.state.turn + delay)
            play.log(f"The {force.name} may enter from turn {play.state.turn + delay}.", "13.3")
        play.done()
