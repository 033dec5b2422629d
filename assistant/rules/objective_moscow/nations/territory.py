"""Whole countries as sets of hexes. Each is worked out once for a map, since a move does not change it."""

from collections.abc import Callable, Hashable, Iterable
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from assistant.board import Board
from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.rules.objective_moscow.alliances import NATION_IN
from assistant.rules.objective_moscow.geography import (
    AIRCRAFT_FACTORY,
    INDUSTRY,
    MAJOR_AIRBASE,
    MAJOR_PORT,
    MINOR_AIRBASE,
    MINOR_PORT,
    REFINERY,
    URBAN,
    hexes_in,
    hexes_in_doubt,
    hexes_of,
)

P = ParamSpec("P")
T = TypeVar("T")

HOME_OF = {nation: country for country, nation in NATION_IN.items()}
SITE_KINDS = (URBAN, AIRCRAFT_FACTORY, REFINERY, INDUSTRY, MAJOR_AIRBASE, MINOR_AIRBASE, MAJOR_PORT, MINOR_PORT)


class Sites(NamedTuple):
    sure: frozenset[Hex]
    doubtful: frozenset[Hex]
    """Those that would count if what has not been entered turned out so."""


def once_a_map(query: Callable[Concatenate[Position, P], T]) -> Callable[Concatenate[Position, P], T]:
    """As `remembered`, for a query that reads nothing but the map."""
    answers: WeakKeyDictionary[Board, dict[Hashable, Any]] = WeakKeyDictionary()

    @wraps(query)
    def recall(position: Position, /, *args: P.args, **kwargs: P.kwargs) -> T:
        found = answers.setdefault(position.board, {})
        if (key := (args, *kwargs.items())) not in found:
            found[key] = query(position, *args, **kwargs)
        answer: T = found[key]
        return answer

    return recall


def others_than(*countries: str) -> tuple[str, ...]:
    return tuple(country for country in NATION_IN if country not in countries)


def named(countries: Iterable[str]) -> str:
    return ", ".join("the USSR" if name == "ussr" else name.replace("-", " ").title() for name in countries)


@once_a_map
def inside(position: Position, *countries: str) -> frozenset[Hex]:
    """The hexes that are known to be in one of them."""
    return frozenset().union(*(hexes_in(position, country) for country in countries))


@once_a_map
def perhaps_inside(position: Position, *countries: str) -> frozenset[Hex]:
    """Those, and the hexes that may turn out to be."""
    in_doubt = frozenset().union(*(hexes_in_doubt(position, country) for country in countries))
    return inside(position, *countries) | (in_doubt - inside(position, *others_than(*countries)))


@once_a_map
def outside(position: Position, *countries: str) -> frozenset[Hex]:
    """The hexes that are known to be in none of them."""
    return frozenset(position.board.neighbours) - perhaps_inside(position, *countries)


def is_drawn(position: Position, *countries: str) -> bool:
    """Whether their borders are known all the way round."""
    return len(inside(position, *countries)) == len(perhaps_inside(position, *countries))


@once_a_map
def sites(position: Position, kind: str, countries: tuple[str, ...], sheet: str) -> Sites:
    """The urban hexes, or those with a feature such as a port, in some countries. A `sheet` of "" is all of them."""
    known = _known(position, kind)
    possible = known | (hexes_of(position, None) if kind == URBAN else hexes_in_doubt(position, kind))
    sure = known & inside(position, *countries)
    doubtful = (possible & perhaps_inside(position, *countries)) - sure
    return Sites(*(frozenset(label for label in labels if label.startswith(sheet)) for labels in (sure, doubtful)))


@once_a_map
def every_site(position: Position) -> frozenset[Hex]:
    return frozenset().union(*(_known(position, kind) for kind in SITE_KINDS))


def _known(position: Position, kind: str) -> frozenset[Hex]:
    return hexes_of(position, URBAN) if kind == URBAN else hexes_in(position, kind)
