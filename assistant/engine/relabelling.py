"""When sheets are joined under a game, a hex where they overlap keeps only the label on top."""

from dataclasses import replace

from assistant.engine.position import Position


def relabelled(position: Position) -> Position:
    """With every unit's hex called as the board now calls it."""
    covered, state = position.known.board.grid.covered, position.state
    units = state.units.values() if covered else ()
    moved = {unit.id: replace(unit, location=covered[unit.location]) for unit in units if unit.location in covered}
    return replace(position, state=replace(state, units=state.units | moved)) if moved else position
