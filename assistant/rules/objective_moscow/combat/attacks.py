"""11.1, 11.2 Who may attack whom."""

from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.units import Unit


def targets(position: Position, unit: Unit) -> list[Hex]:
    """The hexes that it may still attack in this Player-Turn, from where it is."""
    return []
