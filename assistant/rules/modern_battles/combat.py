"""An attack, with its units looked up and sorted into their parts."""

from dataclasses import dataclass
from functools import cached_property

from assistant.engine.position import Position
from assistant.rules.common.combat import Engagement, adjacent
from assistant.rules.modern_battles.rulings import GUNS_IN_CONTACT
from assistant.units import Unit

ACTIVE = "active"


@dataclass(frozen=True)
class Combat(Engagement):
    @cached_property
    def in_contact(self) -> list[Unit]:
        """The attackers that suffer results and may advance: all but the barraging guns (7.94, 8.14, 8.33)."""
        return [
            unit
            for unit in self.attackers
            if not unit.is_gun or any(adjacent(self.position, unit, defender) for defender in self.defenders)
        ]

    @property
    def by_guns_alone(self) -> bool:
        """Made solely by artillery, adjacent or not, and Ground Support (8.45)."""
        return all(unit.is_gun for unit in self.attackers)

    @property
    def by_fire_alone(self) -> bool:
        """Whether 8.15 governs it."""
        return self.by_guns_alone and (not self.in_contact or self.position.is_on(GUNS_IN_CONTACT))


def in_range(position: Position, gun: Unit, target: Unit) -> bool:
    return gun.is_gun and position.board.distance(gun.location, target.location) <= gun.strength.range
