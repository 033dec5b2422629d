"""Who must still attack or be attacked, and whom an attack would strand (7.11, 7.12, 7.21)."""

from dataclasses import dataclass
from functools import cached_property

from assistant.engine.position import Position, remembered
from assistant.engine.rules import Attack
from assistant.rules.modern_battles.attacks import attacker_breaches, opponents
from assistant.rules.modern_battles.marks import ADVANCED, ATTACKED, ENGAGED, FOUGHT, air_key
from assistant.units import Unit
from protocol.prompts import Note

UNCOUNTED_AIR = 20
"""The most Ground Support that can be picked while the players keep count themselves."""

NO_ATTACK = Attack((), ())


def air_left(position: Position, side: str) -> int:
    points = position.count(air_key(side))
    return UNCOUNTED_AIR if points is None else points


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
        return [unit for unit in self.attackers if not set(opponents(self.position, unit)) & set(self.defenders)]

    @cached_property
    def stranded_defenders(self) -> list[Unit]:
        """Those with no fresh unit beside them, for whom no gun and no point of Ground Support is left either."""
        distant = [unit for unit in self.defenders if not set(self._attackers_next_to(unit)) & set(self.fresh)]
        targets: dict[str, Unit] = {}
        unserved = [unit for unit in distant if not self._find_gun(unit, targets, set())]
        air = air_left(self.position, self.position.state.phasing) - self.attack.air
        return unserved[max(air, 0) :]

    def _attackers_next_to(self, defender: Unit) -> list[Unit]:
        return [unit for unit in opponents(self.position, defender) if unit.side == self.position.state.phasing]

    def _find_gun(self, defender: Unit, targets: dict[str, Unit], tried: set[str]) -> bool:
        """Give a defender a gun of its own, moving other guns to other targets if that helps."""
        for gun in self.fresh:
            if gun.is_gun and gun.id not in tried and not any(attacker_breaches(self.position, gun, [defender])):
                tried.add(gun.id)
                if gun.id not in targets or self._find_gun(targets[gun.id], targets, tried):
                    targets[gun.id] = defender
                    return True
        return False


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
