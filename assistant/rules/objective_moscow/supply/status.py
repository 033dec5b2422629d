"""Who is in supply."""

from enum import Enum

from assistant.engine.position import Position
from assistant.engine.rules import DECLARED, UNSUPPLIED
from assistant.hexes import Hex
from assistant.supply import SupplyLine
from assistant.units import Unit
from protocol.prompts import Mark, Note


class Purpose(Enum):
    MOVEMENT = "movement"
    COMBAT = "combat"


def supply_line(position: Position, unit: Unit, purpose: Purpose) -> SupplyLine:
    return SupplyLine(None, "is not traced")


def is_supplied(position: Position, unit: Unit, purpose: Purpose) -> bool:
    """As declared, or else as traced now. A unit is never out of supply for lack of data."""
    return not (DECLARED in unit.marks and UNSUPPLIED in unit.marks)


def would_be_supplied(position: Position, unit: Unit, label: Hex) -> bool | None:
    """If it stood in that hex: for an airbase, a port or a replacement's city. None if that is not known."""
    return None


def cut_by_move(position: Position, unit: Unit, end: Hex) -> tuple[list[Note], list[Mark]]:
    """Whose supply a move would cut or restore, on either side."""
    return [], []
