"""17.0 Weather."""

from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.weather_areas import CLOUDS, FREEZE, RAIN, SNOW, hexes_under

__all__ = ["CLOUDS", "FREEZE", "RAIN", "SNOW", "Weather", "hexes_under"]


class Weather(Chapter):
    pass
