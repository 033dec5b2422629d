"""6.0 Zones of Control."""

from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.units import Unit


def zone(position: Position, unit: Unit) -> frozenset[Hex]:
    """The six hexes around it, less those that are prohibited to movement (6.14)."""
    return frozenset(position.setting.crossings(unit.location))


@remembered
def enemy_zones(position: Position, side: str) -> frozenset[Hex]:
    return frozenset().union(*(zone(position, enemy) for enemy in position.enemies(side)))


@remembered
def enemy_hexes(position: Position, side: str) -> frozenset[Hex]:
    return frozenset(enemy.location for enemy in position.enemies(side))


def adjacent(position: Position, one: Unit, other: Unit) -> bool:
    """Units with a prohibited hexside between them cannot fight hand to hand, so they do not count as adjacent."""
    return other.location in position.setting.crossings(one.location)


def adjacent_enemies(position: Position, unit: Unit) -> list[Unit]:
    around = position.setting.crossings(unit.location)
    return [other for label in around for other in position.stacks.get(label, ()) if other.side != unit.side]


def barred_hexes(position: Position, side: str) -> dict[Hex, str]:
    """Where the enemy stops a traced line, in words."""
    barred = dict.fromkeys(enemy_zones(position, side), "an enemy zone of control")
    return barred | dict.fromkeys(enemy_hexes(position, side), "an enemy unit")
