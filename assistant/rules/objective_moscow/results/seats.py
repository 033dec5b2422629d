"""Who picks for some units."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.rules.objective_moscow.terms import PLAY_BY_MAIL
from assistant.units import Unit


@dataclass(frozen=True)
class Retreating(Step):
    units: tuple[str, ...]
    """Those that have yet to go."""
    is_left_to_owner: bool = field(default=False, kw_only=True)
    """By mail, once the attacker has declined to pick the routes."""


def owners(position: Position, units: Iterable[Unit]) -> tuple[str, ...]:
    """A Neutral has no seat, so anyone may act for it."""
    sides = {unit.side for unit in units}
    return tuple(side for side in position.all_sides if side in sides) or position.all_sides


def route_pickers(position: Position, units: Iterable[Unit]) -> tuple[str, ...]:
    """23.12"""
    is_left = any(isinstance(step, Retreating) and step.is_left_to_owner for step in position.state.steps)
    is_attackers = position.is_on(PLAY_BY_MAIL) and not is_left
    return (position.state.phasing,) if is_attackers else owners(position, units)
