"""20.0 North Korean Commandos."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.engine.state import Step
from assistant.facts import cell_key
from assistant.games.dmz.armies import NORTH, is_commando, is_invasion
from assistant.games.dmz.places import DMZ, HILLS, SOUTH_KOREA
from assistant.hexes import Hex
from assistant.needs import cell_need
from assistant.rules.common.costs import Cost
from assistant.rules.common.differential import VOID
from assistant.rules.common.marks import FOR_NOW, MOVED
from assistant.rules.modern_battles.combat import Combat
from assistant.rules.modern_battles.differential import HURT_BY_FIRE
from assistant.rules.modern_battles.reach import spent
from assistant.rules.modern_battles.zones import enemy_control
from assistant.search import MOVEMENT_POINT
from assistant.setting import Ground
from assistant.units import ELIMINATED, Unit
from protocol.prompts import Action, Form, Note, Prompt

UNLIMITED = 999
COLUMN_STARTS = (10, 20, 30, 40)
WATCHED, PERHAPS_WATCHED, UNCHARTED = "watched", "perhaps-watched", "uncharted"
INFILTRATED = f"{FOR_NOW}infiltrated"
MUST_INFILTRATE = Note("22.17", "In this turn the commando must enter an ROK zone of control on its way.")


def regions(position: Position) -> Mapping[str, Collection[Hex]]:
    zones, south = enemy_control(position, NORTH), position.board.place(SOUTH_KOREA)
    watched = {WATCHED: [label for label in zones if zones[label].surely], PERHAPS_WATCHED: zones}
    return watched | ({UNCHARTED: position.board.neighbours} if south is None else {SOUTH_KOREA: south})


def hex_cost(ground: Ground) -> Cost:
    """20.11. A town or city, which it does not list, costs what open ground does."""
    unwatched = Cost(0, MOVEMENT_POINT) if UNCHARTED in ground.layers else Cost.of(SOUTH_KOREA in ground.layers)
    watched = Cost.of(5 if ground.terrain in HILLS else 15 if ground.terrain == DMZ else 10)
    if WATCHED in ground.layers:
        return watched
    return Cost(unwatched.least, watched.most) if PERHAPS_WATCHED in ground.layers else unwatched


def roadblocks(position: Position) -> set[Hex]:
    """20.25"""
    return {
        label
        for unit in position.friends(NORTH)
        if is_commando(unit)
        for label in position.board.neighbours[unit.location]
    }


def has_to_infiltrate(position: Position) -> bool:
    is_time = position.state.turn == 1 and is_invasion(position) and position.state.phasing == NORTH
    return is_time and not position.count(INFILTRATED) and bool(enemy_control(position, NORTH))


def infiltrates(position: Position, path: Sequence[Hex]) -> bool:
    return not enemy_control(position, NORTH).keys().isdisjoint(path)


def path_bar(position: Position, path: Sequence[Hex]) -> Note | None:
    return MUST_INFILTRATE if has_to_infiltrate(position) and not infiltrates(position, path[1:]) else None


def is_idle(position: Position) -> bool:
    waiting = any(is_commando(unit) and MOVED not in unit.marks for unit in position.friends(NORTH))
    return waiting and has_to_infiltrate(position)


def is_hunted(combat: Combat) -> bool:
    return any(map(is_commando, combat.defenders))


def attack_bars(combat: Combat) -> Iterator[Note]:
    if is_hunted(combat) and not all(map(is_commando, combat.defenders)):
        yield Note("20.23", "The commando may not be attacked together with another unit.")
    if is_hunted(combat) and combat.attack.air:
        yield Note("20.22", "Ground Support may not be used against the commando.")


def attacker_bar(unit: Unit, defenders: Sequence[Unit]) -> Note | None:
    if is_commando(unit):
        return Note("20.21", "The commando never attacks.")
    if unit.is_gun and any(map(is_commando, defenders)):
        return Note("20.22", "Guns may not fire on the commando.")
    return None


def fire_bar(defenders: Sequence[Unit]) -> Note | None:
    return Note("20.22", "The commando gets no final protective fire.") if any(map(is_commando, defenders)) else None


def result(cell: str) -> tuple[str, Note]:
    why = Note("20.22", "D2 or better kills the commando, and nothing else has any effect")
    return "De" if cell in HURT_BY_FIRE else VOID, why


def run_the_gauntlet(play: Play, unit: Unit) -> None:
    """20.12"""
    least, most = (points // MOVEMENT_POINT for points in spent(play.now, unit))
    if unit.location != ELIMINATED and most:
        is_settled = least > 0 and _column(least) == _column(most)
        play.push(CommandoRoll(unit.id, least) if is_settled else CountPoints(unit.id, least, most))


def _column(points: int) -> int:
    return bisect_right(COLUMN_STARTS, points)


@dataclass(frozen=True)
class CountPoints(Step, kind="dmz.commando-count"):
    """The column turns on terrain that nobody has entered, and a move never asks for that."""

    unit: str
    least: int
    most: int

    def run(self, play: Play) -> None:
        if play.now.unit(self.unit).location == ELIMINATED:
            play.done()

    def describe(self, position: Position) -> Prompt:
        text = (
            "A hex in an enemy zone is 5 in rough or mountains, 15 in the DMZ and 10 elsewhere. "
            "Any other hex south of the DMZ is 1, and a river is 1 more (20.11)."
        )
        return Prompt("Count the commando's movement points", text)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "count", "Count")
        filling.number("points", "It has spent", self.least, min(self.most, UNLIMITED))
        return (filling.form("That many"),)

    def on_count(self, play: Play, picks: Picked) -> None:
        points = picks.number("points")
        play.log(f"The players count {points} MP for the commando.", "20.12")
        play.done(*[CommandoRoll(self.unit, points)] * bool(points))


@dataclass(frozen=True)
class CommandoRoll(Roll, kind="dmz.commando-roll"):
    unit: str
    points: int

    def run(self, play: Play) -> None:
        if play.now.unit(self.unit).location == ELIMINATED:
            play.done()

    def describe(self, position: Position) -> Prompt:
        return Prompt("Roll for the commando", f"It has spent {self.points} MP. A high roll may kill it (20.13).")

    def rolled(self, play: Play, die: int) -> None:
        table = play.now.game.tables["commando"]
        column = table.columns[_column(self.points)]
        cell = play.now.setting.value(cell_key(table.id, die, column))
        play.require([cell_need(table, die, column)] * (cell is None))
        play.done()
        if cell == "eliminated":
            play.eliminate(play.now.unit(self.unit), table.case, "it is caught on the way")
        else:
            unread = "Read the table yourselves, and remove the commando by hand if it says E."
            play.log("The commando gets through." if cell else unread, table.case)
