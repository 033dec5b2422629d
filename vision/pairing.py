"""Which unit each counter in a picture is, with the game as the prior.

Units and sightings are paired one to one at the least total cost. Counters that look alike play alike, so any legal
pairing will do, and an illegal move is proposed only when there is no legal one.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

import numpy as np
from scipy.optimize import linear_sum_assignment

from assistant.box import stand_ins
from assistant.engine.position import Position, remembered
from assistant.engine.state import bottom_first
from assistant.hexes import Hex
from assistant.units import ELIMINATED, EXITED, HELD, INTRINSIC, NEVER, PARADROP, SET_UP, WAITING, Face, Unit
from vision.sightings import Sighting

# Each cost is far above the one before, so that no number of cheap explanations is traded for one dear one.
OTHER_SIDE_UP = 1
UNNAMED = 2
A_LEGAL_MOVE = 10
SWAPPED = 30
AN_ARRIVAL = 50
A_RETURN = 200
A_UNIT_UNDERNEATH = 500
WAS_ON_TOP = 5  # of the counters in a stack, the top one is the likeliest to be seen
CARRIED_OFF = 505  # under the top of a stack that has gone: less than a move onto some other stack
A_UNIT_NOT_SET_UP = 500  # enough that its counter outside its zone is flagged, and no stray
A_MISSING_UNIT = 3_000
AN_EARLIER_STRAY = 3_500
A_STRAY_COUNTER = 4_000
AN_ILLEGAL_MOVE = 4_400
IMPOSSIBLE = 1e9


def with_counters(units: Iterable[Unit]) -> list[Unit]:
    """A hex's own defense has no cardboard, and a unit in an HQ's box has none on the map."""
    return [unit for unit in units if unit.face.type != INTRINSIC and HELD not in unit.marks]


@remembered
def cardboard(position: Position) -> dict[Hex, list[Unit]]:
    """The counters in each hex, the top one last, as far as the order of their coming tells."""
    stacks = {label: with_counters(stack) for label, stack in position.stacks.items()}
    return {label: bottom_first(position.state, stack) for label, stack in stacks.items() if stack}


def pair(
    position: Position,
    counters: Mapping[Hex, Sighting],
    hidden: Collection[Hex],
    earlier: Collection[Hex] = (),
    anywhere: bool = False,
) -> dict[Hex, Unit]:
    """`earlier` are the sightings that come from an older picture, and may have moved since.

    With `anywhere`, the game may be turns out of date, so the rules set no bound on where a unit has gone.
    """
    everyone = [unit for unit in position.state.units.values() if unit.face.type != INTRINSIC]
    units = [unit for unit in everyone if anywhere or unit.location not in (ELIMINATED, EXITED, NEVER)]
    labels, stacks = sorted(counters), cardboard(position)
    columns = {label: column for column, label in enumerate(labels)}
    likeness = _likeness(position, units, counters)
    expected = {unit.location for unit in units if likeness[unit.face].get(unit.location, SWAPPED) < SWAPPED}
    # Each unit takes a sighting, or else a column of its own that stands for not being seen.
    costs = np.full((len(units), len(labels) + len(units)), IMPOSSIBLE)
    for row, unit in enumerate(units):
        alike = likeness[unit.face]
        # Working out a unit's reach is the dear part, and is needed only if its like has turned up somewhere new.
        may_have_moved = not anywhere and not expected.issuperset(alike)
        reach = position.step.destinations(position, unit) if position.step and may_have_moved else {}
        for label, looks in alike.items():
            explained = AN_EARLIER_STRAY if label in earlier else A_STRAY_COUNTER
            seen = counters[label]
            goes = _wanders(position, unit, label, seen) if anywhere else _goes(unit, label, seen, reach)
            if looks < SWAPPED or (unit.on_map and goes < AN_ILLEGAL_MOVE):
                costs[row, columns[label]] = looks + goes - explained
        costs[row, len(labels) + row] = _unseen(unit, stacks.get(unit.location, []), counters, hidden)
    rows, taken = linear_sum_assignment(costs)
    return {labels[column]: units[row] for row, column in zip(rows, taken, strict=True) if column < len(labels)}


def _likeness(position: Position, units: list[Unit], counters: Mapping[Hex, Sighting]) -> dict[Face, dict[Hex, float]]:
    """For each face, the counters that could be it, and at what cost. An army has far fewer faces than units."""
    groups = defaultdict(list)
    for label, seen in counters.items():
        groups[replace(seen, corners=(), likeliest=() if seen.sure else seen.likeliest)].append(label)
    one_of_each = {unit.face: unit for unit in units}
    found: dict[Face, dict[Hex, float]] = {}
    for face, others in stand_ins(one_of_each, position.known.facts).items():
        found[face], swaps = {}, {other.key for other in others}
        for seen, labels in groups.items():
            if (cost := SWAPPED if seen.face in swaps else _looks(one_of_each[face], seen)) < IMPOSSIBLE:
                found[face] |= dict.fromkeys(labels, cost)
    return found


def _looks(unit: Unit, sighting: Sighting) -> float:
    if sighting.face == unit.face.key:
        return 0
    if sighting.face is None or (not sighting.sure and unit.face.key in sighting.likeliest):
        return UNNAMED
    if not sighting.face.startswith(unit.face.nation):
        return IMPOSSIBLE
    # The table and the game can disagree for a while about whether a counter has been turned over.
    return OTHER_SIDE_UP if sighting.face == unit.face.untried.key or unit.face.back(sighting.face) else IMPOSSIBLE


def _goes(unit: Unit, label: Hex, sighting: Sighting, reach: Mapping[Hex, int]) -> float:
    if label == unit.location:
        return 0
    if unit.location == SET_UP and sighting.face != unit.face.key and not sighting.sure:
        return IMPOSSIBLE  # nothing but its face says which of a whole army it is
    if label in reach:
        # Between legal pairings, prefer short moves: squaring stops two moves from crossing over.
        return A_LEGAL_MOVE + min(reach[label] / 100, 2) ** 2
    # A doubtful sighting is never grounds for saying that a player broke a rule.
    return AN_ILLEGAL_MOVE if sighting.sure else IMPOSSIBLE


def _wanders(position: Position, unit: Unit, label: Hex, sighting: Sighting) -> float:
    """Of several alike, the nearest is likeliest, then one still to be set up, then the first that is due."""
    if unit.on_map:
        distance = position.board.distance(unit.location, label)
        return distance and A_LEGAL_MOVE + min(distance / 20, 2) ** 2
    if unit.location == SET_UP:
        return AN_ARRIVAL
    if not sighting.sure:
        return IMPOSSIBLE
    force = position.scenario.force(unit.force)
    return AN_ARRIVAL + 1 + (force.turn if force else 0) if unit.location in (WAITING, PARADROP) else A_RETURN


def _unseen(unit: Unit, stack: list[Unit], counters: Mapping[Hex, Sighting], hidden: Collection[Hex]) -> float:
    if unit.location == SET_UP:
        return A_UNIT_NOT_SET_UP
    if not unit.on_map or unit.location in hidden or HELD in unit.marks:
        return 0
    on_top = counters.get(unit.location)
    # A counter that looks like the only unit in its hex is that unit, or any missing twin could be said to cover it.
    if on_top and (len(stack) > 1 or _looks(unit, on_top) == IMPOSSIBLE):
        return A_UNIT_UNDERNEATH + WAS_ON_TOP * (unit is stack[-1])
    return A_MISSING_UNIT if unit is stack[-1] else CARRIED_OFF
