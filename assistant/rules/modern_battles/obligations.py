"""Who must still attack or be attacked, and whom an attack would strand (7.11, 7.12, 7.21)."""

from dataclasses import dataclass
from functools import cached_property

from assistant.engine.position import Position, remembered
from assistant.engine.rules import Attack
from assistant.hexes import Hex
from assistant.rules.modern_battles.air import air_left
from assistant.rules.modern_battles.attacks import attack_breaches, defender_breaches, opponents
from assistant.rules.modern_battles.combat import Combat
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import ADVANCED, ATTACKED, ENGAGED, FOUGHT
from assistant.units import Unit, ids_of
from protocol.prompts import Note

NO_ATTACK = Attack((), ())


@dataclass(frozen=True)
class Obligations:
    """What is owed once `attack` has been made, whatever its result."""

    position: Position
    attack: Attack = NO_ATTACK

    @cached_property
    def fresh(self) -> list[Unit]:
        friends = self.position.friends(self.position.state.phasing)
        return [unit for unit in friends if FOUGHT not in unit.marks and unit.id not in self.attack.by]

    @cached_property
    def attackers(self) -> list[Unit]:
        return [unit for unit in self.fresh if opponents(self.position, unit)]

    @cached_property
    def defenders(self) -> list[Unit]:
        return [
            unit
            for unit in self.position.enemies(self.position.state.phasing)
            if not unit.marks & {ATTACKED, ADVANCED}
            and unit.id not in self.attack.on
            and (ENGAGED in unit.marks or self._attackers_next_to(unit))
        ]

    @cached_property
    def stranded_attackers(self) -> list[Unit]:
        owed = set(ids_of(self.defenders))
        return [unit for unit in self.attackers if owed.isdisjoint(ids_of(opponents(self.position, unit)))]

    @cached_property
    def stranded_defenders(self) -> list[Unit]:
        """Those with no fresh unit beside them, for whose hex no gun and no Ground Support is left either."""
        fresh = set(ids_of(self.fresh))
        faced = {unit.location for unit in self.defenders if fresh.intersection(ids_of(self._attackers_next_to(unit)))}
        distant = dict.fromkeys(unit.location for unit in self.defenders if unit.location not in faced)
        position, lot, targets = self.position, hooks(self.position).air_lot, dict[str, Hex]()
        unserved = [label for label in distant if not self._find_gun(label, targets, set())]
        sorties = max(air_left(position, position.state.phasing) - self.attack.air, 0) // lot
        flown = [label for label in unserved if self._is_legal((), label, lot)][:sorties]
        return [unit for unit in self.defenders if unit.location in unserved and unit.location not in flown]

    def _attackers_next_to(self, defender: Unit) -> list[Unit]:
        return [unit for unit in opponents(self.position, defender) if unit.side == self.position.state.phasing]

    def _find_gun(self, label: Hex, targets: dict[str, Hex], tried: set[str]) -> bool:
        """Give a hex a gun of its own, moving other guns to other targets if that helps."""
        for gun in self.fresh:
            if gun.is_gun and gun.id not in tried and self._is_legal((gun.id,), label):
                tried.add(gun.id)
                if gun.id not in targets or self._find_gun(targets[gun.id], targets, tried):
                    targets[gun.id] = label
                    return True
        return False

    def _is_legal(self, guns: tuple[str, ...], label: Hex, air: int = 0) -> bool:
        defenders = open_to_attack(self.position, label)
        promised = hooks(self.position).promised_fire(self.position, defenders)
        if promised and set(guns) <= set(promised.by) and air <= promised.air:
            guns, air = promised.by, promised.air
        return not attack_breaches(Combat(self.position, Attack(guns, ids_of(defenders), air)))


def open_to_attack(position: Position, label: Hex) -> list[Unit]:
    return [unit for unit in position.stacks.get(label, ()) if not any(defender_breaches(position, unit))]


@remembered
def obligations(position: Position) -> Obligations:
    return Obligations(position)


def stranding(position: Position, attack: Attack) -> list[Note]:
    """The obligations that can be met now, and could not be after this attack."""
    before, after = obligations(position), Obligations(position, attack)
    notes = [
        Note("7.12", f"{position.name_at(unit)} must attack, and would have nobody left to attack.")
        for unit in after.stranded_attackers
        if unit not in before.stranded_attackers
    ]
    if len(after.stranded_defenders) > len(before.stranded_defenders):
        notes += [
            Note("7.11", f"{position.name_at(unit)} must be attacked, and nobody would be left to attack it.")
            for unit in after.stranded_defenders
        ]
    return notes


def unmet(position: Position) -> list[Note]:
    """What is owed and can still be done."""
    owed = obligations(position)
    attackers = [unit for unit in owed.attackers if unit not in owed.stranded_attackers]
    defenders = [unit for unit in owed.defenders if unit not in owed.stranded_defenders]
    return [Note("7.11", f"{position.name_at(unit)} must be attacked.") for unit in defenders] + [
        Note("7.12", f"{position.name_at(unit)} must attack.") for unit in attackers
    ]
