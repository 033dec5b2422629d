"""A game's maps as far as they ship, and the words that they may use."""

from dataclasses import dataclass

from assistant.effects import USUAL, Effect
from assistant.facts import Facts
from assistant.hexes import Hex


@dataclass(frozen=True)
class Place:
    """A named set of hexes that only the owner's map shows."""

    title: str
    count: int = 0
    """How many hexes, if the rulebook says."""
    inside: Hex = ""
    outside: Hex = ""
    """A large place is asked for by its outline, and one hex on each side of that tells which side is meant."""


@dataclass(frozen=True, eq=False)
class Map:
    """One of a game's maps, as far as it ships. Several scenarios may share it."""

    id: str
    facts: Facts
    markers: tuple[int, ...] = ()
    """The ArUco ids at the corners of a map that we print, clockwise from the north-west."""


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

    def effect(self, name: str) -> Effect:
        return next(effect for effect in self.effects if effect.name == name)

    def has_cell(self, name: str, effect: Effect) -> bool:
        return name not in effect.without and any(name in getattr(self, part) for part in effect.parts)

    @property
    def layers(self) -> tuple[str, ...]:
        return self.hexsides + self.routes
