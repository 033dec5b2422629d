"""A name for each face that waits, on the supposition that counters lie in the order of battle."""

from collections import Counter

from assistant.files.section import key_for
from assistant.units import Face
from calibration.counters.order import Order
from calibration.counters.pool import Answer, Kind, Pool
from calibration.faces import MARKER


class Proposals:
    """The run takes up again after each answer, so one answer puts right all that follow it in order."""

    def __init__(self, pool: Pool, order: Order) -> None:
        self._order, self._faces = order, order.faces
        self._kind_of = {cut.file: kind for kind in pool.kinds for cut in kind.cuts}
        self._meant: dict[Kind, Answer] = {kind: kind.answer for kind in pool.kinds if kind.answer}
        self._left = self._faces.copy()
        for kind in list(self._meant):
            self._use(kind, kind.answer)
        answered = set(self._meant.values())
        self._left -= Counter(
            {face: self._left[face] for face in self._faces if face.key in pool.pictured and face not in answered}
        )
        self._in_turn: dict[Kind, list[Face]] = {}
        self.run: dict[Kind, Answer] = {}
        """For the faces that wait, as far as there is anything to propose."""
        last: dict[Face | None, Face] = {}
        for kind in pool.kinds:
            front = self.front_of(kind)
            self._in_turn[kind] = self._onward(front, last.get(front))
            if not kind.answer and (proposed := self._proposed(kind)):
                self.run[kind] = self._meant[kind] = proposed
                self._use(kind, proposed)
            if isinstance(face := self._meant.get(kind), Face):
                last[front] = face

    def front_of(self, kind: Kind) -> Face | None:
        """What is, or seems to be, on the other side of a back."""
        front = self._other_side(kind)
        return front if isinstance(front, Face) else None

    def choices(self, kind: Kind) -> list[Face]:
        """Every face of the order of battle, the likeliest first."""
        named = [face for face in self._meant.values() if isinstance(face, Face)]
        proposed = [face for face in [self.run.get(kind)] if isinstance(face, Face)]
        return list(dict.fromkeys([*proposed, *self._in_turn[kind], *self._faces, *named]))

    def _other_side(self, kind: Kind) -> Answer:
        front = self._kind_of.get(kind.cuts[0].front)
        return self._meant.get(front, "") if front else ""

    def _onward(self, front: Face | None, last: Face | None) -> list[Face]:
        faces = list(self._order.backs.get(front, ()) if front else self._faces)
        at = faces.index(last) if last in faces else 0
        return faces[at:] + faces[:at]

    def _proposed(self, kind: Kind) -> Answer:
        first, in_turn = kind.cuts[0], self._in_turn[kind]
        if not first.picture:  # a module's pictures come in no order, but their names may hold the factors
            stem = f"-{key_for(first.file)}-"
            hinted = [face for face in in_turn if f"-{key_for(str(face.factors))}-" in stem]
            return max(hinted, key=lambda face: sum(word[:3] in stem for word in (face.nation, face.type)), default="")
        if first.front:
            front = self._other_side(kind)
            if not isinstance(front, Face) or front.factors.strength:  # only an untried counter is another unit behind
                return front
            return next((face for face in in_turn if self._left[face] > 0), "")
        has_backs = any(cut.front for each in self._kind_of.values() for cut in each.cuts)
        pool = self._order.fronts if has_backs else self._faces
        return next((face for face in in_turn if face in pool and self._left[face] > 0), MARKER)

    def _use(self, kind: Kind, answer: Answer) -> None:
        """A counter that shows the same on both sides is one counter."""
        if isinstance(answer, Face):
            self._left[answer] -= sum(self._kind_of.get(cut.front) is not kind for cut in kind.cuts)
