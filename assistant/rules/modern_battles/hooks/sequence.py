"""Hooks into the sequence of play."""

from collections.abc import Iterable

from assistant.engine.position import Position
from assistant.engine.state import Step


class SequenceHooks:
    def before_turn(self, position: Position) -> Iterable[Step]:
        """The interphase. A position may be taken up after it, so no later step may count on its having run."""
        return ()

    def before_movement(self, position: Position) -> Iterable[Step]:
        return ()

    def before_combat(self, position: Position) -> Iterable[Step]:
        return ()
