"""Who must still attack or be attacked, and whom an attack would strand."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from assistant.engine.position import Position
from assistant.engine.rules import Attack
from assistant.hexes import Hex
from assistant.rules.common.hooks import hooks
from assistant.rules.common.marks import ADVANCED, ATTACKED, ENGAGED, FOUGHT
from assistant.rules.common.record import count_of
from assistant.units import Unit, ids_of
from protocol.prompts import Mark, Note
from protocol.views import Entry

NO_ATTACK = Attack((), ())
MOST_WEIGHED = 6
"""Units that could go to either of two attacks. More would make too many groupings to try."""


@dataclass(frozen=True)
class Obligations(ABC):
    """What is owed once `attack` has been made, whatever its result. A system says what binds whom."""

    position: Position
    attack: Attack = NO_ATTACK

    @abstractmethod
    def opponents(self, unit: Unit) -> list[Unit]:
        """The adjacent enemies that a unit of either side could meet an obligation by fighting."""

    @abstractmethod
    def is_bound(self, unit: Unit) -> bool:
        """Whether its neighbours oblige it to attack, or to be attacked."""

    @abstractmethod
    def may_shell(self, gun: Unit, label: Hex) -> bool: ...

    @abstractmethod
    def flown(self, labels: list[Hex]) -> list[Hex]:
        """As many of these as the air points that are left could attack."""

    def is_spent(self, unit: Unit) -> bool:
        """Whether a phasing unit can make no more attacks in this phase."""
        return FOUGHT in unit.marks

    @cached_property
    def fresh(self) -> list[Unit]:
        friends = self.position.friends(self.position.state.phasing)
        return [unit for unit in friends if not self.is_spent(unit) and unit.id not in self.attack.by]

    @cached_property
    def attackers(self) -> list[Unit]:
        return [unit for unit in self.fresh if self.is_bound(unit)]

    @cached_property
    def defenders(self) -> list[Unit]:
        enemies = filter(self._is_open, self.position.enemies(self.position.state.phasing))
        return [unit for unit in enemies if ENGAGED in unit.marks or self.is_bound(unit)]

    @cached_property
    def stranded_attackers(self) -> list[Unit]:
        return [unit for unit in self.attackers if not any(map(self._is_open, self.opponents(unit)))]

    @cached_property
    def stranded_defenders(self) -> list[Unit]:
        """Those with no fresh unit beside them, for whose hex no gun and no air point is left either."""
        fresh, targets = set(ids_of(self.fresh)), dict[str, Hex]()
        faced = {unit.location for unit in self.defenders if fresh.intersection(ids_of(self.opponents(unit)))}
        distant = dict.fromkeys(unit.location for unit in self.defenders if unit.location not in faced)
        unserved = [label for label in distant if not self._find_gun(label, targets, set())]
        flown = self.flown(unserved)
        return [unit for unit in self.defenders if unit.location in unserved and unit.location not in flown]

    def stranding(self, attack: Attack) -> list[Note]:
        """The obligations that can be met now, and could not be after this attack."""
        after, name, cases = replace(self, attack=attack), self.position.name_at, hooks(self.position).cases
        notes = [
            Note(cases.must_attack, f"{name(unit)} must attack, and would have nobody left to attack.")
            for unit in after.stranded_attackers
            if unit not in self.stranded_attackers
        ]
        if len(after.stranded_defenders) > len(self.stranded_defenders):
            notes += [
                Note(cases.must_defend, f"{name(unit)} must be attacked, and nobody would be left to attack it.")
                for unit in after.stranded_defenders
            ]
        return notes

    def best_group(self, near: list[Unit], defenders: list[Unit]) -> list[Unit]:
        """As many of the adjacent units as can join in without stranding anyone."""
        torn = [unit for unit in reversed(near) if any(enemy not in defenders for enemy in self.opponents(unit))]
        for count in range(min(len(torn), MOST_WEIGHED, len(near) - 1) + 1):
            for spared in combinations(torn[:MOST_WEIGHED], count):
                group = [unit for unit in near if unit not in spared]
                if not self.stranding(Attack(ids_of(group), ids_of(defenders))):
                    return group
        return near

    def unmet(self) -> list[Note]:
        name, cases = self.position.name_at, hooks(self.position).cases
        defenders, attackers = self._feasible()
        notes = [Note(cases.must_defend, f"{name(unit)} must be attacked.") for unit in defenders]
        return notes + [Note(cases.must_attack, f"{name(unit)} must attack.") for unit in attackers]

    def entries(self) -> Iterator[Entry]:
        (defenders, attackers), cases = self._feasible(), hooks(self.position).cases
        yield from count_of("Enemy units that must be attacked", defenders, cases.must_defend, "warn")
        yield from count_of("Units that must attack", attackers, cases.must_attack, "warn")

    def marks(self) -> tuple[Mark, ...]:
        marks = (
            Mark("hexes", tuple(dict.fromkeys(unit.location for unit in self.defenders)), "bad", "must defend"),
            Mark("hexes", tuple(dict.fromkeys(unit.location for unit in self.attackers)), "warn", "must attack"),
        )
        return tuple(mark for mark in marks if mark.hexes)

    def _feasible(self) -> tuple[list[Unit], list[Unit]]:
        """The defenders and the attackers whose obligations can still be met."""
        defenders = [unit for unit in self.defenders if unit not in self.stranded_defenders]
        return defenders, [unit for unit in self.attackers if unit not in self.stranded_attackers]

    def _is_open(self, enemy: Unit) -> bool:
        return not enemy.marks & {ATTACKED, ADVANCED} and enemy.id not in self.attack.on

    def _find_gun(self, label: Hex, targets: dict[str, Hex], tried: set[str]) -> bool:
        """Give a hex a gun of its own, moving other guns to other targets if that helps."""
        for gun in filter(hooks(self.position).is_artillery, self.fresh):
            if gun.id not in tried and self.may_shell(gun, label):
                tried.add(gun.id)
                if gun.id not in targets or self._find_gun(targets[gun.id], targets, tried):
                    targets[gun.id] = label
                    return True
        return False
