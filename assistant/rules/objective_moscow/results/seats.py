"""Who picks for some units."""

from collections.abc import Iterable

from assistant.engine.position import Position
from assistant.rules.common.marks import FOR_NOW
from assistant.rules.objective_moscow.terms import PLAY_BY_MAIL
from assistant.units import Unit

OWNER_RETREATS = FOR_NOW + "owner-retreats"
"""Set, by mail, while the attacker has given no legal route."""


def owners(position: Position, units: Iterable[Unit]) -> tuple[str, ...]:
    """A Neutral has no seat, so anyone may act for it."""
    sides = {unit.side for unit in units}
    return tuple(side for side in position.all_sides if side in sides) or position.all_sides


def route_pickers(position: Position, units: Iterable[Unit]) -> tuple[str, ...]:
    """23.12"""
    is_attackers = position.is_on(PLAY_BY_MAIL) and not position.word(OWNER_RETREATS)
    return (position.state.phasing,) if is_attackers else owners(position, units)
