"""17.0 Weather."""

from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.rules.objective_moscow.chapter import Chapter


class Weather(Chapter):
    pass


CLOUDS, RAIN, SNOW, FREEZE = "clouds", "rain", "snow", "freeze"


def hexes_under(position: Position, *kinds: str) -> frozenset[Hex]:
    """Those that are known to have one of these kinds of weather in this turn."""
    return frozenset()
