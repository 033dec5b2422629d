"""How the table in some pictures differs from a position: as moves, or as corrections."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from assistant.engine.position import Position
from assistant.engine.state import SET_UP_PHASE
from assistant.hexes import Hex
from assistant.proposals import Changes, Doubt, Remark, SeenMove
from assistant.units import ELIMINATED, EXITED, SET_UP, Strength, Unit
from vision.album import Album
from vision.candidates import candidates
from vision.pairing import pair, with_counters
from vision.sightings import Sighting

NO_COUNTER, STILL_THERE, NOT_ALIKE = "none", "there", "not-alike"


@dataclass(frozen=True)
class Findings:
    """What one album says about one position."""

    position: Position
    album: Album
    counters: dict[Hex, Sighting]
    vouched: set[tuple[str, Hex]]
    markers: frozenset[Hex]

    @cached_property
    def paired(self) -> dict[Hex, Unit]:
        return pair(self.position, self.counters, self._hidden, self.album.earlier)

    @cached_property
    def changes(self) -> Changes:
        moves = [
            SeenMove(unit.id, unit.location, label, self.counters[label].sure)
            for label, unit in sorted(self.paired.items())
            if label != unit.location
        ]
        # While some counter is unaccounted for, it may be the very one that seems to have gone.
        gone = () if self._strays else tuple(unit.id for unit in self._missing if not self._may_be_unseen(unit))
        return Changes(tuple(moves), self._backs, gone)

    def remarks(self) -> Iterator[Remark]:
        name = self.position.name
        for label, unit in self.paired.items():
            seen = self.counters[label]
            if unit.id in self.changes.backs:
                yield Remark(
                    (label,), f"{name(unit)} in {label} has been turned over, and is still untried in the game."
                )
            elif seen.sure and not unit.is_untried and seen.face == unit.face.untried.key:
                yield Remark((label,), f"{name(unit)} in {label} has been in combat: turn its counter over.")
        yield from self._surplus()
        yield from self._out_of_sight()

    def doubts(self, now: Position, apart: Collection[Hex]) -> Iterator[Doubt]:
        """One for each group of counters that look alike, unless the players have said to keep them `apart`.

        The answers come from the game as it is `now`, which may have heard since what a counter was turned over to.
        """
        left = sorted(label for label in self.counters if self._is_doubtful(label))
        while left:
            alike = [label for label in self.album.alike(left[0]) if label in left and label not in apart]
            group = alike if left[0] in alike else left[:1]
            left = [label for label in left if label not in group]
            yield self._question(now, group)
        answers = {STILL_THERE: "It is there", ELIMINATED: "It was eliminated", EXITED: "It left the map"}
        for unit in self._missing:
            if not self._may_be_unseen(unit):
                text = f"{self.position.name(unit)} is not in {unit.location}. Where is it?"
                yield Doubt(unit.location, text, answers, unit.id, self.album.crop(unit.location))

    def mistaken(self, unlearned: Collection[str]) -> list[Hex]:
        """The counters that no unit explains, where one whose face has yet to be learned could well be."""
        position, step = self.position, self.position.step
        strays = {label for label in self._strays if self.counters[label].sure}
        units = [unit for unit in self._unseen if unit.face.key in unlearned] if strays else []
        reach = {label for unit in units for label in (step.destinations(position, unit) if step else ())}
        return sorted(strays & (reach | {unit.location for unit in units}))

    def _is_doubtful(self, label: Hex) -> bool:
        """Where the game has a unit, a counter raises a question only if it was cut out as one to be learned."""
        unit = self.paired.get(label)
        if self.counters[label].sure or unit is None:
            return label in self._strays and not self.counters[label].sure
        return unit.location != label or label in self.album.study(label).cuttings

    def _question(self, now: Position, group: list[Hex]) -> Doubt:
        first, study = group[0], self.album.study(group[0])
        guesses = [self.paired[label].face.key for label in group if label in self.paired]
        guesses += [*self.album.counters[first].likeliest, *(unit.face.key for unit in self._missing)]
        answers, others = candidates(now, group, guesses, self._unseen)
        if len(group) > 1:
            text, answers = f"Which counter is this, in {_listed(group)}?", answers | {NOT_ALIKE: "They differ"}
        else:
            stacked = len(with_counters(self.position.stacks.get(first, ()))) > 1
            text = f"Which counter is {'on top ' * stacked}in {first}?"
        picture = study.picture(group) if first in study.cuttings else self.album.crop(first)
        return Doubt(first, text, answers | {NO_COUNTER: "No unit"}, "", picture, tuple(group[1:]), others)

    def _surplus(self) -> Iterator[Remark]:
        position = self.position
        for label in self._strays:
            seen = self.counters[label]
            units = [unit for unit in self.paired.values() if unit.face.key == seen.face]
            if seen.sure and units and position.state.phase == SET_UP_PHASE:
                hexes = tuple(sorted(other for other, its in self.counters.items() if its.face == seen.face))
                if label == next(other for other in self._strays if other in hexes):
                    counts = f"the photo shows {len(hexes)}, and the set-up has {len(units)}"
                    yield Remark(hexes, f"Too many of {position.game.name(units[0].face)}: {counts}.")
            elif seen.sure:
                text = f"The game has no such unit for the counter in {label}; should it be off the map?"
                yield Remark((label,), text)

    def _not_set_up(self, sides: Collection[str]) -> Iterator[Remark]:
        units = [unit for unit in self._unseen if unit.location == SET_UP and unit.side in sides]
        counts = Counter(self.position.game.name(unit.face) for unit in units)
        if names := [f"{count} of {name}" if count > 1 else name for name, count in counts.items()]:
            yield Remark((), f"Not in sight, and still to be set up in the game: {', '.join(names)}.")

    def _out_of_sight(self) -> Iterator[Remark]:
        step = self.position.step
        if step and all(self.counters[label].sure for label in self._strays):  # any other may be one of them
            yield from self._not_set_up(step.sides(self.position))
        for unit in filter(self._may_be_unseen, self._missing):
            text = f"{self.position.name(unit)} has left {unit.location}, perhaps for a hex out of sight."
            yield Remark((unit.location,), text)
        if unseen := self.album.unseen:
            yield Remark(tuple(sorted(unseen)), f"Hexes out of sight: {len(unseen)}.")

    @cached_property
    def _hidden(self) -> frozenset[Hex]:
        return self.album.unseen | self.markers

    @cached_property
    def _backs(self) -> dict[str, Strength]:
        sure = {unit: self.counters[label].face for label, unit in self.paired.items() if self.counters[label].sure}
        return {unit.id: back for unit, face in sure.items() if face and (back := unit.face.back(face))}

    @cached_property
    def _strays(self) -> list[Hex]:
        """A counter that only an older picture shows, and that no unit explains, has been moved since."""
        return sorted(self.counters.keys() - self.paired.keys() - self.album.earlier)

    @cached_property
    def _unseen(self) -> list[Unit]:
        found = {unit.id for unit in self.paired.values()}
        return [unit for unit in with_counters(self.position.state.units.values()) if unit.id not in found]

    @cached_property
    def _missing(self) -> list[Unit]:
        return [
            unit
            for unit in self._unseen
            if unit.on_map and not self._is_covered(unit)
            if (unit.id, unit.location) not in self.vouched
        ]

    def _is_covered(self, unit: Unit) -> bool:
        """Whatever stands in a unit's hex may have that unit under it."""
        return unit.location in self._hidden or unit.location in self.counters

    def _may_be_unseen(self, unit: Unit) -> bool:
        step = self.position.step
        return step is not None and not self.album.earlier.isdisjoint(step.destinations(self.position, unit))


