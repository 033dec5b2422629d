"""6.2 What each unit may trace to, and along what."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

from assistant.engine.position import Position
from assistant.game import NEUTRAL
from assistant.rules.objective_moscow.alliances import (
    CHINESE,
    KOREA,
    NATION_IN,
    NORTH_KOREA,
    SOUTH_KOREA,
    SOVIET,
    US,
    nation_in,
    side_of_country,
)
from assistant.rules.objective_moscow.geography import MAJOR_PORT, MINOR_PORT, PRIMARY_RAIL, RAIL, REFINERY, ROAD
from assistant.rules.objective_moscow.terms import terms

RAILS = (RAIL, PRIMARY_RAIL)
SOVIET_RAILROADS = ("ussr", "poland", "east-germany", "czechoslovakia", "hungary", "rumania")
REFINERY_RANGE = 5


class Purpose(StrEnum):
    MOVEMENT = "movement"
    COMBAT = "combat"


class Source(Enum):
    """Which hexes of a network's places its lines end in."""

    ANY = auto()
    CITY = auto()
    CITY_OR_EDGE = auto()
    FRIENDLY_EDGE = auto()


@dataclass(frozen=True)
class Network:
    goal: str
    """A source, in words."""
    places: tuple[str, ...]
    source: Source = Source.ANY
    routes: tuple[str, ...] = (ROAD,)
    countries: tuple[str, ...] = ()
    """Those whose routes may be used. With none, all may."""
    must_be_held: bool = False
    must_be_on_the_route: bool = False
    approach: int = 0
    """How many hexes across country a source may be from the route, or from a unit that traces straight to it."""


PORTS = Network("a Friendly port", (MAJOR_PORT, MINOR_PORT), must_be_held=True)
"""6.22 The only sources that can run short."""
_IRAQ = Network("a Friendly city in Iraq", ("iraq",), Source.CITY, must_be_held=True)
_KOREAN_CITIES = {
    "south-korean": ("seoul", "pusan"),
    "north-korean": ("pyongyang", "wonsan"),
    "american": ("pusan", "inchon"),
}


def networks(position: Position, side: str, nation: str, purpose: Purpose) -> tuple[Network, ...]:
    if side in (NORTH_KOREA, SOUTH_KOREA) or nation == "south-korean":  # 20.1, 21.4
        return tuple(Network(city.title(), (city,)) for city in _KOREAN_CITIES.get(nation, ()))
    if nation == "iraqi":  # 19.36
        return (_IRAQ,)
    own = (_at_home(position, nation),) if side == NEUTRAL or nation in position.scenario.neutrals else ()
    return *own, *_of_the_alliance(position, side, purpose)


def _at_home(position: Position, nation: str) -> Network:
    """16.11, 16.12"""
    home = _countries_of(position, nation)
    return Network("a city or map edge of its own country", home, Source.CITY_OR_EDGE, must_be_on_the_route=True)


def _of_the_alliance(position: Position, side: str, purpose: Purpose) -> tuple[Network, ...]:
    if side == US:
        home = tuple(country for country in NATION_IN if side_of_country(position, country) == US)
        return Network("a Friendly map edge", home, Source.FRIENDLY_EDGE, must_be_on_the_route=True), PORTS
    if side == CHINESE:
        china = ("china", *(KOREA if terms(position).is_future else ()))
        return (_by_rail("China", china, (*china, *_if_allied(position, side, "north-korea"))),)
    if side == SOVIET:
        cities = _by_rail("the USSR", ("ussr",), (*SOVIET_RAILROADS, *_if_allied(position, side, "finland")))
        oil = replace(cities, goal="a Friendly refinery", places=(REFINERY,), source=Source.ANY)
        return (cities if purpose is Purpose.COMBAT else replace(oil, approach=REFINERY_RANGE),)
    return ()


def _by_rail(name: str, home: tuple[str, ...], countries: tuple[str, ...]) -> Network:
    """6.24, 6.25"""
    goal = f"a Friendly city in {name}"
    return Network(goal, home, Source.CITY, RAILS, countries, must_be_held=True, must_be_on_the_route=True)


def _if_allied(position: Position, side: str, country: str) -> tuple[str, ...]:
    """6.26"""
    return (country,) if side_of_country(position, country) == side else ()


def _countries_of(position: Position, nation: str) -> tuple[str, ...]:
    return tuple(country for country in NATION_IN if nation_in(position, country) == nation)
