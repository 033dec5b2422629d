"""Words for a game that the higher count wins."""

from collections.abc import Mapping


def leader_words(counts: Mapping[str, int], verb: str) -> str:
    """The start of a sentence, which the caller ends with what was counted."""
    ranked = sorted(counts, key=counts.__getitem__, reverse=True)
    figures = " to ".join(str(counts[name]) for name in ranked)
    if counts[ranked[0]] == counts[ranked[1]]:
        return f"A draw, at {figures}"
    return f"The {ranked[0]} side {verb}, by {figures}"
