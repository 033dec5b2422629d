"""The camera's part in one hosted game: what it proposes, and what becomes of that."""

from dataclasses import replace

from assistant.engine.corrections import putting
from assistant.engine.play import Outcome
from assistant.errors import Illegal, Impossible
from assistant.match import Match
from assistant.proposals import Changes, Proposal, answer_from, carry_out
from assistant.units import BOXES
from hexsight.host import notices
from hexsight.host.camera import Camera
from hexsight.host.orders import Forget, Proposed, Settle, Situation
from protocol.codec import content_hash
from protocol.messages import Act
from protocol.prompts import Action, Note, Prompt

UNACCEPTED = Note("", "The camera has seen moves that nobody has accepted, and they would be lost.")


class Proposer:
    def __init__(self, table_id: str, match: Match, camera: Camera) -> None:
        self._table_id, self._match, self._camera = table_id, match, camera
        self.status = ""
        self._proposal: Proposal | None = None
        self._told = match.position
        self._tell()

    def hear(self, report: Proposed) -> None:
        proposal = self._proposal = report.proposal
        if proposal and report.new_picture:
            self._follow(proposal.changes)
            if proposal.live and any(move.interrupts and not move.flags for move in proposal.checked):
                self._make_moves(proposal)
        self.catch_up()

    def catch_up(self) -> None:
        """Call after anything that may have changed the game."""
        now, before = self._match.position, self._told
        if self._proposal:
            # The vision process will say so too, but a tap can come first.
            checked = [checked for checked in self._proposal.checked if checked.move.is_open(now)]
            self._proposal = replace(self._proposal, checked=tuple(checked))
            phase_over = (now.state.phase, now.state.phasing) != (before.state.phase, before.state.phasing)
            if phase_over and not self._proposal.live:
                self._put_aside()
        if now is not before:
            self._tell()

    def after_a_tap(self) -> None:
        """Players often turn counters over before they declare the attack."""
        if self._proposal:
            self._follow(Changes(backs=self._proposal.changes.backs))

    def check(self, action: Action, outcome: Outcome) -> None:
        """Moves collect quietly through a phase, so ending it must not lose them unawares."""
        unaccepted = self._proposal and any(not move.flags for move in self._proposal.checked)
        over = outcome.position.state.phase != self._match.position.state.phase
        if unaccepted and over and not outcome.tells and UNACCEPTED not in action.overrides:
            raise Illegal([*action.overrides, UNACCEPTED])

    def notices(self, side: str) -> tuple[Prompt, ...]:
        return (
            notices.notices(self._match.position, self._proposal, side == self._side) if self._proposal and side else ()
        )

    def picture(self, wanted: str) -> bytes | None:
        proposal = self._proposal
        pictures = [proposal.picture, *(doubt.picture for doubt in proposal.doubts)] if proposal else []
        return next((picture for picture in pictures if content_hash(picture) == wanted), None)

    def takes(self, verb: str) -> bool:
        return verb in (notices.ACCEPT, notices.ACCEPT_ALL, notices.DISCARD) or verb.startswith(f"{notices.SETTLE}/")

    def act(self, side: str, message: Act) -> None:
        settling = message.action.verb.startswith(notices.SETTLE)
        if not settling and side != self._side and self._proposal and self._proposal.checked:
            raise Impossible("These moves are for the other side to accept or discard.")
        if message.action.verb == notices.DISCARD:
            self._put_aside()
        elif self._proposal is None:
            raise Impossible("The camera has nothing to propose now.")
        elif settling:
            self._settle(self._proposal, side, message)
        else:
            self._accept(self._proposal, message)

    @property
    def _side(self) -> str:
        """Seen moves are for the side that is to act."""
        return self._match.acting_side(self._match.position.all_sides)

    def _accept(self, proposal: Proposal, message: Act) -> None:
        match, everything = self._match, message.action.verb == notices.ACCEPT_ALL
        if everything and message.revision != match.revision:
            raise Impossible("The game has changed since; look at the flags again.")
        if not self._make_moves(proposal, everything, message.id):
            raise Impossible("None of these moves can be made now.")

    def _make_moves(self, proposal: Proposal, flagged_too: bool = False, action_id: str | None = None) -> bool:
        match, side, moves = self._match, self._side, [checked.move for checked in proposal.checked]
        outcome, _ = carry_out(match.position, side, moves, match.dice, flagged_too)
        if outcome.position is match.position:
            return False
        match.commit(side, Action(notices.ACCEPT_ALL if flagged_too else notices.ACCEPT), outcome, action_id)
        self._close_if_done()
        return True

    def _settle(self, proposal: Proposal, side: str, message: Act) -> None:
        offered = {
            notices.settling(doubt, value): (doubt, value) for doubt in proposal.doubts for value in doubt.answers
        }
        if message.action.verb not in offered:
            raise Impossible("That question is no longer open.")
        doubt, answer = offered[message.action.verb]
        if answer in BOXES:
            self._match.act(side, putting(doubt.unit, answer), message.id)
        else:
            self._camera.tell(Settle(self._table_id, replace(doubt, picture=b""), answer))
        self._proposal = replace(proposal, doubts=tuple(other for other in proposal.doubts if other is not doubt))

    def _follow(self, changes: Changes) -> None:
        """A reveal, a loss, a retreat or an advance that is made on the table needs no tap as well."""
        match, revision = self._match, self._match.revision
        while answer := answer_from(match.position, changes, match.dice):
            match.commit(*answer)
        if match.revision != revision:
            self._close_if_done()

    def _close_if_done(self) -> None:
        """A photo goes away by itself once the game has caught up with it."""
        proposal, now = self._proposal, self._match.position
        if proposal is None or proposal.live:
            return
        moves = [move for move in proposal.changes.moves if move.is_open(now)]
        doubts = [doubt for doubt in proposal.doubts if doubt.is_open(now)]
        if not moves and not doubts and not any(now.unit(name).is_untried for name in proposal.changes.backs):
            self._put_aside()

    def _put_aside(self) -> None:
        self._proposal = None
        self._camera.tell(Forget(self._table_id))

    def _tell(self) -> None:
        position = self._told = self._match.position
        scenario = f"{position.game.id}/{position.scenario.id}"
        self._camera.update(
            Situation(self._table_id, scenario, self._match.copy.home, position.known.facts, position.state)
        )
