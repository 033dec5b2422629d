"""How the table in some pictures differs from a position: as moves, or as corrections."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.proposals import Changes, Doubt, Remark, SeenMove
from assistant.units import ELIMINATED, EXITED, SET_UP, Strength, Unit
from vision.album import Album
from vision.pairing import pair, with_counters
from vision.sightings import Sighting

NO_COUNTER, STILL_THERE = "none", "there"
MOST_FACES_OFFERED = 3


@dataclass(frozen=True)
class Findings:
    """What one album says about one position."""

    position: Position
    album: Album
    counters: dict[Hex, Sighting]
    vouched: set[tuple[str, Hex]]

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
        for label in self._strays:
            if self.counters[label].sure:
                yield Remark(
                    (label,), f"The game has no such unit for the counter in {label}; should it be off the map?"
                )
        yield from self._out_of_sight()

    def doubts(self) -> Iterator[Doubt]:
        """A doubtful counter that stands where the game has one like it raises no question."""
        for label in sorted([*self._strays, *(move.end for move in self.changes.moves)]):
            if not self.counters[label].sure:
                yield Doubt(
                    label, f"Which counter is in {label}?", self._answers(label), picture=self.album.crop(label)
                )
        answers = {STILL_THERE: "It is there", ELIMINATED: "It was eliminated", EXITED: "It left the map"}
        for unit in self._missing:
            if not self._may_be_unseen(unit):
                text = f"{self.position.name(unit)} is not in {unit.location}. Where is it?"
                yield Doubt(unit.location, text, answers, unit.id, self.album.crop(unit.location))

    def _out_of_sight(self) -> Iterator[Remark]:
        for unit in filter(self._may_be_unseen, self._missing):
            text = f"{self.position.name(unit)} has left {unit.location}, perhaps for a hex out of sight."
            yield Remark((unit.location,), text)
        if unseen := self.album.unseen:
            yield Remark(tuple(sorted(unseen)), f"Hexes out of sight: {len(unseen)}.")

    @cached_property
    def _hidden(self) -> frozenset[Hex]:
        return self.album.unseen | self.album.markers

    @cached_property
    def _backs(self) -> dict[str, Strength]:
        sure = {unit: self.counters[label].face for label, unit in self.paired.items() if self.counters[label].sure}
        return {unit.id: back for unit, face in sure.items() if face and (back := unit.face.back(face))}

    @cached_property
    def _strays(self) -> list[Hex]:
        """A counter that only an older picture shows, and that no unit explains, has been moved since."""
        return sorted(self.counters.keys() - self.paired.keys() - self.album.earlier)

    @cached_property
    def _missing(self) -> list[Unit]:
        found = {unit.id for unit in self.paired.values()}
        return [
            unit
            for unit in with_counters(self.position.state.units.values())
            if unit.on_map and unit.id not in found and not self._is_covered(unit)
            if (unit.id, unit.location) not in self.vouched
        ]

    def _is_covered(self, unit: Unit) -> bool:
        """Whatever stands in a unit's hex may have that unit under it."""
        return unit.location in self._hidden or unit.location in self.counters

    def _may_be_unseen(self, unit: Unit) -> bool:
        step = self.position.step
        return step is not None and not self.album.earlier.isdisjoint(step.destinations(self.position, unit))

    def _answers(self, label: Hex) -> dict[str, str]:
        units = with_counters(self.position.state.units.values())
        names = {unit.face.key: self.position.name(unit) for unit in units}
        likeliest = [self.paired[label].face.key] if label in self.paired else []
        likeliest += [*self.counters[label].likeliest, *(unit.face.key for unit in self._missing)]
        faces = list(dict.fromkeys(likeliest))[:MOST_FACES_OFFERED]
        return {face: names.get(face, face) for face in faces} | {NO_COUNTER: "No unit"}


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
        units = [unit for unit in with_counters(self.position.state.units.values()) if unit not in self.paired.values()]
        if unseen := sorted(unit.location for unit in units if unit.location in self.album.unseen):
            yield Remark(tuple(unseen), f"Units whose hexes are out of sight: {len(unseen)}.")
        if unplaced := [self.position.name(unit) for unit in units if unit.location == SET_UP]:
            yield Remark((), f"Not in sight, and still to be set up in the game: {', '.join(unplaced)}.")

    def _is_covered(self, unit: Unit) -> bool:
        """A unit that has since taken its hex is more likely to have replaced it than to lie on top."""
        top = self.paired.get(unit.location)
        return (top.location, top.side) == (unit.location, unit.side) if top else super()._is_covered(unit)

    def _may_be_unseen(self, unit: Unit) -> bool:
        return False
