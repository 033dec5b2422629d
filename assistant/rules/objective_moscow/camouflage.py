"""14.0 Camouflage."""

from assistant.engine.position import Position
from assistant.rules.objective_moscow.chapter import Chapter
from assistant.units import Unit


class Camouflage(Chapter):
    pass


def is_hidden_from(position: Position, side: str, unit: Unit) -> bool:
    """Whether a side may know only that the unit is there. No form, preview or log line may then tell more."""
    return False
