"""What a game and a picture of its table teach about the faces of an owner's counters."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from assistant.engine.position import Position
from assistant.engine.state import SET_UP_PHASE
from assistant.errors import reading
from assistant.files.writing import replace_files
from assistant.hexes import Hex
from assistant.units import SET_UP
from calibration.faces import MARKER
from calibration.looks import face_of
from calibration.pictures import Picture, encode_picture
from calibration.printkit.tags import untagged
from vision.equipment import Equipment
from vision.learning.cuttings import Cutting, cut_counters
from vision.learning.study import Lesson, Study, new_looks
from vision.pairing import with_counters
from vision.scanner import Survey
from vision.sightings import Scan, Sighting

MISPLACED = 8  # one counter in so many may be out of place in a set-up, and the others still teach


class Learner:
    def __init__(self, equipment: Equipment) -> None:
        self._equipment = equipment
        self._uses_stock = False
        self.learned: list[str] = []
        """The looks that have been learned from the newest picture."""

    @property
    def known(self) -> frozenset[str]:
        """The faces that the camera can name."""
        return frozenset(untagged(face_of(look)) for look in self._looks())

    def study(
        self, position: Position, scan: Scan, surveys: Callable[[], list[Survey]], as_given: bool = False
    ) -> tuple[Scan, Study]:
        """Learn what the set-up vouches for, and cut out what is left in doubt. Most pictures need neither."""
        self.learned, stacks = [], _stacks(position)
        settled = {label for label, seen in scan.counters.items() if _is_named(seen, stacks.get(label, []))}
        self._notice_stock(scan, settled)
        known, units = self.known, with_counters(position.state.units.values())
        new = {
            unit.location for unit in units if unit.face.key not in known and (unit.on_map or unit.location == SET_UP)
        }
        unlearned, is_complete = new - settled, all(unit.face.key in known for unit in units)
        settled |= _beyond_doubt(scan, stacks, is_complete)
        if settled >= scan.counters.keys() and not unlearned:
            return scan, Study()
        opening, cuttings = as_given or _is_opening(position), dict[Hex, Cutting]()
        for survey in surveys():
            scan, more = cut_counters(replace(survey, scan=scan), unlearned if opening else (), {*settled, *cuttings})
            cuttings |= more
        study = Study.of(cuttings)
        if opening and _agrees(position, scan, as_given):
            scan = self._from_set_up(position, scan, study)
        return scan, study

    def teach(self, lessons: Iterable[Lesson]) -> None:
        fresh = new_looks(list(lessons), self._looks())
        folder = self._equipment.copy.faces
        with reading(folder):
            replace_files({folder / f"{look}.png": encode_picture(new, ".png") for look, new in fresh.items()})
        self.learned += fresh

    def _looks(self) -> dict[str, Picture]:
        return (self._equipment.stock if self._uses_stock else {}) | self._equipment.taught()

    def _notice_stock(self, scan: Scan, settled: set[Hex]) -> None:
        """The counters and tags that we print count as known only on a table that has some."""
        taught = self._equipment.taught()
        named = [seen.face or "" for label, seen in scan.counters.items() if seen.sure or label in settled]
        self._uses_stock |= any(face not in taught and not face.startswith(MARKER) for face in named)

    def _from_set_up(self, position: Position, scan: Scan, study: Study) -> Scan:
        stacks, known = _stacks(position), self.known
        lone = {label: faces[0] for label, faces in stacks.items() if len(faces) == 1}
        lessons = {
            group: lesson
            for group, lesson in study.lessons(lone, stacks).items()
            if lesson[0] not in known and not any(scan.counters[label].sure for label in group)
        }
        self.teach(lessons.values())
        named = {
            label: replace(scan.counters[label], face=face, sure=study.cuttings[label].placed, likeliest=(face,))
            for group, (face, _) in lessons.items()
            for label in group
        }
        return replace(scan, counters=scan.counters | named)


def _stacks(position: Position) -> dict[Hex, list[str]]:
    stacks = {label: [unit.face.key for unit in with_counters(stack)] for label, stack in position.stacks.items()}
    return {label: faces for label, faces in stacks.items() if faces}


def _is_named(seen: Sighting, stack: list[str]) -> bool:
    face = untagged(seen.face or "")
    return face in stack or (seen.sure and face.startswith(MARKER))


def _beyond_doubt(scan: Scan, stacks: dict[Hex, list[str]], is_complete: bool) -> set[Hex]:
    """While some face is unknown, one counter too many of a known face may be the new one, however surely read."""
    sure = {label: untagged(seen.face or "") for label, seen in scan.counters.items() if seen.sure}
    surplus = Counter(sure.values()) - Counter(face for faces in stacks.values() for face in faces)
    return {label for label, face in sure.items() if is_complete or face not in surplus}


def _is_opening(position: Position) -> bool:
    """Later, a counter may have been turned over or replaced before the game has heard of it."""
    state, first = position.state, (1, position.all_sides[0], position.rules.phases[0])
    return state.phase == SET_UP_PHASE or (state.turn, state.phasing, state.phase) == first


def _agrees(position: Position, scan: Scan, as_given: bool) -> bool:
    """Whether counters stand where the game has units. After the set-up, any difference may be a move."""
    expected = _stacks(position).keys() - scan.unseen
    to_place = sum(unit.location == SET_UP for unit in position.state.units.values())
    strays = [label for label, seen in scan.counters.items() if label not in expected and not _is_named(seen, [])]
    differences = len(expected - scan.counters.keys()) + max(0, len(strays) - to_place)
    return differences <= (len(expected) // MISPLACED if as_given or position.state.phase == SET_UP_PHASE else 0)
