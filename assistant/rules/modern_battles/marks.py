"""The names of these rules' phases, marks on units, and ledgers. Saved games store them all."""

from assistant.hexes import Hex

MOVEMENT, COMBAT = "movement", "combat"

MOVED = "moved"
ENGAGED = "engaged"
"""It was next to a unit that has attacked, so it stays owed an attack wherever that unit has gone (7.11)."""
FOUGHT = "fought"
"""It has attacked, barraged or given final protective fire in this phase."""
ATTACKED = "attacked"
ADVANCED = "advanced"
DISPLACED = "displaced"
RECOILED = "recoiled"
"""A defender that has just retreated on a Br."""
SHAKEN = "shaken"
"""A gun that was driven back in its own Combat Phase, and so gives no fire in the enemy's next (8.41)."""

FOR_THE_PHASE = (MOVED, ENGAGED, FOUGHT, ATTACKED, ADVANCED, DISPLACED, RECOILED)

TABLE = "table"
AIR = "air/"
ENTERED = "entered/"
SPENT = "spent/"
FOR_NOW = "phase/"
"""Begins the name of any other ledger that lasts only for the phase."""
LEDGERS_FOR_THE_PHASE = (TABLE, AIR, ENTERED, SPENT, FOR_NOW)


def air_key(side: str) -> str:
    """Ground Support Points left in this phase. With no entry, the players keep count themselves."""
    return AIR + side


def entered_key(label: Hex) -> str:
    return ENTERED + label


def spent_keys(unit: str) -> tuple[str, str]:
    """The least and the most that its move has cost so far."""
    return f"{SPENT}least/{unit}", f"{SPENT}most/{unit}"


def exit_key(unit: str) -> str:
    """The edge by which it left."""
    return f"exit/{unit}"


def arrival_key(force: str) -> str:
    return f"arrival/{force}"


def active_since_key(side: str) -> str:
    return f"active-since/{side}"
