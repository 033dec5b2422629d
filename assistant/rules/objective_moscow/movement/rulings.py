"""Where the rules of movement can be read in two ways."""

from assistant.switches import Ruling

HALF_POINTS_COUNT = Ruling(
    "half-points-count",
    "4.2",
    on="A supplied unit keeps the half point when its allowance is halved: 5 becomes 2½.",
    off="A halved allowance is always rounded down.",
)
ROADS_BRIDGE_RIVERS = Ruling(
    "roads-bridge-rivers",
    "5.31",
    on="A step along a road pays the road's cost alone, even over a river.",
    off="A step along a road also pays for any river that it crosses.",
)
ZONES_CROSS_WATER = Ruling(
    "zones-cross-water",
    "7.13",
    on="An all-sea hexside does not stop a Zone of Control.",
    off="An all-sea hexside stops a Zone of Control, as a blocked one does.",
)
LONE_UNITS_SHUN_ZONES = Ruling(
    "lone-units-shun-zones",
    "11.93",
    on="Artillery or a headquarters with no defense is also lost if its own side leaves it alone in an enemy zone.",
    off="Artillery or a headquarters with no defense is lost only when an enemy moves up to it.",
)
WEATHER_DOUBLES_ZONES = Ruling(
    "weather-doubles-zones",
    "17.21",
    on="Rain and snow also double the point for leaving an enemy Zone of Control.",
    off="Leaving an enemy Zone of Control costs one point in any weather.",
)
RULINGS = (HALF_POINTS_COUNT, ROADS_BRIDGE_RIVERS, ZONES_CROSS_WATER, LONE_UNITS_SHUN_ZONES, WEATHER_DOUBLES_ZONES)
