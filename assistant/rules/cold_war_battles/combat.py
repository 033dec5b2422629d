"""An attack, with its units looked up and sorted into their parts."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from assistant.engine.position import Position
from assistant.engine.rules import Attack
from assistant.rules.common.combat import Engagement
from assistant.units import Unit

ASSAULT = "assault"


class Air(StrEnum):
    """12.1 Saved games store the values."""

    TAC = "tac"
    SAC = "sac"
    GUNSHIP = "gunship"
    TRANSPORT = "transport"

    @property
    def label(self) -> str:
        return self.name if self in (Air.TAC, Air.SAC) else f"Helicopter {self}"


@dataclass(frozen=True)
class Mission(Attack):
    """Its `air` and `air_fpf` are TAC points."""

    sac: int = 0
    gunships: int = 0
    gunships_fpf: int = 0
    shares: dict[str, int] = field(default_factory=dict, hash=False)
    """The points of each gun that gives only part of its strength."""

    @property
    def strikes(self) -> dict[Air, int]:
        return _flying({Air.TAC: self.air, Air.SAC: self.sac, Air.GUNSHIP: self.gunships})

    @property
    def cover(self) -> dict[Air, int]:
        return _flying({Air.TAC: self.air_fpf, Air.GUNSHIP: self.gunships_fpf})


@dataclass(frozen=True)
class Combat(Engagement):
    attack: Mission

    @cached_property
    def firing(self) -> list[Unit]:
        return [unit for unit in self.attackers if unit not in self.in_contact]

    @property
    def is_bombardment(self) -> bool:
        return not self.in_contact

    @property
    def side(self) -> str:
        return self.position.state.phasing

    @property
    def defending_side(self) -> str:
        return enemy_of(self.position, self.side)


def enemy_of(position: Position, side: str) -> str:
    return next(other for other in position.all_sides if other != side)


def reaches(position: Position, gun: Unit, targets: list[Unit]) -> bool:
    """10.3 An untried gun's range is not known until it has been committed (14.2)."""
    distances = (position.board.distance(gun.location, target.location) for target in targets)
    return gun.is_untried or any(distance <= gun.strength.range for distance in distances)


def _flying(points: dict[Air, int]) -> dict[Air, int]:
    return {kind: count for kind, count in points.items() if count}
