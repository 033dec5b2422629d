"""A retreat, for `hexsight ask`."""

from assistant.engine.position import Position
from assistant.engine.rules import Retreats
from assistant.units import Unit


def retreats(position: Position, unit: Unit, length: int) -> Retreats:
    raise NotImplementedError
