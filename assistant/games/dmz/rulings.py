"""DMZ's optional rule, and our readings of its exclusive ones."""

from assistant.switches import Option, Ruling, Topic

B1_BOMBERS = Option(
    "b-1-bombers",
    "19.3",
    "B-1 bombers replace the B-52s: any hex, always on the +12 column.",
    "The bombers are B-52s.",
    spelling="B-1 bombers",
)
FAST_TRAILS = Ruling(
    "fast-trails",
    "15.11",
    "ROK and US units with an allowance of 8 pay ¼ on a trail, as printed.",
    "ROK and US units with an allowance of 8 pay the chart's 1 on a trail.",
    Topic.MOVE,
)
TANKS_USE_TRAILS = Ruling(
    "tanks-use-trails",
    "15.21",
    "A trail is a secondary road, and takes tanks into rough and mountains.",
    "Only a road takes tanks into rough and mountains.",
    Topic.MOVE,
)
ROADS_CROSS_THE_DMZ = Ruling(
    "roads-cross-the-dmz",
    "16.0",
    "A road or trail keeps its rate in the DMZ.",
    "A DMZ hex costs 3 even by road or trail.",
    Topic.MOVE,
    spelling="Roads cross the DMZ",
)
RIVERS_COST_ON_ROADS = Ruling(
    "rivers-cost-on-roads",
    "12.0",
    "A river or stream costs extra even where a road or trail crosses it.",
    "A road or trail crosses a river or stream at no extra cost.",
    Topic.MOVE,
)
AIR_ROUNDS_PER_ATTACK = Ruling(
    "air-rounds-per-attack",
    "17.25",
    "The Ground Support in one combat is added up, and then halved and rounded down.",
    "Each Ground Support Point is halved and rounded down by itself, so a halved point is worth nothing.",
    Topic.ATTACK,
)
SURPRISE_LAST = Ruling(
    "surprise-last",
    "22.17",
    "Terrain shifts first, and stops at the edge of the table; surprise shifts from there.",
    "Terrain and surprise are netted before the edge of the table stops either.",
    Topic.ATTACK,
)
ABSENT_ARE_RELEASED = Ruling(
    "absent-are-released",
    "22.17",
    "US units that have yet to arrive do not keep the ROK player off the Active table.",
    "The ROK player may not use the Active table until every US unit has arrived.",
)
MECHANIZED_ARE_REPLACED = Ruling(
    "mechanized-are-replaced",
    "21.0",
    "Replacement Points bring back mechanized infantry too.",
    "Replacement Points do not bring back mechanized infantry.",
)
COMMANDOS_TAKE_NOTHING = Ruling(
    "commandos-take-nothing",
    "22.19",
    "The commando neither wins by entering Seoul, nor takes a city, nor counts as an exit.",
    "The commando counts for victory like any other unit.",
    Topic.SCORE,
)
CITIES_ARE_MANNED = Ruling(
    "cities-are-manned",
    "22.19",
    "Being last through a city counts only for the North's Substantive victory. The rest need a unit in it.",
    "A city counts for the side that was last in it, at every level of victory.",
    Topic.SCORE,
)
DRAWS_SHIFT = Ruling(
    "draws-shift",
    "22.19",
    "If no condition is met the game is a draw, which the modifiers then shift.",
    "If no condition is met the game is a draw, whatever the modifiers.",
    Topic.SCORE,
)
REBUILT_ARE_NOT_LOST = Ruling(
    "rebuilt-are-not-lost",
    "22.39",
    "A unit that Replacement Points have brought back no longer counts as lost.",
    "Every unit that the North has lost counts, even if it was brought back.",
    Topic.SCORE,
)

SWITCHES = (
    B1_BOMBERS,
    RIVERS_COST_ON_ROADS,
    FAST_TRAILS,
    TANKS_USE_TRAILS,
    ROADS_CROSS_THE_DMZ,
    AIR_ROUNDS_PER_ATTACK,
    MECHANIZED_ARE_REPLACED,
    SURPRISE_LAST,
    ABSENT_ARE_RELEASED,
    COMMANDOS_TAKE_NOTHING,
    CITIES_ARE_MANNED,
    DRAWS_SHIFT,
    REBUILT_ARE_NOT_LOST,
)
