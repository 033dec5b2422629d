"""From pictures of one game's table to what the camera proposes.

A proposal is always worked out afresh, as the difference between the table and the game. So a move that is taken back
withdraws itself, nothing is entered twice, and one bad picture is forgotten with the next.
"""

from dataclasses import replace
from random import Random

from assistant.engine.position import Position
from assistant.engine.state import SET_UP_PHASE
from assistant.hexes import Hex
from assistant.proposals import Doubt, Proposal, carry_out, put_right
from calibration.faces import MARKER
from calibration.pictures import Picture
from vision.album import Album, Shot
from vision.annotate import annotated
from vision.findings import NO_COUNTER, NOT_ALIKE, UNDER, Corrections, Findings
from vision.learning.learner import Learner
from vision.learning.study import Study
from vision.pairing import with_counters
from vision.sightings import Scan, Sighting


class Tracker:
    def __init__(self, learner: Learner | None = None) -> None:
        self._learner = learner
        self._album = Album()
        self._seen_in: Position | None = None
        self._live = False
        self._named: dict[Hex, tuple[Sighting, str]] = {}
        self._vouched: set[tuple[str, Hex]] = set()
        self._buried: dict[tuple[str, Hex], Hex] = {}
        self._apart: set[Hex] = set()

    def see(
        self, position: Position, picture: Picture, scan: Scan, live: bool = False, study: Study | None = None
    ) -> None:
        """Pictures that come while the game stands still add up, so that close-ups can cover a big map."""
        if self._seen_in is None or self._seen_in.state != position.state:
            self._album = Album()
        self._album, self._seen_in, self._live = self._album.adding(Shot.of(picture, scan, study)), position, live
        units = position.state.units
        self._buried = {
            (unit, start): end
            for (unit, start), end in self._buried.items()
            if unit in units and units[unit].location == start
        }
        self._apart &= self._album.counters.keys()
        self._named = {label: named for label, named in self._named.items() if self._same_doubt(label)}

    @property
    def occupied(self) -> set[Hex]:
        return {*self._album.counters, *self._album.markers}

    def forget(self) -> None:
        """Put the pictures aside, but keep the players' answers."""
        self._album, self._seen_in = Album(), None

    def settle(self, doubt: Doubt, answer: str) -> None:
        if doubt.unit:
            units = [(unit, doubt.hex) for unit in doubt.about or (doubt.unit,)]
            if answer.startswith(UNDER):
                self._buried |= dict.fromkeys(units, answer.removeprefix(UNDER))
            else:
                self._vouched.update(units)
        elif answer == NOT_ALIKE:
            self._apart |= {doubt.hex, *doubt.alike}
        elif self._seen_in and doubt.hex in self._album.counters:
            for label in self._album.counters.keys() & {doubt.hex, *doubt.alike}:
                self._named[label] = self._album.counters[label], answer
            cutting = self._album.study(doubt.hex).cuttings.get(doubt.hex)
            if self._learner and cutting and answer != NO_COUNTER:
                self._learner.teach([(answer, cutting.picture)])

    def propose(self, position: Position, corrects: bool = False) -> Proposal | None:
        if self._seen_in is None:
            return None
        # A camera that is watching shows the table as it is now; a photo shows it as it was.
        # In a set-up nothing moves, and the second side's zones are known only when its turn comes.
        then = position if self._live or position.state.phase == SET_UP_PHASE else self._seen_in
        found = self._findings(Corrections if corrects else Findings, then)
        side = position.step.sides(position)[0] if position.step else position.all_sides[0]
        # No die of this rehearsal is ever shown or kept.
        if corrects:
            _, checked = put_right(position, side, found.changes.moves, Random(0))
        else:
            _, checked = carry_out(position, side, found.changes.moves, Random(0), flagged_too=True)
        newest = self._album.shots[0]
        moves = [move.move for move in checked if {move.move.start, move.move.end} <= newest.scan.centres.keys()]
        return Proposal(
            found.changes,
            tuple(checked),
            tuple(found.remarks()),
            tuple(doubt for doubt in found.doubts(position, self._apart) if doubt.is_open(position)),
            len(found.counters),
            annotated(
                newest.picture, newest.scan, [(move.start, move.end) for move in moves if move.start != move.end]
            ),
            self._live,
            corrects,
            tuple(self._learner.learned) if self._learner else (),
        )

    def _findings(self, kind: type[Findings], position: Position) -> Findings:
        """A face that has yet to be learned is read as the nearest that has, and now and then even surely so."""
        counters, faces = self._counters(), {unit.face.key for unit in with_counters(position.state.units.values())}
        markers = self._album.markers | {label for label, (_, answer) in self._named.items() if answer == MARKER}
        found = kind(position, self._album, counters, self._vouched, markers, self._buried)
        unlearned = faces - self._learner.known if self._learner else set()
        doubted = {label for label in found.mistaken(unlearned) if label not in self._named}
        doubted |= {label for label, seen in counters.items() if unlearned and not seen.sure}
        # Those may be any of the new faces, so that they can be paired with their units meanwhile.
        widened = {
            label: replace(counters[label], sure=False, likeliest=(*counters[label].likeliest, *sorted(unlearned)))
            for label in doubted
        }
        return replace(found, counters=counters | widened) if widened else found

    def _same_doubt(self, label: Hex) -> bool:
        seen, (asked, answer) = self._album.counters.get(label), self._named[label]
        if seen is None:
            return label in self._album.unseen
        if seen.sure:
            return False
        if seen.likeliest:
            return seen.likeliest[0] in (*asked.likeliest, answer)
        return not (self._learner and answer in self._learner.known)  # it would have been recognised

    def _counters(self) -> dict[Hex, Sighting]:
        """As seen, with the players' answers in place of the doubts."""
        counters = dict(self._album.counters)
        for label, (_, answer) in self._named.items():
            if label in counters and answer in (NO_COUNTER, MARKER):
                del counters[label]
            elif label in counters:
                counters[label] = replace(counters[label], face=answer, sure=True)
        return counters
