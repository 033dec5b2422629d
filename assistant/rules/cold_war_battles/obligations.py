"""8.6, 9.3 Zones of control oblige units to fight."""

from dataclasses import dataclass

from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.rules.cold_war_battles.attacks import attack_breaches, defender_bar
from assistant.rules.cold_war_battles.combat import Air, Combat, Mission
from assistant.rules.cold_war_battles.fire_control import air_for, air_is_aimed
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.rulings import OWN_ZONE_BINDS
from assistant.rules.cold_war_battles.zones import binds, is_irregular
from assistant.rules.common.combat import adjacent_enemies
from assistant.rules.common.marks import ADVANCED
from assistant.rules.common.obligations import Obligations
from assistant.units import Unit, ids_of


@dataclass(frozen=True)
class ByZones(Obligations):
    def opponents(self, unit: Unit) -> list[Unit]:
        return _opponents(self.position, unit.id)

    def is_bound(self, unit: Unit) -> bool:
        return _is_bound(self.position, unit.id)

    def may_shell(self, gun: Unit, label: Hex) -> bool:
        return _is_legal(self.position, (gun.id,), label)

    def flown(self, labels: list[Hex]) -> list[Hex]:
        position, side = self.position, self.position.state.phasing
        points = {label: sum(air_for(position, side, kind, [label]) for kind in (Air.TAC, Air.SAC)) for label in labels}
        legal = [label for label in labels if _is_legal(position, (), label, 1)]
        if air_is_aimed(position, side):
            return [label for label in legal if points[label]]
        spent = self.attack.air + (self.attack.sac if isinstance(self.attack, Mission) else 0)
        return legal[: max(max(points.values(), default=0) - spent, 0)]


@remembered
def _opponents(position: Position, unit_id: str) -> list[Unit]:
    return [enemy for enemy in adjacent_enemies(position, position.unit(unit_id)) if ADVANCED not in enemy.marks]


@remembered
def _is_bound(position: Position, unit_id: str) -> bool:
    unit, enemies = position.unit(unit_id), _opponents(position, unit_id)
    if unit.side != position.state.phasing:
        return any(owes(position, attacker, unit) for attacker in enemies)
    if not enemies or is_irregular(position, unit):
        return False
    is_gun = hooks(position).is_artillery(unit)  # 10.12
    return any(is_gun or binds(position, enemy, unit).surely for enemy in enemies)


@remembered
def _is_legal(position: Position, guns: tuple[str, ...], label: Hex, air: int = 0) -> bool:
    targets = ids_of(unit for unit in position.stacks[label] if not defender_bar(position, unit))
    return not attack_breaches(Combat(position, Mission(guns, targets, air)))


def owes(position: Position, attacker: Unit, defender: Unit) -> bool:
    """Whether a phasing unit, by standing there, obliges its side to attack an adjacent enemy."""
    if is_irregular(position, attacker):
        return False
    is_held = position.is_on(OWN_ZONE_BINDS) and binds(position, attacker, defender).surely
    return is_held or binds(position, defender, attacker).surely


@remembered
def obligations(position: Position) -> Obligations:
    return ByZones(position)
