"""14.0 Naming a unit in words that every side reads."""

from assistant.engine.position import Position
from assistant.rules.objective_moscow.camouflage import is_hidden_from
from assistant.units import Unit


def is_in_plain_sight(position: Position, unit: Unit) -> bool:
    return not any(is_hidden_from(position, side, unit) for side in position.all_sides)


def public_name(position: Position, unit: Unit) -> str:
    return (
        position.name(unit)
        if is_in_plain_sight(position, unit)
        else f"A camouflaged {position.side_name(unit.side)} unit"
    )
