"""Every face that the counters of a game can show."""

from assistant.box import backs_of, fronts_of
from assistant.engine.position import Position
from assistant.units import INTRINSIC
from calibration.faces import MARKER


def face_names(position: Position) -> dict[str, str]:
    """By key: the order of battle, the backs of its untried counters, and a marker."""
    faces = {unit.face for unit in position.state.units.values() if unit.face.type != INTRINSIC}
    faces |= set(fronts_of(position.scenario, position.known.facts))
    faces |= {back for front in faces for back in backs_of(front, position.known.facts)}
    names = {face.key: position.game.name(face) for face in faces}
    return dict(sorted(names.items(), key=lambda named: named[1])) | {MARKER: "A marker"}
