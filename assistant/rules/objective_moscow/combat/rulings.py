"""The optional nuclear rules, and the readings of 11.0 to 13.0 that players may dispute."""

from assistant.switches import Option, Ruling

NUCLEAR_WEAPONS = Option(
    "nuclear", "12.0", on="Units may make nuclear attacks, at the risk of Armageddon.", off="Nobody goes nuclear."
)
NO_SHIFT_ONTO_THE_TABLE = Ruling(
    "no-shift-onto-the-table",
    "11.52",
    on="An attack at under 1-4 is Ae before any shift.",
    off="A shift lifts an attack at under 1-4 onto the table.",
)
ZEROS_ARE_ALONE = Ruling(
    "zeros-are-alone",
    "11.93",
    on="Several units with no Defense Strength fall to land units just as one does.",
    off="Several units with no Defense Strength are attacked on the last column.",
)
EACH_ZERO_COUNTS_ONE = Ruling(
    "each-zero-counts-one",
    "11.34",
    on="Against aircraft alone, a unit with no Defense Strength counts 1 even in a stack that has some.",
    off="Against aircraft alone, such a unit adds nothing to a stack that has a Defense Strength.",
)
HALVED_AGAINST_SHIPS = Ruling(
    "halved-against-ships",
    "13.13",
    on="Aircraft are halved against naval units, as they are when alone against land units.",
    off="Aircraft attack naval units at full strength.",
)
HOVERCRAFT_IGNORE_BLOCKS = Ruling(
    "hovercraft-ignore-blocks",
    "13.53",
    on="Hovercraft may attack across a blocked hexside.",
    off="Hovercraft may cross a blocked hexside, but not attack across it.",
)
MISSILES_ADD_UP = Ruling(
    "missiles-add-up",
    "13.63",
    on="Each cruise missile brigade in an attack shifts it a column.",
    off="Cruise missiles shift an attack one column, however many brigades there are.",
)
BOMBERS_NEED_A_HEADQUARTERS = Ruling(
    "bombers-need-a-headquarters",
    "12.11",
    on="A Soviet bomber makes a nuclear attack only on a hex next to a Soviet headquarters.",
    off="A Soviet bomber needs no headquarters for a nuclear attack.",
)
SHIFTED_OFF_THE_TABLE = Ruling(
    "shifted-off-the-table",
    "12.12",
    on="A nuclear attack that terrain shifts past the first column has no effect.",
    off="Terrain shifts a nuclear attack no further than the first column.",
)

SWITCHES = (
    *(NUCLEAR_WEAPONS, NO_SHIFT_ONTO_THE_TABLE, ZEROS_ARE_ALONE, EACH_ZERO_COUNTS_ONE, HALVED_AGAINST_SHIPS),
    *(HOVERCRAFT_IGNORE_BLOCKS, MISSILES_ADD_UP, BOMBERS_NEED_A_HEADQUARTERS, SHIFTED_OFF_THE_TABLE),
)
