"""A name for each face that waits, on the supposition that counters lie in the order of battle."""

from collections import Counter
from collections.abc import Callable

from assistant.files.section import key_for
from assistant.units import Face
from calibration.counters.colours import Colour, belies
from calibration.counters.order import Order
from calibration.counters.pool import Answer, Kind, Pool
from calibration.faces import MARKER


class Proposals:
    """The run takes up again after each answer, so one answer puts right all that follow it in order.

    It stops where the colours belie it: a nation goes on in another colour, or the next begins in the same.
    """

    def __init__(self, pool: Pool, order: Order, colour: Callable[[Kind], Colour]) -> None:
        self._order, self._faces, self._colour = order, order.faces, colour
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
        self.stops: list[Kind] = []
        """The faces at which the run has stopped."""
        last: dict[Face | None, Face] = {}
        for before, kind in zip((None, *pool.kinds), pool.kinds, strict=False):
            front = self.front_of(kind)
            self._in_turn[kind] = self._onward(front, last.get(front))
            if not kind.answer and (proposed := self._proposed(kind)) and self._follows(before, kind, proposed):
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

    def _follows(self, before: Kind | None, kind: Kind, proposed: Answer) -> bool:
        """A back follows from its front, and a picture's first face from nothing."""
        first = kind.cuts[0]
        if not before or first.front or not first.picture or before.cuts[0].picture != first.picture:
            return True
        if not isinstance(meant := self._meant.get(before), Face):
            return bool(meant or before.cuts[0].front)
        of_one_nation = isinstance(proposed, Face) and proposed.nation == meant.nation
        if is_belied := belies(self._colour(before), self._colour(kind), of_one_nation):
            self.stops.append(kind)
        return not is_belied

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
