"""Hooks into the sequence of play and the score."""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.hexes import Hex
from assistant.units import Unit


@dataclass(frozen=True)
class Holding:
    """Points that a side gets if the game ends as things stand."""

    text: str
    points: int | None
    """None while they turn on a place that nobody has entered."""
    case: str
    hexes: tuple[Hex, ...] = ()


class SequenceHooks:
    def random_event(self, position: Position) -> Iterable[Step]:
        """5.0 From the second turn on."""
        return ()

    def before_reinforcing(self, position: Position) -> Iterable[Step]:
        """A position may be taken up in the middle of the phase, so each must know if it has been done."""
        return ()

    def before_placing(self, position: Position) -> Iterable[Step]:
        """The same, once the counters that are due have been listed."""
        return ()

    def keep_up(self, play: Play) -> None:
        """For rules that take effect at once. It follows every move, loss and correction, and must push no step."""
        return

    def count_loss(self, play: Play, unit: Unit) -> None:
        """It has just been eliminated: give its points, and put it where it belongs."""
        return

    def holdings(self, position: Position, side: str) -> Iterable[Holding]:
        return ()
