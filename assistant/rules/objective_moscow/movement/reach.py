"""5.0 Where a unit can go."""

from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.rules.common.reach import Searches
from assistant.search import Paths
from assistant.units import Unit


def reach(position: Position, unit: Unit) -> Searches:
    """In the phase in hand, or else as in its side's next Land Movement Phase."""
    raise NotImplementedError


def reach_for(position: Position, unit: Unit, points: int) -> Searches:
    """With so many whole Movement Points, no bonus and no least move: for the moves before the game (19.22)."""
    raise NotImplementedError


def sure_paths(position: Position, unit: Unit, points: int) -> Paths:
    """The same, counting only what is certain on the map as entered (19.16)."""
    raise NotImplementedError


def moves(position: Position, unit: Unit) -> dict[Hex, int]:
    """For `hexsight ask`: at the start of its side's Land Movement Phase."""
    raise NotImplementedError
