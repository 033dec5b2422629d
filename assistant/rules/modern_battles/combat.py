"""An attack, with its units looked up and sorted into their parts."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from assistant.engine.position import Position
from assistant.engine.rules import Attack
from assistant.facts import Need
from assistant.rules.modern_battles.rulings import GUNS_IN_CONTACT
from assistant.units import Unit
from protocol.prompts import Note

ACTIVE, MOBILE = "active", "mobile"


@dataclass(frozen=True)
class Combat:
    position: Position
    attack: Attack

    @cached_property
    def attackers(self) -> list[Unit]:
        return self.position.on_map(self.attack.by)

    @cached_property
    def defenders(self) -> list[Unit]:
        return self.position.on_map(self.attack.on)

    @cached_property
    def protectors(self) -> list[Unit]:
        return self.position.on_map(self.attack.fpf)

    @cached_property
    def hexes(self) -> list[str]:
        """The defenders'."""
        return list(dict.fromkeys(unit.location for unit in self.defenders))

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

    @property
    def defending_sides(self) -> list[str]:
        """There can be two in a game for three."""
        return list(dict.fromkeys(unit.side for unit in self.defenders))

    def but(self, **changes: Any) -> "Combat":
        return Combat(self.position, replace(self.attack, **changes))


@dataclass(frozen=True)
class Shift:
    columns: int
    """If there are `needs`, the least that it can be."""
    reasons: tuple[Note, ...] = ()
    needs: tuple[Need, ...] = ()
    doubt: float = 0
    """How much more it could turn out to be, so that nobody is asked about a benefit that cannot be the best."""

    @property
    def most(self) -> float:
        return self.columns + self.doubt

    def __add__(self, other: "Shift") -> "Shift":
        return Shift(
            self.columns + other.columns,
            self.reasons + other.reasons,
            self.needs + other.needs,
            self.doubt + other.doubt,
        )


NO_SHIFT = Shift(0)


def adjacent(position: Position, one: Unit, other: Unit) -> bool:
    """Units with a prohibited hexside between them cannot fight hand to hand, so they do not count as adjacent."""
    return other.location in position.setting.crossings(one.location)


def adjacent_enemies(position: Position, unit: Unit) -> list[Unit]:
    around = position.setting.crossings(unit.location)
    return [other for label in around for other in position.stacks.get(label, ()) if other.side != unit.side]


def in_range(position: Position, gun: Unit, target: Unit) -> bool:
    return gun.is_gun and position.board.distance(gun.location, target.location) <= gun.strength.range
