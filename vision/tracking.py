"""From the counters seen in one picture to proposed moves, with the game as the prior.

Units and sightings are paired one to one at the least total cost. Counters that look alike play alike, so any legal
pairing will do, and an illegal move is proposed only when there is no legal one.
"""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from assistant.hexes import Hex
from assistant.proposals import Doubt, Expected, SeenMove
from vision.sightings import Scan, Sighting

# Each cost is far above the one before, so that no number of cheap explanations is traded for one dear one.
OTHER_SIDE_UP = 1
UNNAMED = 2
A_LEGAL_MOVE = 10
A_MISSING_UNIT = 3_000
A_STRAY_COUNTER = 4_000
AN_ILLEGAL_MOVE = 5_000
NEVER = 10**9


def track(units: Sequence[Expected], scan: Scan) -> tuple[list[SeenMove], list[Doubt]]:
    paired = _pair(units, scan)
    moves = [
        SeenMove(unit.unit, unit.location, label, scan.counters[label].sure)
        for label, unit in paired.items()
        if label != unit.location
    ]
    found = {unit.unit for unit in paired.values()}
    staying = {label for label, unit in paired.items() if label == unit.location}
    doubts = [
        Doubt((unit.location,), f"{unit.name} was not found in {unit.location}.")
        for unit in units
        if unit.unit not in found and unit.on_map and unit.location not in scan.unseen | staying
    ]
    doubts += [
        Doubt((label,), f"The counter in {label} matches no unit that could be there.")
        for label in sorted(scan.counters.keys() - paired.keys())
    ]
    doubts += [
        Doubt((label,), f"The counter in {label} looks like the back of {unit.name}, which is still untried.")
        for label, unit in paired.items()
        if unit.face == unit.untried_face
        and scan.counters[label].face not in (None, unit.face)
        and scan.counters[label].sure
    ]
    if scan.unseen:
        doubts.append(Doubt(tuple(sorted(scan.unseen)), f"Hexes that could not be seen: {len(scan.unseen)}."))
    return sorted(moves, key=lambda move: move.end), doubts


def _pair(units: Sequence[Expected], scan: Scan) -> dict[Hex, Expected]:
    """Each unit takes a sighting, or the column of its own that stands for not being seen."""
    labels = sorted(scan.counters)
    costs = np.full((len(units), len(labels) + len(units)), float(NEVER))
    for row, unit in enumerate(units):
        for column, label in enumerate(labels):
            costs[row, column] = _looks(unit, scan.counters[label]) + _goes(unit, label, scan) - A_STRAY_COUNTER
        costs[row, len(labels) + row] = A_MISSING_UNIT if unit.on_map and unit.location not in scan.unseen else 0
    rows, columns = linear_sum_assignment(costs)
    return {labels[column]: units[row] for row, column in zip(rows, columns, strict=True) if column < len(labels)}


def _looks(unit: Expected, sighting: Sighting) -> float:
    if sighting.face == unit.face:
        return 0
    if sighting.face is None or (not sighting.sure and unit.face in sighting.likeliest):
        return UNNAMED
    return OTHER_SIDE_UP if _same_counter(unit, sighting.face) else NEVER


def _same_counter(unit: Expected, face: str) -> bool:
    """The table and the game can disagree for a while about whether a counter has been turned over."""
    if face == unit.untried_face:
        return True
    kind, _, allowance = unit.untried_face.rpartition("-u-")
    return unit.face == unit.untried_face and face.startswith(f"{kind}-") and face.endswith(f"-{allowance}")


def _goes(unit: Expected, label: Hex, scan: Scan) -> float:
    if label == unit.location:
        return 0
    if label in unit.destinations:
        # Between legal pairings, prefer short moves: squaring stops two moves from crossing over.
        return A_LEGAL_MOVE + min(unit.destinations[label] / 100, 2) ** 2
    # A doubtful sighting is never grounds for saying that a player broke a rule.
    return AN_ILLEGAL_MOVE if scan.counters[label].sure else NEVER
