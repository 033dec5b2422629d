"""When sheets are joined under a game, a hex where they overlap keeps only the label on top."""

from dataclasses import replace

from assistant.engine.position import Position
from assistant.facts import JOINS, Facts


def relabelled(position: Position) -> Position:
    """With every unit's hex called as the board now calls it."""
    covered, state = position.known.board.grid.covered, position.state
    units = state.units.values() if covered else ()
    moved = {unit.id: replace(unit, location=covered[unit.location]) for unit in units if unit.location in covered}
    return replace(position, state=replace(state, units=state.units | moved)) if moved else position


def on_revised_map(position: Position, facts: Facts) -> Position:
    """Between actions no unit may change, so sheets that are joined elsewhere stay apart while one is in the way."""
    setting = position.known.revised(facts)
    if not setting.board.grid.covered.keys().isdisjoint(position.stacks):
        own = {key: fact for key, fact in position.known.facts.items() if key.startswith(JOINS)}
        setting = position.known.revised({key: fact for key, fact in facts.items() if not key.startswith(JOINS)} | own)
    return replace(position, known=setting)
