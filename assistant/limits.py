"""How much a file may hold: over ten times the largest game. `docs/limits.md` sets each figure beside real use."""

from assistant.errors import BadInput

MOST_HEXES, MOST_SHEETS, MOST_JOINS = 120_000, 64, 256
"""Of one board. A game's folder may have that many hexes in all its maps together."""
MOST_UNITS, MOST_FORCES = 20_000, 1_000
"""Of a position or a scenario. A file's mixes and rosters may list that many counters besides."""
MOST_FILES = 100
"""Of a game's maps, and of its scenarios."""
MOST_ORDERS = 20_000
DEEPEST, MOST_PARTS = 16, 300_000
"""Of a TOML file's tables and lists."""
MOST_MISTAKES = 1_000
LARGEST_ROW = 50_000_000
"""Bytes of one position in a saved game, unpacked."""


def at_most(limit: int, count: int, things: str) -> None:
    if count > limit:
        raise BadInput(f"too many {things}: the limit is {limit:,}")
