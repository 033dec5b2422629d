"""16.27 The Soviet engineers bridge the rivers near them, in a Movement Phase in which they stay put."""

from dataclasses import replace

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.games.budapest.armies import SOVIET
from assistant.games.budapest.commands import divisions
from assistant.hexes import Hex
from assistant.rules.cold_war_battles.reach import reach
from assistant.rules.common.marks import FOR_NOW, MOVED
from assistant.units import Unit
from protocol.prompts import Note

BRIDGING = f"{FOR_NOW}bridging"
"""Set once their bridges have been used."""
ENGINEER, RADIUS = "engineer", 2


def spanned(position: Position, unit: Unit) -> frozenset[Hex]:
    return position.board.grid.around([each.location for each in _at_work(position, unit)], RADIUS)


def hold_for(play: Play, unit: Unit, end: Hex) -> None:
    """A move that could not be made without their bridges keeps the engineers where they are."""
    position = play.now
    idle = [] if position.count(BRIDGING) else _at_work(position, unit)
    gone = {each.id: replace(each, marks=each.marks | {MOVED}) for each in idle}
    without = replace(position, state=replace(position.state, units=position.state.units | gone))
    if idle and end in reach(position, unit).hopeful.costs and end not in reach(without, unit).hopeful.costs:
        play.note(BRIDGING, 1)
        play.log("That move needs the engineers' bridges, so they stay put in this phase.", "16.27", aside=True)


def mover_bar(position: Position, unit: Unit) -> Note | None:
    if position.count(BRIDGING) and _is_the_brigade(unit):
        return Note("16.27", f"{position.name_at(unit)} may not move, since a unit has crossed by its bridges.")
    return None


def _is_the_brigade(unit: Unit) -> bool:
    """The owner lists the divisions' counters, and may have engineers among them."""
    return unit.face.type == ENGINEER and not divisions([unit])


def _at_work(position: Position, mover: Unit) -> list[Unit]:
    engineers = [unit for unit in position.friends(SOVIET) if _is_the_brigade(unit) and MOVED not in unit.marks]
    return [unit for unit in engineers if mover.side == SOVIET and unit.id != mover.id]
