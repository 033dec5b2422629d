"""The marks that these rules put on units, and the names of their ledgers. Saved games store both."""

from assistant.hexes import Hex

MOVED = "moved"
ENGAGED = "engaged"
"""It was next to a unit that has attacked, so it stays owed an attack wherever that unit has gone (7.11)."""
FOUGHT = "fought"
"""It has attacked, barraged or given final protective fire in this phase."""
ATTACKED = "attacked"
ADVANCED = "advanced"
DISPLACED = "displaced"
SHAKEN = "shaken"
"""A gun that was driven back in its own Combat Phase, and so gives no fire in the enemy's next (8.41)."""

FOR_THE_PHASE = (MOVED, ENGAGED, FOUGHT, ATTACKED, ADVANCED, DISPLACED)

TABLE = "table"
AIR = "air/"
ENTERED = "entered/"


def air_key(side: str) -> str:
    """Ground Support Points left in this phase. With no entry, the players keep count themselves."""
    return AIR + side


def entered_key(label: Hex) -> str:
    return ENTERED + label


def arrival_key(force: str) -> str:
    return f"arrival/{force}"


def active_since_key(side: str) -> str:
    return f"active-since/{side}"
