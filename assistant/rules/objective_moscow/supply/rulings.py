"""Where the supply rules can be read in two ways."""

from assistant.switches import Ruling

HQS_DRAW_ON_PORTS = Ruling(
    "hqs-draw-on-ports",
    "6.22",
    on="A headquarters takes one of a port's places, and passes supply on only if it has one.",
    off="A headquarters takes none of a port's places. The units that trace through it still do.",
    spelling="HQs draw on ports",
)
AIRBASES_DRAW_FREELY = Ruling(
    "airbases-draw-freely",
    "6.41",
    on="It is the airbase that traces supply, so aircraft take none of a port's places.",
    off="Each air unit takes one of a port's places.",
)
NEUTRALS_BLOCK_SUPPLY = Ruling(
    "neutrals-block-supply",
    "6.27",
    on="A Neutral's land units block supply lines as an Enemy's do.",
    off="Supply lines pass through a Neutral's land units.",
)
SPACE_MARINES_TURN = Ruling(
    "space-marines-turn",
    "13.73",
    on="Space Marines need no supply line until their own Player-Turn of the Game-Turn after they land.",
    off="Space Marines need no supply line until the end of the Game-Turn after they land.",
)
RULINGS = (HQS_DRAW_ON_PORTS, AIRBASES_DRAW_FREELY, NEUTRALS_BLOCK_SUPPLY, SPACE_MARINES_TURN)
