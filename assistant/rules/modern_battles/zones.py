"""6.0 Zones of Control."""

from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.maybe import Maybe
from assistant.rules.common.combat import enemy_hexes
from assistant.rules.modern_battles.hooks import hooks
from assistant.units import Unit


def zone(position: Position, unit: Unit) -> dict[Hex, Maybe]:
    """The hexes that it may control: those around it, less any that are prohibited to movement (6.14)."""
    controls = hooks(position).controls
    around = {label: controls(position, unit, label) for label in position.setting.crossings(unit.location)}
    return {label: controlled for label, controlled in around.items() if controlled.possibly}


@remembered
def enemy_control(position: Position, side: str, ignoring: str = "") -> dict[Hex, Maybe]:
    """The hexes that an enemy may control. `ignoring` is a mark on those that do not count."""
    found: dict[Hex, Maybe] = {}
    for enemy in position.enemies(side):
        for label, controlled in zone(position, enemy).items() if ignoring not in enemy.marks else ():
            found[label] = found[label] | controlled if label in found and not controlled.surely else controlled
    return found


@remembered
def enemy_zones(position: Position, side: str) -> frozenset[Hex]:
    """The hexes that an enemy is known to control."""
    return frozenset(label for label, controlled in enemy_control(position, side).items() if controlled.surely)


def barred_hexes(position: Position, side: str) -> dict[Hex, str]:
    """Where the enemy stops a traced line, in words."""
    barred = dict.fromkeys(enemy_zones(position, side), "an enemy zone of control")
    return barred | dict.fromkeys(enemy_hexes(position, side), "an enemy unit")
