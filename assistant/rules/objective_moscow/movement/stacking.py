"""8.0 Stacking."""

from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.maybe import Maybe, known
from assistant.rules.objective_moscow.alliances import on_the_ground
from assistant.units import Unit


def has_room(position: Position, unit: Unit, label: Hex) -> Maybe:
    """For a land unit, as the others now stand."""
    return known(sum(other.id != unit.id for other in on_the_ground(position).get(label, ())) < 3)
