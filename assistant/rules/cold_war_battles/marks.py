"""The names of these rules' own phases, marks on units, and ledgers. Saved games store them all."""

from assistant.rules.common.marks import ADVANCED, ATTACKED, ENGAGED, ENTERED, FOR_NOW, FOUGHT, MOVED

REINFORCEMENT, RECOVERY = "reinforcement", "recovery"

PLACED = "placed"
"""It has been put on the map in this phase, and may still be shifted."""
RETREATED = "retreated"
FOR_THE_PHASE = (MOVED, ENGAGED, FOUGHT, ATTACKED, ADVANCED, PLACED, RETREATED)

MARCHED = "marched"
"""It has moved in this player turn."""
SCOUTING = "scouting"
"""It has made its recon of this player turn."""
FOR_THE_PLAYER_TURN = (MARCHED, SCOUTING)

CONCEALED = "concealed"
"""Its back is known to the game because its owner turned it untried again, and not from a recon."""

LAST_MOVED = f"{FOR_NOW}last-moved"
LEDGERS_FOR_THE_PHASE = (ENTERED, FOR_NOW)
FOR_THE_TURN = "turn/"
"""Begins the name of a ledger that lasts until the next Game-Turn begins."""
