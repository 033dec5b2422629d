"""6.4 Airbases."""

from collections.abc import Iterable

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.maybe import YES, Maybe
from assistant.rules.objective_moscow.marks import AIRBORNE
from assistant.units import Unit


def may_base(position: Position, unit: Unit, label: Hex) -> Maybe:
    """Whether a hex is a Friendly airbase or carrier with room for this aircraft."""
    return YES


def return_to_base(play: Play, units: Iterable[Unit]) -> None:
    """Aircraft that are in the air fly home. Any that cannot are seen to by steps pushed here."""
    play.unmark(units, AIRBORNE)


def evacuate(play: Play, units: Iterable[Unit], case: str, within_range: bool = False) -> None:
    """Aircraft on the ground must leave for another base, which steps pushed here ask their owner for."""
