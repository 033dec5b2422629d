"""The readings of 11.5 to 11.8 that the players may change."""

from assistant.switches import Ruling, Topic

EVEN_EXCHANGE = Ruling(
    "even-exchange",
    "11.52",
    on="An exchange between equal Personnel Points eliminates every unit on both sides.",
    off="With equal Personnel Points the defenders are eliminated, and the attackers keep any units worth none.",
)
AIRCRAFT_SHARE_EXCHANGES = Ruling(
    "aircraft-share-exchanges",
    "11.52",
    on="Aircraft that attack along with land units count one point each in an exchange, and may be lost in it.",
    off="Aircraft take part in an exchange only when no land unit attacks with them.",
)
DISPLACE_BEFORE_DYING = Ruling(
    "displace-before-dying",
    "11.63",
    on="A vacant route that is too short is no route, so the unit may displace friends instead.",
    off="A unit that can step into a vacant hex must, even if it is then eliminated.",
    topic=Topic.RETREAT,
)
FEWEST_DISPLACED = Ruling(
    "fewest-displaced",
    "11.72",
    on="A retreat that must displace friends goes through as few of their hexes as it can.",
    off="Once no route is vacant, a retreat may go through any friends.",
    topic=Topic.RETREAT,
)
PURSUIT_OF_THE_CUT_OFF = Ruling(
    "pursuit-of-the-cut-off",
    "11.83",
    on="A unit that is eliminated part-way through its retreat leaves a path up to the hex in which it fell.",
    off="A unit that is eliminated part-way through its retreat leaves only the hex in which it fought.",
)
RULINGS = (EVEN_EXCHANGE, AIRCRAFT_SHARE_EXCHANGES, DISPLACE_BEFORE_DYING, FEWEST_DISPLACED, PURSUIT_OF_THE_CUT_OFF)
