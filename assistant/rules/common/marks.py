"""The names of the phases, marks on units, and ledgers that the systems share. Saved games store them all."""

from assistant.hexes import Hex

MOVEMENT, COMBAT = "movement", "combat"

MOVED = "moved"
ENGAGED = "engaged"
"""It was owed an attack by a unit that has since fought, so it stays owed one wherever that unit has gone."""
FOUGHT = "fought"
"""It has attacked, barraged or given final protective fire in this phase."""
ATTACKED = "attacked"
ADVANCED = "advanced"

ENTERED = "entered/"
FOR_NOW = "phase/"
"""Begins the name of any other ledger that lasts only for the phase."""


def entered_key(label: Hex) -> str:
    """How many reinforcements have come in by that hex in this phase."""
    return ENTERED + label


def arrival_key(force: str) -> str:
    return f"arrival/{force}"
