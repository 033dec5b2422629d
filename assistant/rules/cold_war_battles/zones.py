"""8.0 Zones of Control, and who is free of them (22.2, 22.3)."""

from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.maybe import NO, Maybe
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.rulings import IRREGULAR_WARFARE
from assistant.rules.cold_war_battles.units import IRREGULARS, POLICE, SPECIAL_FORCES, is_suppressed
from assistant.units import Unit


def is_irregular(position: Position, unit: Unit) -> bool:
    return unit.face.type in IRREGULARS and position.is_on(IRREGULAR_WARFARE)


def zone(position: Position, unit: Unit, on_irregulars: bool = False) -> dict[Hex, Maybe]:
    """The hexes that it may control. No cliff is crossed."""
    exerts = unit.face.type in (SPECIAL_FORCES, POLICE) if on_irregulars else not is_irregular(position, unit)
    if is_suppressed(unit) or not exerts:
        return {}
    around = {label: hooks(position).controls(position, label) for label in position.setting.crossings(unit.location)}
    return {label: controlled for label, controlled in around.items() if controlled.possibly}


def binds(position: Position, enemy: Unit, unit: Unit) -> Maybe:
    """Whether a unit is in that enemy's zone of control."""
    return zone(position, enemy, is_irregular(position, unit)).get(unit.location, NO)


def zones_against(position: Position, unit: Unit) -> dict[Hex, Maybe]:
    return enemy_control(position, unit.side, is_irregular(position, unit))


@remembered
def enemy_control(position: Position, side: str, on_irregulars: bool = False) -> dict[Hex, Maybe]:
    """The hexes that an enemy may control. Whether one does depends only on the hex."""
    return {
        label: controlled
        for enemy in position.enemies(side)
        for label, controlled in zone(position, enemy, on_irregulars).items()
    }


def is_controlled(position: Position, side: str, label: Hex) -> bool:
    """Whether a hex is known to be in the zone of an enemy of that side."""
    return enemy_control(position, side).get(label, NO).surely
