"""The two main bases, the towns, and how many units a hex holds (7.10)."""

from collections.abc import Iterable
from functools import lru_cache

from assistant.engine.position import Position
from assistant.games.angola.armies import COMMUNIST, SOUTH_AFRICAN
from assistant.hexes import Hex
from assistant.maybe import NO, YES, Maybe, any_of, known
from assistant.setting import Setting
from assistant.units import Unit

CUITO, MAVINGA, TOWNS = "cuito-cuanavale", "mavinga", "towns"
MAIN_BASES = {COMMUNIST: CUITO, SOUTH_AFRICAN: MAVINGA}
TRAIL = ("trail",)
TOWN_RADIUS = 2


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


@lru_cache(maxsize=4)
def other_towns(setting: Setting) -> dict[Hex, Maybe]:
    """The hexes that may be a town or village besides the two bases. Callers must not change the answer."""
    answers = {label: _is_other_town(setting, label) for label in setting.board.neighbours}
    return {label: is_town for label, is_town in answers.items() if is_town.possibly}


@lru_cache(maxsize=4)
def by_a_town(setting: Setting) -> dict[Hex, Maybe]:
    """17.19 Where UNITA's regulars may set up. It is worked outwards from the towns, which is far the quicker way.

    A doubtful hex is never asked about: whoever picks it has the map before him.
    """
    board, cuito, mavinga = setting.board, setting.board.place(CUITO), setting.board.place(MAVINGA)
    towns = other_towns(setting) | dict.fromkeys(mavinga or (), YES)
    possible = frozenset(board.neighbours) if mavinga is None else board.grid.around(towns, TOWN_RADIUS)
    if cuito is None:
        return dict.fromkeys(possible, Maybe(None))
    sure = board.grid.around((label for label, is_town in towns.items() if is_town.surely), TOWN_RADIUS)
    return dict.fromkeys(possible - cuito, Maybe(None)) | dict.fromkeys(sure - cuito, YES)


def _is_other_town(setting: Setting, label: Hex) -> Maybe:
    """The owner's list of towns serves until the terrain is entered."""
    towns = setting.board.place(TOWNS)
    is_town = setting.terrain_in(label, ("town", "village"))
    if is_town.value is None and towns:
        is_town = known(label in towns)
    return is_town & ~setting.in_place(label, CUITO) & ~setting.in_place(label, MAVINGA)


def holds(position: Position, label: Hex, count: int) -> Maybe:
    setting = position.setting
    if count <= 2:
        return setting.terrain_in(label, ("airfield", "village")) | setting.on_route(label, TRAIL)
    return setting.terrain_in(label, ("airfield",)) if count == 3 else NO
