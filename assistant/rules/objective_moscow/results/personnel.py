"""3.34 Personnel Values, which only the counters show."""

from assistant.engine.position import Position
from assistant.facts import Need
from assistant.units import Unit


def personnel(position: Position, unit: Unit) -> int | None:
    """None while nobody has entered it, or the unit is untried."""
    return None


def personnel_needs(position: Position, unit: Unit) -> list[Need]:
    return []
