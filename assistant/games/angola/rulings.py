"""Angola's optional rule, and the readings of its special rules that players may dispute."""

from assistant.switches import Option, Ruling

BOUGHT_REINFORCEMENTS = Option(
    "bought-reinforcements",
    "17.25",
    on="Each side may call for more units, at a cost in victory points (also 17.12).",
    off="No side may call for more units.",
)

COMMUNIST_TAC_ONLY_BOMBARDS = Ruling(
    "communist-tac-only-bombards",
    "17.8",
    on="Communist TAC only bombards (12.3), and the air support that 17.8 allows is by gunships.",
    off="Communist TAC also gives close support and final protective fire.",
    spelling="Communist TAC only bombards",
)
COMMUNISTS_ENTER_WEST = Ruling(
    "communists-enter-west",
    "17.10",
    on="Communist reinforcements enter by the north or west edge, which is their own rear.",
    off="Communist reinforcements enter by the north or east edge, as printed.",
)
ONLY_SADF_THREATENS = Ruling(
    "only-sadf-threatens",
    "17.10",
    on="Only an SADF maneuver unit at Cuito Cuanavale brings on the contingency reinforcements.",
    off="A UNITA maneuver unit at Cuito Cuanavale brings on the contingency reinforcements too.",
    spelling="Only SADF threatens",
)
UNITA_GUNS_NEED_UNITA = Ruling(
    "unita-guns-need-unita",
    "17.18",
    on="UNITA artillery supports SADF units only if a UNITA unit is in the combat.",
    off="UNITA artillery supports any combat that has an SADF unit in it, as printed.",
    spelling="UNITA guns need UNITA",
)
GUNS_ROTATE = Ruling(
    "guns-rotate",
    "17.23",
    on="Withdrawn artillery counts its barrage strength towards the seven attack factors.",
    off="Artillery has no attack factor, and is not withdrawn.",
)
EIGHT_IS_FAR_ENOUGH = Ruling(
    "eight-is-far-enough",
    "17.24",
    on="After the set-up, a guerrilla may arrive exactly eight hexes from Cuito Cuanavale.",
    off="A guerrilla always arrives more than eight hexes from Cuito Cuanavale, as in the set-up.",
)
SET_UP_IS_TURN_ONE = Ruling(
    "set-up-is-turn-one",
    "17.26",
    on="The delay of a unit called for in the set-up runs from turn 1, so it comes on turn 2, 3 or 4.",
    off="The delay of a unit called for in the set-up runs from before turn 1, so it comes on turn 1, 2 or 3.",
    spelling="Set-up is turn one",
)

SWITCHES = (
    BOUGHT_REINFORCEMENTS,
    COMMUNIST_TAC_ONLY_BOMBARDS,
    COMMUNISTS_ENTER_WEST,
    ONLY_SADF_THREATENS,
    UNITA_GUNS_NEED_UNITA,
    GUNS_ROTATE,
    EIGHT_IS_FAR_ENOUGH,
    SET_UP_IS_TURN_ONE,
)
