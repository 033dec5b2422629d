"""The two main bases, the towns, and how many units a hex holds (7.10)."""

from collections.abc import Iterable

from assistant.engine.position import Position
from assistant.games.angola.armies import COMMUNIST, SOUTH_AFRICAN
from assistant.hexes import Hex
from assistant.maybe import NO, Maybe, any_of, known
from assistant.units import Unit

CUITO, MAVINGA, TOWNS = "cuito-cuanavale", "mavinga", "towns"
MAIN_BASES = {COMMUNIST: CUITO, SOUTH_AFRICAN: MAVINGA}
TRAIL = ("trail",)


def title(position: Position, place: str) -> str:
    return position.game.places[place].title


def within(position: Position, label: Hex, distance: int, place: str) -> Maybe:
    labels = position.board.place(place)
    if labels is None:
        return position.setting.in_place(label, place)
    return known(any(position.board.distance(label, other) <= distance for other in labels))


def any_beside(position: Position, units: Iterable[Unit], place: str) -> Maybe:
    """Whether one of them is on it or adjacent to it."""
    return any_of(within(position, unit.location, 1, place) for unit in units)


def is_other_town(position: Position, label: Hex) -> Maybe:
    """A town or village besides the two bases. The owner's list of them serves until the terrain is entered."""
    setting, towns = position.setting, position.board.place(TOWNS)
    is_town = setting.terrain_in(label, ("town", "village"))
    if is_town.value is None and towns:
        is_town = known(label in towns)
    return is_town & ~setting.in_place(label, CUITO) & ~setting.in_place(label, MAVINGA)


def holds(position: Position, label: Hex, count: int) -> Maybe:
    setting = position.setting
    if count <= 2:
        return setting.terrain_in(label, ("airfield", "village")) | setting.on_route(label, TRAIL)
    return setting.terrain_in(label, ("airfield",)) if count == 3 else NO
