"""Where on the map each counter lies."""

from collections.abc import Mapping

from protocol.drawing import BoardDrawing, Point
from protocol.views import Counter

OFFSET = 0.09
SPREAD = 0.27
"""However tall a stack is, its top and bottom are no further apart than this."""


def stacks(counters: Mapping[str, Counter]) -> dict[str, list[str]]:
    """The units in each hex, from the bottom up."""
    found: dict[str, list[str]] = {}
    for unit, counter in counters.items():
        if counter.hex:
            found.setdefault(counter.hex, []).append(unit)
    return found


def places(counters: Mapping[str, Counter], board: BoardDrawing) -> dict[str, Point]:
    """The centre of each counter on the map, in the order of painting."""
    centres = {}
    for label, units in stacks(counters).items():
        if label in board.centres:
            x, y = board.centres[label]
            offset = min(OFFSET, SPREAD / max(len(units) - 1, 1))
            for height, unit in enumerate(units):
                shift = offset * (height - (len(units) - 1) / 2)
                centres[unit] = x - shift, y - shift
    return centres
