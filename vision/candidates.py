"""What a doubtful counter may be."""

from collections import Counter
from collections.abc import Collection, Iterable

from assistant.box import backs_of
from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.units import SET_UP, Unit
from calibration.face_names import face_names
from calibration.faces import MARKER
from vision.pairing import with_counters

MOST_GUESSES = 3
MOST_TO_SET_UP = 8


def candidates(
    position: Position, labels: Collection[Hex], guesses: Iterable[str], unseen: Iterable[Unit]
) -> tuple[dict[str, str], dict[str, str]]:
    """The names of the likeliest faces, and of all the others. `unseen` are the units that no counter accounts for."""
    here = [unit for label in labels for unit in with_counters(position.stacks.get(label, ()))]
    likeliest = [face for face, _ in Counter(unit.face.key for unit in here).most_common()]
    likeliest = list(dict.fromkeys([*likeliest, *guesses]))[: max(MOST_GUESSES, len(likeliest))]
    if position.step and position.step.follows_the_table:
        likeliest += [back.key for unit in here for back in dict.fromkeys(backs_of(unit.face, position.known.facts))]
    likeliest += _to_set_up(position, labels, unseen)[:MOST_TO_SET_UP]
    names = face_names(position)
    offered = {face: names.get(face, face) for face in (*likeliest, MARKER)}
    return offered, {face: name for face, name in names.items() if face not in offered}


def _to_set_up(position: Position, labels: Collection[Hex], unseen: Iterable[Unit]) -> list[str]:
    """First the faces that may set up in these hexes, and of those the ones that have as many counters."""
    units, step = [unit for unit in unseen if unit.location == SET_UP], position.step
    counts = Counter(unit.face.key for unit in units)
    kinds = {(unit.face, unit.force): unit for unit in units}.values()
    fitting = {unit.face.key for unit in kinds if step and step.destinations(position, unit).keys() & set(labels)}
    return sorted(counts, key=lambda face: (face not in fitting, counts[face] < len(labels), counts[face]))
