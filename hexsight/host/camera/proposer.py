"""The camera's part in one hosted game: what it proposes, and what becomes of that."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from assistant.engine.corrections import is_correction
from assistant.engine.forms import form_for, vetted
from assistant.engine.play import Outcome
from assistant.engine.position import Position
from assistant.engine.questions import ANSWERING
from assistant.engine.state import Line
from assistant.errors import BadInput, Illegal, Impossible
from assistant.match import Match
from assistant.proposals import HQ_BOX, Changes, Proposal, answer_from, carry_out, put_away
from assistant.units import BOX
from hexsight.host.camera import notices
from hexsight.host.camera.accepting import CHANGED, accepted
from hexsight.host.camera.orders import Forget, Proposed, Settle, Situation
from hexsight.host.camera.process import Camera
from hexsight.host.camera.relabelling import relabel
from protocol.codec import content_hash
from protocol.messages import Act
from protocol.prompts import Action, Form, Note, Prompt

UNACCEPTED = Note("", "The camera has seen moves that nobody has accepted, and they would be lost.")

log = logging.getLogger(__name__)


class Proposer:
    def __init__(self, table_id: str, match: Match, camera: Camera, resumed: bool = False) -> None:
        self._table_id, self._match, self._camera = table_id, match, camera
        self.status = ""
        self._proposal: Proposal | None = None
        self._word: Prompt | None = None
        """A notice that stands until it is closed, or overtaken by a picture or a tap."""
        self._corrects = resumed
        """Whether differences are corrections. They are in a resumed game, whose cardboard was laid out anew."""
        self._told = match.position
        self._tell()

    def hear(self, report: Proposed) -> None:
        proposal = report.proposal
        if proposal and proposal.corrects != self._corrects:
            return  # another is on its way
        self._proposal = proposal
        if proposal and (report.new_picture or proposal.corrects):
            self._word = None
        if proposal and proposal.corrects:
            if not (proposal.checked or proposal.doubts or proposal.remarks):
                self._play_on(notices.AGREED)
        elif proposal and report.new_picture:
            with self._unasked():
                self._follow(proposal.changes)
                self._make_urgent_moves(proposal)
        self.catch_up()

    def catch_up(self) -> None:
        """Call after anything that may have changed the game."""
        now, before = self._match.position, self._told
        if self._proposal:
            # The vision process will say so too, but a tap can come first.
            checked = [checked for checked in self._proposal.checked if checked.move.is_open(now)]
            self._proposal = replace(self._proposal, checked=tuple(checked))
            if _phase(now) != _phase(before) and not (self._proposal.live or self._corrects):
                self._put_aside()
        if now is not before:
            self._tell()

    def checked(self, action: Action, outcome: Outcome) -> Outcome:
        """Moves collect quietly through a phase, so ending it must not lose them unawares, or off the record."""
        now, seen = self._match.position, self._proposal.checked if self._proposal else ()
        unaccepted = sum(not move.flags for move in seen)
        if not unaccepted or _phase(outcome.position) == _phase(now) or self._goes_on_correcting(action):
            return outcome
        if not outcome.tells and UNACCEPTED not in action.overrides:  # a refusal must never buy a second roll
            raise Illegal([*action.overrides, UNACCEPTED])
        text = f"The players ended the phase without accepting {unaccepted} of the moves that the camera saw."
        return replace(outcome, lines=(Line(text, turn=now.state.turn, aside=True), *outcome.lines))

    def after_a_tap(self, action: Action) -> None:
        if self._goes_on_correcting(action):
            return
        self._word = None
        if self._corrects:
            self._play_on()
        elif self._proposal:
            with self._unasked():  # players often turn counters over before they declare the attack
                self._follow(Changes(backs=self._proposal.changes.backs))

    def notices(self, side: str) -> tuple[Prompt, ...]:
        proposal, position = self._proposal, self._match.position
        proposed = notices.notices(position, proposal, self._may_accept(side), side) if proposal else ()
        return (*filter(None, [self._word]), *proposed) if side else ()

    def picture(self, wanted: str, side: str) -> bytes | None:
        proposal = self._known_to(side)
        pictures = [proposal.picture, *(doubt.picture for doubt in proposal.doubts)] if proposal else []
        return next((picture for picture in pictures if content_hash(picture) == wanted), None)

    def takes(self, verb: str) -> bool:
        return verb.partition("/")[0] in notices.VERBS

    def preview(self, side: str, draft: Action) -> Form:
        proposal = self._known_to(side)
        if proposal and draft.verb.startswith(notices.SETTLE):
            return form_for([notices.others_form(doubt, draft) for doubt in proposal.doubts], draft)
        if not proposal or draft.verb != notices.naming(notices.ACCEPT_SOME, proposal):
            raise Impossible(CHANGED)
        return notices.choice_form(self._match.position, proposal, draft, side)

    def act(self, side: str, message: Act) -> None:
        match, proposal, verb = self._match, self._proposal, message.action.verb.partition("/")[0]
        if verb == notices.CLOSE:
            self._word = None
        elif verb in (notices.AS_MOVES, notices.AS_CORRECTIONS):
            self._read_as(corrections=verb == notices.AS_CORRECTIONS)
        elif verb != notices.SETTLE and proposal and proposal.checked and not self._may_accept(side):
            raise Impossible("These moves are for the other side to accept or discard.")
        elif verb == notices.DISCARD:
            self._put_aside()
        elif proposal is None:
            raise Impossible("The camera has nothing to propose now.")
        elif verb == notices.SETTLE:
            self._settle(proposal, side, message)
        else:
            outcome = accepted(match.position, side, proposal, message.action, match.dice)
            match.commit(side, Action(verb), outcome, message.id)
            self._close_if_done()

    def relabel(self, action: Action) -> None:
        """What was read with the wrong face is not to be accepted."""
        relabel(self._match, action)
        self._put_aside()

    @property
    def _side(self) -> str:
        return self._match.acting_seat(self._match.position.all_sides)

    def _known_to(self, side: str) -> Proposal | None:
        """A spectator is shown nothing of it."""
        return notices.known_to(self._match.position, self._proposal, side) if self._proposal and side else None

    def _may_accept(self, side: str) -> bool:
        """Seen moves are for the side that is to act. Any side may correct."""
        return self._corrects or side == self._side

    def _goes_on_correcting(self, action: Action) -> bool:
        return self._corrects and (is_correction(action) or action.verb in ANSWERING)

    def _read_as(self, corrections: bool) -> None:
        """Any picture in hand is read again."""
        self._corrects, self._proposal, self._word = corrections, None, notices.SHOW_THE_TABLE if corrections else None
        self._tell()

    def _play_on(self, word: Prompt | None = None) -> None:
        self._put_aside()
        self._read_as(corrections=False)
        self._word = word

    def _settle(self, proposal: Proposal, side: str, message: Act) -> None:
        offered = {
            notices.settling(doubt, value): (doubt, value)
            for doubt in notices.known_to(self._match.position, proposal, side).doubts
            for value in (*doubt.answers, "")
        }
        if message.action.verb not in offered:
            raise Impossible("That question is no longer open.")
        doubt, answer = offered[message.action.verb]
        answer = answer or vetted([notices.others_form(doubt, message.action)], message.action).one("face")
        if answer.startswith(BOX) or answer == HQ_BOX:
            match = self._match
            match.commit(side, *put_away(match.position, side, doubt, answer, match.dice), message.id)
            if answer == HQ_BOX:  # a photo is still compared with the game as it was
                self._camera.tell(Settle(self._table_id, replace(doubt, picture=b""), answer))
        else:
            self._camera.tell(Settle(self._table_id, replace(doubt, picture=b""), answer))
        self._proposal = replace(proposal, doubts=tuple(other for other in proposal.doubts if other is not doubt))

    @contextmanager
    def _unasked(self) -> Iterator[None]:
        """For what the camera enters by itself. Its failure is no fault of any tap that came before, which stands."""
        try:
            yield
        except BadInput as error:
            self._word = notices.trouble(str(error))
        except Exception:
            log.exception("What the camera saw could not be entered")
            self._word = notices.trouble("The host's screen says why.")

    def _follow(self, changes: Changes) -> None:
        """A reveal, a loss, a retreat or an advance that is made on the table needs no tap as well."""
        match, revision = self._match, self._match.revision
        while answer := answer_from(match.position, changes, match.dice):
            match.commit(*answer)
        if match.revision != revision:
            self._close_if_done()

    def _make_urgent_moves(self, proposal: Proposal) -> None:
        if proposal.live and any(move.interrupts and not move.flags for move in proposal.checked):
            match, side, moves = self._match, self._side, [checked.move for checked in proposal.checked]
            outcome, _ = carry_out(match.position, side, moves, match.dice, flagged_too=False)
            if outcome.position is not match.position:
                match.commit(side, Action(notices.ACCEPT), outcome)

    def _close_if_done(self) -> None:
        """A photo of moves goes away by itself once the game has caught up with it."""
        proposal = self._proposal
        if proposal and not (proposal.live or proposal.corrects or proposal.is_open(self._match.position)):
            self._put_aside()

    def _put_aside(self) -> None:
        self._proposal = None
        self._camera.tell(Forget(self._table_id))

    def _tell(self) -> None:
        position = self._told = self._match.position
        scenario, home = f"{position.game.id}/{position.scenario.id}", self._match.copy.home
        self._camera.update(
            Situation(self._table_id, scenario, home, position.known.facts, position.state, self._corrects)
        )


def _phase(position: Position) -> tuple[int, str, str]:
    return position.state.turn, position.state.phasing, position.state.phase
