"""Which unit each counter in a picture is, with the game as the prior.

Units and sightings are paired one to one at the least total cost. Counters that look alike play alike, so any legal
pairing will do, and an illegal move is proposed only when there is no legal one.
"""

from collections.abc import Collection, Iterable, Mapping

import numpy as np
from scipy.optimize import linear_sum_assignment

from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.units import ELIMINATED, EXITED, INTRINSIC, NEVER, PARADROP, SET_UP, WAITING, Unit
from vision.sightings import Sighting

# Each cost is far above the one before, so that no number of cheap explanations is traded for one dear one.
OTHER_SIDE_UP = 1
UNNAMED = 2
A_LEGAL_MOVE = 10
AN_ARRIVAL = 50
A_RETURN = 200
A_UNIT_UNDERNEATH = 500
A_UNIT_NOT_SET_UP = 500  # enough that its counter outside its zone is flagged, and no stray
A_MISSING_UNIT = 3_000
AN_EARLIER_STRAY = 3_500
A_STRAY_COUNTER = 4_000
AN_ILLEGAL_MOVE = 4_400
IMPOSSIBLE = 1e9


def with_counters(units: Iterable[Unit]) -> list[Unit]:
    """A hex's own defense has no cardboard, so no picture says anything about it."""
    return [unit for unit in units if unit.face.type != INTRINSIC]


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
    everyone = with_counters(position.state.units.values())
    units = [unit for unit in everyone if anywhere or unit.location not in (ELIMINATED, EXITED, NEVER)]
    labels = sorted(counters)
    news = [counters[label] for label in labels if not _as_expected(position, label, counters[label])]
    # Each unit takes a sighting, or else a column of its own that stands for not being seen.
    costs = np.full((len(units), len(labels) + len(units)), IMPOSSIBLE)
    for row, unit in enumerate(units):
        # Working out a unit's reach is the dear part, and is needed only if its like has turned up somewhere new.
        may_have_moved = not anywhere and any(_looks(unit, seen) < IMPOSSIBLE for seen in news)
        reach = position.step.destinations(position, unit) if position.step and may_have_moved else {}
        for column, label in enumerate(labels):
            explained = AN_EARLIER_STRAY if label in earlier else A_STRAY_COUNTER
            seen = counters[label]
            goes = _wanders(position, unit, label, seen) if anywhere else _goes(unit, label, seen, reach)
            costs[row, column] = _looks(unit, seen) + goes - explained
        costs[row, len(labels) + row] = _unseen(position, unit, counters, hidden)
    rows, columns = linear_sum_assignment(costs)
    return {labels[column]: units[row] for row, column in zip(rows, columns, strict=True) if column < len(labels)}


def _as_expected(position: Position, label: Hex, sighting: Sighting) -> bool:
    return any(_looks(unit, sighting) < IMPOSSIBLE for unit in with_counters(position.stacks.get(label, ())))


def _looks(unit: Unit, sighting: Sighting) -> float:
    if sighting.face == unit.face.key:
        return 0
    if sighting.face is None or (not sighting.sure and unit.face.key in sighting.likeliest):
        return UNNAMED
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


def _unseen(position: Position, unit: Unit, counters: Mapping[Hex, Sighting], hidden: Collection[Hex]) -> float:
    if unit.location == SET_UP:
        return A_UNIT_NOT_SET_UP
    if not unit.on_map or unit.location in hidden:
        return 0
    on_top = counters.get(unit.location)
    # A counter that looks like the only unit in its hex is that unit, or any missing twin could be said to cover it.
    stacked = len(with_counters(position.stacks[unit.location])) > 1
    covered = on_top and (stacked or _looks(unit, on_top) == IMPOSSIBLE)
    return A_UNIT_UNDERNEATH if covered else A_MISSING_UNIT
