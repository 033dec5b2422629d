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
    return _control_by(position, _exerting(position, side, ignoring))


def enemy_control_around(position: Position, side: str, start: Hex, ignoring: str = "") -> dict[Hex, Maybe]:
    """The same, but right only for the neighbours of one hex. A retreat need not look at the whole front."""
    near = position.board.grid.around([start], 2)
    return _control_by(position, [enemy for enemy in _exerting(position, side, ignoring) if enemy.location in near])


@remembered
def _exerting(position: Position, side: str, ignoring: str) -> list[Unit]:
    return [enemy for enemy in position.enemies(side) if ignoring not in enemy.marks]


@remembered
def _zone_of(position: Position, unit_id: str) -> dict[Hex, Maybe]:
    return zone(position, position.unit(unit_id))


def _control_by(position: Position, enemies: list[Unit]) -> dict[Hex, Maybe]:
    found: dict[Hex, Maybe] = {}
    for enemy in enemies:
        for label, controlled in _zone_of(position, enemy.id).items():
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
