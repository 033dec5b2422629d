"""A game's maps as far as they ship, and the words that they may use."""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.effects import USUAL, Effect
from assistant.facts import NONE, Facts
from assistant.hexes import Hex

SIGNS = ("large-aircraft", "aircraft", "large-anchor", "anchor", "derrick", "hangar", "factory")
_LONGEST_NAME = 26
"""A longer title describes the place, and does not name it."""


@dataclass(frozen=True)
class Place:
    """A named set of hexes that only the owner's map shows."""

    title: str
    count: int = 0
    """How many hexes, if the rulebook says."""
    inside: Hex = ""
    outside: Hex = ""
    """A large place is asked for by its outline, and one hex on each side of that tells which side is meant."""
    sign: str = ""
    """How each of its hexes is marked on a drawing."""


def place_name(key: str, place: Place) -> str:
    """The title has the hyphens, accents and capitals that the key has lost, but is worded for a sentence."""
    name = place.title.removeprefix("the ")
    return name[:1].upper() + name[1:] if len(name) <= _LONGEST_NAME else key.replace("-", " ").title()


@dataclass(frozen=True)
class Group:
    """Places of which a hex is in one at most, such as countries. They are asked for hex by hex."""

    id: str
    title: str
    question: str
    """With {hex} for the label."""
    places: tuple[str, ...]
    otherwise: str = ""
    """The answer for a hex in none of them, unless every hex is in one."""
    border: str = ""
    """For places that are areas, the colour of the line round each."""

    def choices(self, places: Iterable[str]) -> tuple[str, ...]:
        return (*[NONE] * bool(self.otherwise), *places)


@dataclass(frozen=True, eq=False)
class Map:
    """One of a game's maps, as far as it ships. Several scenarios may share it."""

    id: str
    facts: Facts
    markers: tuple[int, ...] = ()
    """The ArUco ids at the corners of a map that we print, clockwise from the north-west."""
    parts: tuple["Map", ...] = ()
    """The maps of one sheet each that it is put together from."""


@dataclass(frozen=True)
class Legend:
    """The words that a game's map and counters may use."""

    terrains: tuple[str, ...]
    hexsides: tuple[str, ...]
    routes: tuple[str, ...]
    places: tuple[str, ...]
    types: tuple[str, ...]
    has_plain_guns: bool = False
    """Whether artillery may show no range: while it is untried, or where it fights as troops."""
    effects: tuple[Effect, ...] = USUAL
    """The columns of the Terrain Effects Chart."""
    groups: tuple[Group, ...] = ()

    def effect(self, name: str) -> Effect:
        return next(effect for effect in self.effects if effect.name == name)

    def has_cell(self, name: str, effect: Effect) -> bool:
        return name not in effect.without and any(name in getattr(self, part) for part in effect.parts)

    def group(self, group_id: str) -> Group:
        return next(group for group in self.groups if group.id == group_id)

    def group_of(self, place: str) -> Group | None:
        return next((group for group in self.groups if place in group.places), None)

    @property
    def layers(self) -> tuple[str, ...]:
        return self.hexsides + self.routes
