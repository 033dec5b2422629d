"""Every face that the counters of a game can show."""

from dataclasses import replace

from assistant.engine.position import Position
from assistant.facts import as_words, mix_key
from assistant.units import INTRINSIC, Face, Factors
from calibration.faces import MARKER


def backs_of(position: Position, front: Face) -> list[Face]:
    """As far as its mix is known. Only an untried face has one."""
    mix = position.setting.value(mix_key(front.key))
    return [replace(front, factors=Factors.parse(back)) for back in sorted(set(as_words(mix)))] if mix else []


def face_names(position: Position) -> dict[str, str]:
    """By key: the order of battle, the backs of its untried counters, and a marker."""
    faces = {unit.face for unit in position.state.units.values() if unit.face.type != INTRINSIC}
    faces |= {face for force in position.scenario.forces for face, _ in force.counters if face.type != INTRINSIC}
    faces |= {back for front in faces for back in backs_of(position, front)}
    names = {face.key: position.game.name(face) for face in faces}
    return dict(sorted(names.items(), key=lambda named: named[1])) | {MARKER: "A marker"}
