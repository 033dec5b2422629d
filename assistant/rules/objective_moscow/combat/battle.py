"""One attack as it was declared, and the parts that units can play in it."""

from dataclasses import dataclass

from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.rules.objective_moscow.units import CRUISE_MISSILE, is_hq, is_land
from assistant.units import Unit


@dataclass(frozen=True)
class Battle:
    by: tuple[str, ...]
    on: tuple[str, ...]
    target: Hex
    points: int = 0
    """Nuclear Points. With none, the attack is conventional."""

    def attackers(self, position: Position) -> list[Unit]:
        return position.on_map(self.by)

    def defenders(self, position: Position) -> list[Unit]:
        return [unit for unit in position.on_map(self.on) if unit.location == self.target]


def is_missile(unit: Unit) -> bool:
    return unit.face.type == CRUISE_MISSILE


def is_hollow(unit: Unit) -> bool:
    """11.91 A division that turns out to have no strength at all."""
    if unit.is_untried or not is_land(unit) or is_hq(unit) or is_missile(unit):
        return False
    return not (unit.strength.attack or unit.strength.defense)


def only_defends(unit: Unit) -> bool:
    """11.92"""
    return not (unit.is_untried or is_missile(unit) or unit.strength.attack) and unit.strength.defense > 0


def has_punch(unit: Unit) -> bool:
    """Whether it may bring strength to an attack."""
    return not is_missile(unit) and (unit.is_untried or unit.strength.attack > 0)


def is_troops(unit: Unit) -> bool:
    """Whether it makes an attack one by land units (11.33, 11.91, 13.63)."""
    return is_land(unit) and not (is_missile(unit) or is_hollow(unit) or only_defends(unit))
