"""From pictures of one game's table to what the camera proposes.

A proposal is always worked out afresh, as the difference between the table and the game. So a move that is taken back
withdraws itself, nothing is entered twice, and one bad picture is forgotten with the next.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.proposals import Changes, Doubt, Proposal, Remark, SeenMove, carry_out
from assistant.units import ELIMINATED, EXITED, Unit
from calibration.pictures import Picture
from vision.album import Album, Shot
from vision.annotate import annotated
from vision.pairing import pair, with_counters
from vision.sightings import Scan, Sighting

NO_COUNTER, STILL_THERE = "none", "there"
MOST_FACES_OFFERED = 3


class Tracker:
    def __init__(self) -> None:
        self._album = Album()
        self._seen_in: Position | None = None
        self._live = False
        self._named: dict[Hex, tuple[Sighting, str]] = {}
        self._vouched: set[tuple[str, Hex]] = set()

    def see(self, position: Position, picture: Picture, scan: Scan, live: bool = False) -> None:
        """Pictures that come while the game stands still add up, so that close-ups can cover a big map."""
        if self._seen_in is None or self._seen_in.state != position.state:
            self._album = Album()
        self._album, self._seen_in, self._live = self._album.adding(Shot.of(picture, scan)), position, live
        self._named = {label: named for label, named in self._named.items() if self._same_doubt(label, named[0])}

    def forget(self) -> None:
        """Put the pictures aside, but keep the players' answers."""
        self._album, self._seen_in = Album(), None

    def settle(self, doubt: Doubt, answer: str) -> None:
        if doubt.unit:
            self._vouched.add((doubt.unit, doubt.hex))
        elif self._seen_in and doubt.hex in self._album.counters:
            self._named[doubt.hex] = self._album.counters[doubt.hex], answer

    def propose(self, position: Position) -> Proposal | None:
        if self._seen_in is None:
            return None
        # A camera that is watching shows the table as it is now; a photo shows it as it was.
        found = Findings(position if self._live else self._seen_in, self._album, self._counters(), self._vouched)
        side = position.step.sides(position)[0] if position.step else position.all_sides[0]
        # No die of this rehearsal is ever shown or kept.
        _, checked = carry_out(position, side, found.changes.moves, Random(0), flagged_too=True)
        newest = self._album.shots[0]
        moves = [move.move for move in checked if {move.move.start, move.move.end} <= newest.scan.centres.keys()]
        return Proposal(
            found.changes,
            tuple(checked),
            tuple(found.remarks()),
            tuple(doubt for doubt in found.doubts() if doubt.is_open(position)),
            len(found.counters),
            annotated(newest.picture, newest.scan, [(move.start, move.end) for move in moves]),
            self._live,
        )

    def _same_doubt(self, label: Hex, asked: Sighting) -> bool:
        seen = self._album.counters.get(label)
        if seen is None:
            return label in self._album.unseen
        return not seen.sure and (seen.likeliest[:1] or (None,))[0] in (*asked.likeliest, None)

    def _counters(self) -> dict[Hex, Sighting]:
        """As seen, with the players' answers in place of the doubts."""
        counters = dict(self._album.counters)
        for label, (_, answer) in self._named.items():
            if label in counters and answer == NO_COUNTER:
                del counters[label]
            elif label in counters:
                counters[label] = replace(counters[label], face=answer, sure=True)
        return counters


@dataclass(frozen=True)
class Findings:
    """What one album says about one position."""

    position: Position
    album: Album
    counters: dict[Hex, Sighting]
    vouched: set[tuple[str, Hex]]

    @cached_property
    def paired(self) -> dict[Hex, Unit]:
        return pair(self.position, self.counters, self.album.unseen | self.album.markers, self.album.earlier)

    @cached_property
    def changes(self) -> Changes:
        moves = [
            SeenMove(unit.id, unit.location, label, self.counters[label].sure)
            for label, unit in sorted(self.paired.items())
            if label != unit.location
        ]
        sure = {unit: self.counters[label].face for label, unit in self.paired.items() if self.counters[label].sure}
        backs = {unit.id: back for unit, face in sure.items() if face and (back := unit.face.back(face))}
        # While some counter is unaccounted for, it may be the very one that seems to have gone.
        gone = () if self._strays else tuple(unit.id for unit in self._missing if not self._may_be_unseen(unit))
        return Changes(tuple(moves), backs, gone)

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
        for unit in filter(self._may_be_unseen, self._missing):
            yield Remark((unit.location,), f"{name(unit)} has left {unit.location}, perhaps for a hex out of sight.")
        if unseen := self.album.unseen:
            yield Remark(tuple(sorted(unseen)), f"Hexes out of sight: {len(unseen)}.")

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

    @cached_property
    def _strays(self) -> list[Hex]:
        """A counter that only an older picture shows, and that no unit explains, has been moved since."""
        return sorted(self.counters.keys() - self.paired.keys() - self.album.earlier)

    @cached_property
    def _missing(self) -> list[Unit]:
        """Whatever stands in a unit's hex may have that unit under it."""
        found = {unit.id for unit in self.paired.values()}
        covered = self.album.unseen | self.album.markers | self.counters.keys()
        return [
            unit
            for unit in with_counters(self.position.state.units.values())
            if unit.on_map and unit.id not in found and unit.location not in covered
            if (unit.id, unit.location) not in self.vouched
        ]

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
