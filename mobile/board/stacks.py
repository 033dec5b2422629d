"""Where on the map each counter lies."""

from collections.abc import Collection

from protocol.drawing import BoardDrawing, Drawing, Point, Polygon
from protocol.views import View

OFFSET = 0.09
SPREAD = 0.27
"""However tall a stack is, its top and bottom are no further apart than this."""


def is_cardboard(face: Drawing | None) -> bool:
    """A face with no ground from corner to corner stands for something that is printed on the map."""
    if face is None:
        return True
    corners = {(0, 0), (face.width, face.height)}
    return any(isinstance(shape, Polygon) and shape.fill and corners <= set(shape.points) for shape in face.shapes)


def printed_faces(view: View) -> set[str]:
    return {key for key in {each.face for each in view.counters.values()} if not is_cardboard(view.faces.get(key))}


def stacks(view: View) -> dict[str, list[str]]:
    """The units in each hex, from the bottom up."""
    found: dict[str, list[str]] = {}
    printed = printed_faces(view)
    for unit, counter in sorted(view.counters.items(), key=lambda item: (item[1].face not in printed, item[1].level)):
        if counter.hex:
            found.setdefault(counter.hex, []).append(unit)
    return found


def places(view: View, board: BoardDrawing, picked: Collection[str] = ()) -> dict[str, Point]:
    """The centre of each counter on the map, in the order of painting. The picked come to the top, to be read."""
    centres = {}
    for label, units in stacks(view).items():
        if label in board.centres:
            x, y = board.centres[label]
            offset = min(OFFSET, SPREAD / max(len(units) - 1, 1))
            for height, unit in enumerate(sorted(units, key=lambda unit: unit in picked)):
                shift = offset * (height - (len(units) - 1) / 2)
                centres[unit] = x - shift, y - shift
    return centres
