"""The counters that belong in a game's box."""

from collections import Counter
from dataclasses import dataclass

from assistant.facts import as_words, mix_key
from assistant.game import Game, Scenario
from assistant.units import Face, Factors


@dataclass(frozen=True)
class Piece:
    """One counter. A gun is never untried, and shows the same face on both sides."""

    front: Face
    back: Face


def roster(game: Game, scenario: Scenario) -> list[Piece]:
    """A scenario's units, with the whole mix of each untried face, by nation and type."""
    needed = Counter(face for force in scenario.forces for face, _ in force.counters)
    nations = list(game.nations)
    faces = sorted(needed, key=lambda face: (nations.index(face.nation), game.types.index(face.type)))
    return [Piece(face, back) for face in faces for back in _backs(scenario, face, needed[face])]


def _backs(scenario: Scenario, front: Face, count: int) -> list[Face]:
    if front.factors.strength is not None:
        return [front] * count
    mix = as_words(scenario.charts[mix_key(front.key)].value)
    return [Face(front.nation, front.type, Factors.parse(text)) for text in reversed(mix)]
