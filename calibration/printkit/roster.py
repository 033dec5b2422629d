"""The counters that belong in a game's box."""

from collections import Counter
from dataclasses import dataclass

from assistant.box import backs_of, fronts_of
from assistant.facts import Facts
from assistant.game import Game, Scenario
from assistant.units import Face


@dataclass(frozen=True)
class Piece:
    """One counter. A gun is never untried, and shows the same face on both sides."""

    front: Face
    back: Face


def roster(game: Game, scenario: Scenario, owned: Facts | None = None) -> list[Piece]:
    """A scenario's units, with the whole mix of each untried face, by nation and type.

    `owned` is what an owner's copy adds. An untried counter that no mix accounts for shows its front on both sides.
    """
    facts = {**scenario.charts, **(owned or {})}
    needed = Counter(fronts_of(scenario, facts))
    nations = list(game.nations)
    faces = sorted(needed, key=lambda face: (nations.index(face.nation), game.legend.types.index(face.type)))
    return [Piece(face, back) for face in faces for back in _backs(facts, face, needed[face])]


def _backs(facts: Facts, front: Face, count: int) -> list[Face]:
    backs = backs_of(front, facts)[::-1]
    return backs + [front] * (count - len(backs))
