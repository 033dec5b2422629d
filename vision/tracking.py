"""From pictures of one game's table to what the camera proposes.

A proposal is always worked out afresh, as the difference between the table and the game. So a move that is taken back
withdraws itself, nothing is entered twice, and one bad picture is forgotten with the next.
"""

from dataclasses import replace
from random import Random

from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.proposals import Doubt, Proposal, carry_out, put_right
from calibration.pictures import Picture
from vision.album import Album, Shot
from vision.annotate import annotated
from vision.findings import NO_COUNTER, Corrections, Findings
from vision.sightings import Scan, Sighting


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

    def propose(self, position: Position, corrects: bool = False) -> Proposal | None:
        if self._seen_in is None:
            return None
        # A camera that is watching shows the table as it is now; a photo shows it as it was.
        then = position if self._live else self._seen_in
        found = (Corrections if corrects else Findings)(then, self._album, self._counters(), self._vouched)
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
            tuple(doubt for doubt in found.doubts() if doubt.is_open(position)),
            len(found.counters),
            annotated(
                newest.picture, newest.scan, [(move.start, move.end) for move in moves if move.start != move.end]
            ),
            self._live,
            corrects,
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
