"""An attack with its units looked up, and who is next to whom."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from assistant.engine.position import Position, remembered
from assistant.engine.rules import Attack
from assistant.hexes import Hex
from assistant.rules.common.hooks import hooks
from assistant.units import Unit
from protocol.prompts import Mark, Tone

MOBILE = "mobile"


@dataclass(frozen=True)
class Engagement:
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
    def in_contact(self) -> list[Unit]:
        """The attackers that suffer results: all but the guns that fire from afar."""
        position, is_artillery = self.position, hooks(self.position).is_artillery
        return [
            unit
            for unit in self.attackers
            if not is_artillery(unit) or any(adjacent(position, unit, defender) for defender in self.defenders)
        ]

    @cached_property
    def hexes(self) -> list[str]:
        """The defenders'."""
        return list(dict.fromkeys(unit.location for unit in self.defenders))

    @property
    def defending_sides(self) -> list[str]:
        """There can be two in a game for three."""
        return list(dict.fromkeys(unit.side for unit in self.defenders))

    def but(self, **changes: Any) -> Self:
        return replace(self, attack=replace(self.attack, **changes))


def adjacent(position: Position, one: Unit, other: Unit) -> bool:
    """Units with a prohibited hexside between them cannot fight hand to hand, so they do not count as adjacent."""
    return other.location in position.setting.crossings(one.location)


def adjacent_enemies(position: Position, unit: Unit) -> list[Unit]:
    around = position.setting.crossings(unit.location)
    return [other for label in around for other in position.stacks.get(label, ()) if other.side != unit.side]


@remembered
def enemy_hexes(position: Position, side: str) -> frozenset[Hex]:
    return frozenset(enemy.location for enemy in position.enemies(side))


def arrows(units: Iterable[Unit], combat: Engagement, tone: Tone) -> list[Mark]:
    return [Mark("arrow", (label, combat.hexes[0]), tone) for label in dict.fromkeys(unit.location for unit in units)]
