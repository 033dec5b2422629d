"""A full collection of garbage walks every hex and module: up to 0.2 s in a large game, in the middle of a tap."""

import gc

THRESHOLDS = (2000, 10, 30)
"""A full collection after 600,000 new objects, or about a hundred moves of the largest game."""


def collect_less() -> None:
    """For a process that is a host and nothing else. Whatever it holds now is never walked, or freed, again."""
    gc.freeze()
    gc.set_threshold(*THRESHOLDS)