class Corrections(Findings):
    """For a table that has been laid out anew, or played on without the game. Nothing on it answers a prompt."""

    @cached_property
    def paired(self) -> dict[Hex, Unit]:
        return pair(self.position, self.counters, self._hidden, self.album.earlier, anywhere=True)

    @cached_property
    def changes(self) -> Changes:
        moves = []
        for label, unit in sorted(self.paired.items()):
            back = self._backs.get(unit.id)
            # If its old hex is out of sight it may still be there, and this counter be its twin.
            sure = self.counters[label].sure and unit.location not in self.album.unseen
            if back or label != unit.location:
                factors = replace(unit.face.factors, strength=back) if back else None
                moves.append(SeenMove(unit.id, unit.location, label, sure, factors))
        return Changes(tuple(moves))

    def _out_of_sight(self) -> Iterator[Remark]:
        if unseen := sorted(unit.location for unit in self._unseen if unit.location in self.album.unseen):
            yield Remark(tuple(unseen), f"Units whose hexes are out of sight: {len(unseen)}.")
        yield from self._not_set_up(self.position.all_sides)

    def _is_covered(self, unit: Unit) -> bool:
        """A unit that has since taken its hex is more likely to have replaced it than to lie on top."""
        top = self.paired.get(unit.location)
        return (top.location, top.side) == (unit.location, unit.side) if top else super()._is_covered(unit)

    def _may_be_unseen(self, unit: Unit) -> bool:
        return False


def _listed(labels: list[Hex]) -> str:
    first, second, *more = sorted(labels)
    return f"{first} and {len(more) + 1} other hexes" if more else f"{first} and {second}"
