"""Our readings of Yugoslavia's exclusive rules."""

from assistant.switches import Ruling, Topic

TOWNS_SLOW_PARATROOPS = Ruling(
    "towns-slow-paratroops",
    "15.12",
    "The militia's town costs hold even for a unit with an allowance of 4.",
    "A unit with an allowance of 4 pays 1 for a town, as for any terrain.",
    Topic.MOVE,
)
RIVERS_SLOW_CLIMBERS = Ruling(
    "rivers-slow-climbers",
    "15.13",
    "A unit with an allowance of 4 still pays 3 more for a river.",
    "A unit with an allowance of 4 pays only 1 more for a river.",
    Topic.MOVE,
)
HELICOPTER_IGNORES_ROADS = Ruling(
    "helicopter-ignores-roads",
    "16.11",
    "The helicopter pays 1 a hex, even along a road.",
    "The helicopter may use the road rate.",
    Topic.MOVE,
)
SCATTER_KILLS = Ruling(
    "scatter-kills",
    "18.13",
    "Paratroops that scatter into a city or off the map are eliminated.",
    "Paratroops that scatter into a city land safely, and those that would leave the map land on target.",
)
FIRE_IS_MOBILE = Ruling(
    "fire-is-mobile",
    "19.0",
    "Guns and Ground Support alone have no choice of table, as 8.15 says.",
    "Guns and Ground Support alone may use either table.",
)
AIR_FOR_YUGOSLAVS = Ruling(
    "air-for-yugoslav-attacks",
    "20.11",
    "An ally's Ground Support may join a Yugoslav attack.",
    "An ally's Ground Support may not join an attack by Yugoslav units alone.",
    spelling="Air for Yugoslav attacks",
)
ANY_SCORE_BEATS_NONE = Ruling(
    "any-score-beats-none",
    "21.29",
    "Any points against none are a Decisive victory.",
    "No points count as 1 in the ratio.",
    Topic.SCORE,
)

RULINGS = (
    TOWNS_SLOW_PARATROOPS,
    RIVERS_SLOW_CLIMBERS,
    HELICOPTER_IGNORES_ROADS,
    SCATTER_KILLS,
    FIRE_IS_MOBILE,
    AIR_FOR_YUGOSLAVS,
    ANY_SCORE_BEATS_NONE,
)
