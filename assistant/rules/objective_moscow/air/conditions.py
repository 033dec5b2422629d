"""What must hold for a move by air, rail or sea. One list of these gives the highlights, the notes and the breaches."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from assistant.maybe import Maybe, all_of
from protocol.prompts import Note, Option

UNCHECKED = "Unchecked: it turns on what has not been entered."


class Condition(NamedTuple):
    met: Maybe
    otherwise: Note


def holds(conditions: Iterable[Condition]) -> Maybe:
    return all_of(condition.met for condition in conditions)


def breaches(conditions: Iterable[Condition]) -> list[Note]:
    """Only what is known to fail."""
    return list(dict.fromkeys(condition.otherwise for condition in conditions if not condition.met.possibly))


def remarks(conditions: Iterable[Condition]) -> list[Note]:
    """For a preview: the breaches, or else the rule that could not be checked."""
    listed = list(conditions)
    doubts = [Note(condition.otherwise.case, UNCHECKED) for condition in listed if not condition.met.surely]
    return breaches(listed) or doubts[:1]


def options(places: Mapping[str, Maybe]) -> list[Option]:
    return [Option(place, unchecked=not legal.surely) for place, legal in places.items() if legal.possibly]
