"""5.3 What a step costs."""

from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.maybe import Maybe
from assistant.rules.objective_moscow.geography import ALL_SEA, BLOCKED, SEA, hexside_is
from assistant.units import Unit


def may_step(position: Position, unit: Unit, start: Hex, end: Hex) -> Maybe:
    """Whether the ground allows a step of a retreat or an advance. Units, zones and borders are no concern of it."""
    return ~hexside_is(position, start, end, BLOCKED, ALL_SEA) & ~position.setting.terrain_in(end, [SEA])
