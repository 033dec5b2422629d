"""Questions that come up again and again, and so must not be put again once they have been skipped."""

from collections.abc import Iterable

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.facts import Need

SKIPPED = "skipped/"
"""With a fact's key, a ledger that says that the players would rather not give it in this game."""


def unasked(position: Position, needs: Iterable[Need]) -> list[Need]:
    return [need for need in needs if SKIPPED + need.fact not in position.state.ledger]


def ask_once(play: Play, needs: Iterable[Need]) -> bool:
    """As `Play.require`: False means that the players decide by hand."""
    needs = list(needs)
    fresh = unasked(play.now, needs)
    play.require(fresh)
    for need in fresh:
        play.note(SKIPPED + need.fact, 1)
    return not needs
