"""The counters of a scenario, as far as the rulebook and the owner have listed them."""

from collections.abc import Collection
from dataclasses import replace

from assistant.facts import Facts, as_words, mix_key, roster_key
from assistant.game import Force, Roster, Scenario
from assistant.units import INTRINSIC, Face, Factors

OTHER_FOOTING = {"P": "W", "W": "P"}
"""How the formations of Peacetime and Wartime counters end."""


def fronts_of(scenario: Scenario, facts: Facts) -> list[Face]:
    """The face with which each counter comes into play. An option that replaces forces brings no other counters."""
    replacing = {force.unless for force in scenario.forces} - {""}
    forces = [force for force in scenario.all_forces if force.option not in replacing]
    faces = [face for force in forces for face, _ in force.counters if face.type != INTRINSIC]
    return faces + [
        face
        for force in forces
        for roster in force.rosters
        for face in faces_of(force, listed_in(roster, facts), roster.formation)
    ]


def backs_of(front: Face, facts: Facts) -> list[Face]:
    """One for each counter in its mix. Only an untried face has a mix."""
    mix = facts.get(mix_key(front.key))
    return [replace(front, factors=Factors.parse(back)) for back in as_words(mix.value)] if mix else []


def stand_ins(faces: Collection[Face], facts: Facts) -> dict[Face, set[Face]]:
    """What the table may show for each, while it is a step ahead of the game or behind it.

    That is the other side of a counter with a reduced side, or the counter that it is swapped with on mobilizing.
    """
    found: dict[Face, set[Face]] = {face: set() for face in faces}
    for face in faces:
        for back in backs_of(face, facts) if face.factors.strength else ():
            found[face].add(back)
            found.get(back, set()).add(face)
        readiness, _, footing = face.formation.partition("-")
        if footing in OTHER_FOOTING:
            found[face].add(replace(face.untried, formation=f"{readiness}-{OTHER_FOOTING[footing]}"))
    return found


def listed_in(roster: Roster, facts: Facts) -> tuple[str, ...]:
    """The type and factors of each counter. Of a roster with a type, the owner gives one for all."""
    fact = facts.get(roster_key(roster.id))
    return as_words(fact.value) * (roster.count if roster.type else 1) if fact else ()


def faces_of(force: Force, counters: tuple[str, ...], formation: str) -> list[Face]:
    return [Face(force.nation, kind, Factors.parse(factors), formation) for kind, factors in map(str.split, counters)]
