"""Our readings of the standard rules, where players could fairly prefer another."""

from assistant.switches import Ruling, Topic

BARRAGE_MEETS_DUTY = Ruling(
    "barrage-meets-the-duty",
    "7.11",
    "Barrage or Ground Support alone meets the duty to attack a defender in contact.",
    "A defender in contact must be attacked by a unit in contact.",
)
COLUMN_BEFORE_SHIFT = Ruling(
    "column-before-shift",
    "7.42",
    "Any differential over +12 is the +12 column before terrain shifts it.",
    "Each 3 points over +12 cancel one column of shift.",
    Topic.ATTACK,
)
PRINTED_EXCHANGE = Ruling(
    "printed-exchange",
    "7.65",
    "An exchange counts printed strengths, with no final protective fire.",
    "An exchange counts the strengths as they fought, with the defender's final protective fire.",
)
UNPAID_EXCHANGE = Ruling(
    "unpaid-exchange",
    "7.65",
    "Attackers too weak to pay for Ex or Ax all die, and the defender still suffers the whole result.",
    "Attackers too weak to pay for Ex or Ax all die, and the defender is unharmed.",
)
ZONES_AFTER_BR = Ruling(
    "zones-after-br",
    "7.65",
    "On Br the attackers must keep out of the zones that the defenders have after retreating.",
    "On Br the attackers ignore the zones of the defenders that have just retreated.",
    Topic.RETREAT,
    spelling="Zones after Br",
)
DISPLACE_BEFORE_DYING = Ruling(
    "displace-before-dying",
    "7.73",
    "A vacant route that ends in elimination is no route, so the unit displaces friends instead.",
    "A unit with a vacant hex to go to must take it, even if it then cannot finish its retreat.",
    Topic.RETREAT,
)
RETREAT_OUTWARD = Ruling(
    "retreat-outward",
    "7.74",
    "Each hex of a retreat is one farther from where it began.",
    "A retreat counts the hexes entered, whichever way they lead.",
    Topic.RETREAT,
)
FEWEST_DISPLACED = Ruling(
    "fewest-displaced",
    "7.82",
    "A retreat that must displace takes a route with the fewest friends on it.",
    "A retreat that must displace may take any route.",
    Topic.RETREAT,
)
DEFENDER_ADVANCES = Ruling(
    "defender-advances",
    "7.91",
    "The defender may advance after A1, as after Ae.",
    "The defender may advance only after Ae.",
)
GUNS_IN_CONTACT = Ruling(
    "guns-in-contact",
    "8.15",
    "Guns in contact with no other ground unit use the Mobile table, and need D2 or better.",
    "A gun in contact makes an ordinary attack, on either table.",
    Topic.ATTACK,
)
FIRE_ONCE = Ruling(
    "protective-fire-once",
    "8.41",
    "A gun gives final protective fire once in each enemy Combat Phase.",
    "A gun may give final protective fire against every attack.",
)

STANDARD_RULINGS = (
    BARRAGE_MEETS_DUTY,
    COLUMN_BEFORE_SHIFT,
    PRINTED_EXCHANGE,
    UNPAID_EXCHANGE,
    ZONES_AFTER_BR,
    DISPLACE_BEFORE_DYING,
    RETREAT_OUTWARD,
    FEWEST_DISPLACED,
    DEFENDER_ADVANCES,
    GUNS_IN_CONTACT,
    FIRE_ONCE,
)
