"""The places where a game's exclusive rules change the standard ones. Each default is the standard rule."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Rules
from assistant.engine.state import Step
from assistant.facts import PROHIBITED, chart_key
from assistant.search import MOVEMENT_POINT
from assistant.setting import Ground, Setting
from assistant.units import Unit
from protocol.prompts import Note

NO_WAY = 10**6


class Cost(NamedTuple):
    """The least and the most that a step can cost, given what is known."""

    least: int
    most: int

    @classmethod
    def of(cls, points: float) -> "Cost":
        return cls(round(points * MOVEMENT_POINT), round(points * MOVEMENT_POINT))

    def plus(self, other: "Cost") -> "Cost":
        return Cost(self.least + other.least, self.most + other.most)


def chart_cost(setting: Setting, name: str) -> Cost:
    value = setting.value(chart_key(name, "move"))
    if value == PROHIBITED:
        return Cost(NO_WAY, NO_WAY)
    if isinstance(value, int | float):
        return Cost.of(value)
    return Cost(MOVEMENT_POINT if name in setting.game.legend.terrains else 0, NO_WAY)  # no hex is under 1 (5.21)


def river_kind(ground: Ground) -> str | None:
    """A bridge takes the place of the river under it."""
    return next((kind for kind in ("bridge", "river") if kind in ground.layers), None)


class Hooks(Rules):
    table_for_each_attack = False
    """Whether the table is picked for each attack, and not for the phase (7.62)."""
    exit_bar: Note | None = None
    """Why units may not leave the map, if they may not."""
    enters_towards_friends = True
    """Whether a blocked entry hex gives way only to one in the direction of the nearest friend (13.22)."""

    def hex_cost(self, setting: Setting, unit: Unit, ground: Ground) -> Cost:
        """5.21 to 5.23"""
        route = next((route for route in ("road", "trail") if route in ground.layers), None)
        return chart_cost(setting, route or ground.terrain)

    def hexside_cost(self, setting: Setting, unit: Unit, ground: Ground) -> Cost:
        kind = river_kind(ground)
        return chart_cost(setting, kind) if kind else Cost(0, 0)

    def allowance(self, unit: Unit) -> int:
        return unit.allowance

    def ignores_zones(self, unit: Unit) -> bool:
        """Whether it moves freely through enemy zones of control."""
        return False

    def retreat_bar(self, unit: Unit, ground: Ground) -> Note | None:
        return None

    def attack_strength(self, position: Position, unit: Unit) -> tuple[int, Note | None]:
        """With the reason, where it is not the printed one."""
        return unit.strength.attack, None

    def exchange_value(self, printed: int) -> int:
        return printed

    def barrage_bar(self, defender: Unit) -> Note | None:
        """Why guns that are not adjacent may not fire on it."""
        return None

    def fire_bar(self, position: Position, gun: Unit, defenders: Sequence[Unit]) -> Note | None:
        """Why a gun may not give these defenders final protective fire."""
        return None

    def air_fire_bar(self, position: Position, defenders: Sequence[Unit]) -> Note | None:
        """Why Ground Support may not give these defenders final protective fire."""
        return None

    def active_turns(self, side: str) -> int:
        """How many consecutive turns a side may spend on the Active table (7.64)."""
        return 0

    def before_set_up(self) -> tuple[Step, ...]:
        return ()

    @abstractmethod
    def before_combat(self) -> tuple[Step, ...]:
        """The steps that give each side its Ground Support for the phase (9.0), and whatever goes with them."""

    def phase_ends(self, play: Play) -> None: ...

    def before_verdict(self) -> tuple[Step, ...]:
        return ()

    @abstractmethod
    def verdict(self, position: Position) -> str:
        """Who has won, if the game ends like this."""


def hooks(position: Position) -> Hooks:
    assert isinstance(position.rules, Hooks)
    return position.rules
