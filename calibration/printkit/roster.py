"""The counters that belong in a game's box."""

from collections import Counter
from dataclasses import dataclass, replace

from assistant.facts import Facts, as_words, mix_key
from assistant.game import Game, Scenario
from assistant.units import Face, Factors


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
    needed = Counter(face for force in scenario.forces for face, _ in force.counters)
    nations = list(game.nations)
    faces = sorted(needed, key=lambda face: (nations.index(face.nation), game.legend.types.index(face.type)))
    return [Piece(face, back) for face in faces for back in _backs(facts, face, needed[face])]


def _backs(facts: Facts, front: Face, count: int) -> list[Face]:
    mix = facts.get(mix_key(front.key))
    texts = reversed(as_words(mix.value)) if mix else ()
    backs = [replace(front, factors=Factors.parse(text)) for text in texts]
    return backs + [front] * (count - len(backs))
