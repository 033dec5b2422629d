"""Whole countries as sets of hexes. Each is worked out once for a map, since a move does not change it."""

from collections.abc import Callable, Hashable, Iterable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from assistant.board import Board
from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.rules.objective_moscow.alliances import NATION_IN
from assistant.rules.objective_moscow.geography import URBAN, hexes_in, hexes_in_doubt, hexes_of

P = ParamSpec("P")
T = TypeVar("T")

HOME_OF = {nation: country for country, nation in NATION_IN.items()}


def _once_a_map(query: Callable[Concatenate[Position, P], T]) -> Callable[Concatenate[Position, P], T]:
    answers: WeakKeyDictionary[Board, dict[Hashable, Any]] = WeakKeyDictionary()

    @wraps(query)
    def recall(position: Position, /, *args: P.args, **kwargs: P.kwargs) -> T:
        found = answers.setdefault(position.board, {})
        if args not in found:
            found[args] = query(position, *args, **kwargs)
        answer: T = found[args]
        return answer

    return recall


def others_than(*countries: str) -> tuple[str, ...]:
    return tuple(country for country in NATION_IN if country not in countries)


def named(countries: Iterable[str]) -> str:
    return ", ".join("the USSR" if name == "ussr" else name.replace("-", " ").title() for name in countries)


@_once_a_map
def inside(position: Position, *countries: str) -> frozenset[Hex]:
    """The hexes that are known to be in one of them."""
    return frozenset().union(*(hexes_in(position, country) for country in countries))


@_once_a_map
def perhaps_inside(position: Position, *countries: str) -> frozenset[Hex]:
    """Those, and the hexes that may turn out to be."""
    in_doubt = frozenset().union(*(hexes_in_doubt(position, country) for country in countries))
    return inside(position, *countries) | (in_doubt - inside(position, *others_than(*countries)))


@_once_a_map
def outside(position: Position, *countries: str) -> frozenset[Hex]:
    """The hexes that are known to be in none of them."""
    return frozenset(position.board.neighbours) - perhaps_inside(position, *countries)


def is_drawn(position: Position, *countries: str) -> bool:
    """Whether their borders are known all the way round."""
    return len(inside(position, *countries)) == len(perhaps_inside(position, *countries))


@_once_a_map
def sites(position: Position, kind: str) -> frozenset[Hex]:
    """The hexes that are known to be urban, or to have a feature such as a port."""
    return hexes_of(position, URBAN) if kind == URBAN else hexes_in(position, kind)


@_once_a_map
def possible_sites(position: Position, kind: str) -> frozenset[Hex]:
    return sites(position, kind) | (hexes_of(position, None) if kind == URBAN else hexes_in_doubt(position, kind))


@_once_a_map
def cities(position: Position, country: str, sheet: str) -> tuple[frozenset[Hex], bool]:
    """A country's urban hexes on a sheet, or with "" on all of them, and whether it can have no others."""
    sure = sites(position, URBAN) & inside(position, country)
    doubtful = (possible_sites(position, URBAN) & perhaps_inside(position, country)) - sure
    on_the_sheet = frozenset(label for label in sure if label.startswith(sheet))
    return on_the_sheet, not any(label.startswith(sheet) for label in doubtful)
