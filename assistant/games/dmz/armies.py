"""The sides and the kinds of unit in DMZ."""

from assistant.engine.position import Position
from assistant.units import Unit

NORTH, SOUTH = "north", "south"
AMERICAN = "american"


def is_commando(unit: Unit) -> bool:
    return unit.face.type == "commando"


def is_infantry(unit: Unit) -> bool:
    return unit.face.type in ("infantry", "mountain", "parachute")


def is_tank(unit: Unit) -> bool:
    return unit.face.type == "armor"


def is_invasion(position: Position) -> bool:
    """Counterstroke is not, and ignores 16.0, 18.0 and 20.0."""
    return position.scenario.special.flag("invasion")
