"""An attack, with its units looked up and sorted into their parts."""

from dataclasses import dataclass

from assistant.engine.position import Position
from assistant.rules.common.combat import Engagement
from assistant.rules.modern_battles.rulings import GUNS_IN_CONTACT
from assistant.units import Unit

ACTIVE = "active"


@dataclass(frozen=True)
class Combat(Engagement):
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
