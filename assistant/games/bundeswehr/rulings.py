"""Bundeswehr's optional rules, and our readings of its exclusive ones."""

from assistant.switches import Option, Ruling, Topic

NUCLEAR_WEAPONS = Option(
    "nuclear-weapons",
    "15.0",
    "Each side secretly plots nuclear attacks a turn ahead.",
    "No nuclear weapons are used.",
)
LARGE_WEAPONS = Option(
    "large-weapons",
    "15.21",
    "With nuclear weapons, either side may also use any number of 100 and 200 kiloton ones.",
    "There are no 100 or 200 kiloton weapons.",
)
NO_DEFENSIVE_AIR = Ruling(
    "no-defensive-air",
    "17.13",
    "Air points give no final protective fire in any scenario.",
    "Air points may give final protective fire, except in The Soviet Invasion.",
)
TROOPS_FROM_THE_WEST = Ruling(
    "divisional-troops-enter",
    "18.12",
    "The three German divisional units enter by the west edge.",
    "The three German divisional units appear on or next to 1317, with the brigade listed before them.",
)
PASSING_CAPTURES = Ruling(
    "passing-captures",
    "18.19",
    "A city is captured by having been the last to stand in or pass through each of its hexes.",
    "A city is captured only while a Soviet unit stands in it.",
    Topic.SCORE,
)
ZONES_CUT_LINES = Ruling(
    "zones-cut-lines",
    "18.19",
    "A line of communication runs to the east edge, clear of NATO units and their zones.",
    "A line of communication runs to the east edge, clear of NATO units alone.",
    Topic.SCORE,
)
NATO_EXITS_EAST = Ruling(
    "nato-exits-east",
    "18.28",
    "In NATO Counterattack, NATO scores by leaving the east edge.",
    "In NATO Counterattack, NATO scores by leaving the west edge, as printed.",
    Topic.SCORE,
    spelling="NATO exits east",
)
GROUP_EACH_TURN = Ruling(
    "group-on-each-turn",
    "18.36",
    "A group that is listed for two turns comes on both.",
    "A group that is listed for two turns comes once.",
)
EXITS_COUNT_ONCE = Ruling(
    "exits-count-once",
    "18.38",
    "Three Soviet exits raise the level once.",
    "With all six towns, three Soviet exits make a Decisive victory and then raise the level again.",
    Topic.SCORE,
)

SWITCHES = (
    NUCLEAR_WEAPONS,
    LARGE_WEAPONS,
    NO_DEFENSIVE_AIR,
    TROOPS_FROM_THE_WEST,
    PASSING_CAPTURES,
    ZONES_CUT_LINES,
    NATO_EXITS_EAST,
    GROUP_EACH_TURN,
    EXITS_COUNT_ONCE,
)
