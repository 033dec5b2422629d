"""Movement costs, on a map that may be only partly known."""

from typing import NamedTuple

from assistant.facts import PROHIBITED, chart_key
from assistant.search import MOVEMENT_POINT
from assistant.setting import BRIDGE, RIVER, Ground, Setting

NO_WAY = 10**6
ROUTES = ("road", "trail")


class Cost(NamedTuple):
    """The least and the most that a step can cost, given what is known."""

    least: int
    most: int

    @classmethod
    def of(cls, points: float) -> "Cost":
        return cls(round(points * MOVEMENT_POINT), round(points * MOVEMENT_POINT))

    def plus(self, other: "Cost") -> "Cost":
        return Cost(self.least + other.least, self.most + other.most)


FREE, BARRED = Cost(0, 0), Cost(NO_WAY, NO_WAY)


def chart_cost(setting: Setting, name: str) -> Cost:
    value = setting.value(chart_key(name, "move"))
    if value == PROHIBITED:
        return BARRED
    if isinstance(value, int | float):
        return Cost.of(value)
    return Cost(MOVEMENT_POINT if name in setting.game.legend.terrains else 0, NO_WAY)  # no hex is under 1


def river_kind(ground: Ground) -> str | None:
    """A bridge takes the place of the river under it."""
    return BRIDGE if BRIDGE in ground.layers else RIVER if RIVER in ground.layers else None


def route_of(ground: Ground) -> str | None:
    return next((route for route in ROUTES if route in ground.layers), None)


def off_road(ground: Ground) -> Ground:
    return Ground(ground.terrain, ground.layers.difference(ROUTES))
