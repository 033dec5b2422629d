"""7.11, 7.12 Adjacent enemies must fight."""

from dataclasses import dataclass

from assistant.engine.position import Position, remembered
from assistant.engine.rules import Attack
from assistant.hexes import Hex
from assistant.rules.common.obligations import Obligations
from assistant.rules.modern_battles.air import air_left
from assistant.rules.modern_battles.attacks import attack_breaches, defender_breaches, opponents
from assistant.rules.modern_battles.combat import Combat
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import DISPLACED
from assistant.units import Unit, ids_of


@dataclass(frozen=True)
class ByAdjacency(Obligations):
    def opponents(self, unit: Unit) -> list[Unit]:
        return _owed(self.position).get(unit.id, [])

    def is_bound(self, unit: Unit) -> bool:
        return unit.id in _owed(self.position)

    def is_spent(self, unit: Unit) -> bool:
        return super().is_spent(unit) or (unit.is_gun and DISPLACED in unit.marks)  # 7.82

    def may_shell(self, gun: Unit, label: Hex) -> bool:
        return _is_legal(self.position, (gun.id,), label)

    def flown(self, labels: list[Hex]) -> list[Hex]:
        position, lot = self.position, hooks(self.position).air_lot
        sorties = max(air_left(position, position.state.phasing) - self.attack.air, 0) // lot
        return [label for label in labels if _is_legal(position, (), label, lot)][:sorties]


@remembered
def _owed(position: Position) -> dict[str, list[Unit]]:
    """Each bound unit's opponents. In a game for three, two sides that are not phasing owe each other nothing."""
    phasing, neighbours = position.state.phasing, position.board.neighbours
    own = {unit.location for unit in position.friends(phasing)}
    others = {label for label, stack in position.stacks.items() if any(unit.side != phasing for unit in stack)}
    front = {label for label in own if not others.isdisjoint(neighbours[label])}
    front |= {label for label in others if not own.isdisjoint(neighbours[label])}
    found = {
        unit.id: [enemy for enemy in opponents(position, unit) if phasing in (unit.side, enemy.side)]
        for label in front
        for unit in position.stacks[label]
    }
    return {unit_id: enemies for unit_id, enemies in found.items() if enemies}


@remembered
def _is_legal(position: Position, guns: tuple[str, ...], label: Hex, air: int = 0) -> bool:
    defenders = open_to_attack(position, label)
    promised = hooks(position).promised_fire(position, defenders)
    if promised and set(guns) <= set(promised.by) and air <= promised.air:
        guns, air = promised.by, promised.air
    return not attack_breaches(Combat(position, Attack(guns, ids_of(defenders), air)))


def open_to_attack(position: Position, label: Hex) -> list[Unit]:
    return [unit for unit in position.stacks.get(label, ()) if not any(defender_breaches(position, unit))]


@remembered
def obligations(position: Position) -> Obligations:
    return ByAdjacency(position)
