"""The names of these rules' own marks on units, and ledgers. Saved games store them all."""

from assistant.rules.common.marks import ADVANCED, ATTACKED, ENGAGED, ENTERED, FOR_NOW, FOUGHT, MOVED

DISPLACED = "displaced"
RECOILED = "recoiled"
"""A defender that has just retreated on a Br."""
SHAKEN = "shaken"
"""A gun that was driven back in its own Combat Phase, and so gives no fire in the enemy's next (8.41)."""

FOR_THE_PHASE = (MOVED, ENGAGED, FOUGHT, ATTACKED, ADVANCED, DISPLACED, RECOILED)

TABLE = "table"
AIR = "air/"
SPENT = "spent/"
LEDGERS_FOR_THE_PHASE = (TABLE, AIR, ENTERED, SPENT, FOR_NOW)


def air_key(side: str) -> str:
    """Ground Support Points left in this phase. With no entry, the players keep count themselves."""
    return AIR + side


def spent_keys(unit: str) -> tuple[str, str]:
    """The least and the most that its move has cost so far."""
    return f"{SPENT}least/{unit}", f"{SPENT}most/{unit}"


def exit_key(unit: str) -> str:
    """The edge by which it left."""
    return f"exit/{unit}"


def active_since_key(side: str) -> str:
    return f"active-since/{side}"
