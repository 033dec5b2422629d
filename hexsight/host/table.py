"""One hosted game and the devices around it."""

from dataclasses import replace

from assistant.engine.transition import preview
from assistant.errors import BadInput, Illegal, Impossible
from assistant.match import Match
from assistant.proposals import carry_out
from assistant.views import board_file, view
from hexsight.host import photo, seats
from hexsight.host.door import Device
from protocol.messages import Act, Listing, Preview, Reply, Sit
from protocol.prompts import Action, Note, Prompt
from protocol.views import Seat, View


class Table:
    """Each side has one seat, named after it."""

    def __init__(self, table_id: str, match: Match) -> None:
        self.id, self.match = table_id, match
        self.seats = seats.Seats({side.id: side.name for side in match.position.scenario.sides})
        self.reading: photo.Reading | None = None

    @property
    def listing(self) -> Listing:
        position = self.match.position
        return Listing(
            self.id, position.game.title, position.scenario.title, position.state.turn, position.scenario.turns
        )

    def file(self, content_hash: str) -> tuple[bytes, str] | None:
        """A file that a view names, and its media type."""
        if self.reading and self.reading.picture == content_hash:
            return self.reading.annotated, "image/jpeg"
        board_hash, board = board_file(self.match.position.setting)
        return (board, "application/json") if board_hash == content_hash else None

    def view(self, device: Device) -> View:
        side = self.match.acting_side(self.seats.of(device))
        seen = view(self.match, side)
        notices = (*self.seats.notices(device), *seen.notices, *self._photo_notices(side))
        return replace(seen, seats=tuple(self._seat(seat, device) for seat in self.seats.names), notices=notices)

    def answer(self, device: Device, message: Sit | Preview | Act) -> Reply:
        try:
            if isinstance(message, Sit):
                return Reply(message.id, refusal=tuple(self.seats.sit(device, message.seats)))
            side = self.match.acting_side(self.seats.of(device))
            if isinstance(message, Act) and self.match.journal.has_action(message.id):
                return Reply(message.id)
            if not side:
                raise Impossible("Take a seat first.")
            if isinstance(message, Preview):
                return Reply(message.id, preview(self.match.position, side, message.action))
            self._act(device, side, message)
            return Reply(message.id)
        except Illegal as refusal:
            return Reply(message.id, refusal=refusal.breaches, overridable=not isinstance(refusal, Impossible))
        except BadInput as error:
            return Reply(message.id, refusal=(Note("", str(error)),))

    def _act(self, device: Device, side: str, message: Act) -> None:
        match, verb = self.match, message.action.verb
        phase = match.position.state.phase, match.position.state.phasing
        if verb in (seats.HAND_OVER, seats.KEEP):
            self.seats.answer(device, verb)
        elif verb == "undo" or (verb == "agree-undo" and match.wanting_undo):
            match.undo(self.seats.of(device), message.id, message.revision)
        elif verb == "refuse-undo":
            match.wanting_undo = set()
        elif verb == photo.DISCARD:
            self.reading = None
        elif verb in (photo.ACCEPT, photo.ACCEPT_ALL):
            self._accept(side, message)
        else:
            match.act(side, message.action, message.id, message.revision)
        if phase != (match.position.state.phase, match.position.state.phasing):
            self.reading = None  # what it showed can no longer be this phase's moves

    def _accept(self, side: str, message: Act) -> None:
        match, reading = self.match, self.reading
        if reading is None or side != self._photo_side():
            raise Impossible("There is no photo for this seat to accept.")
        everything = message.action.verb == photo.ACCEPT_ALL
        if everything and message.revision != match.revision:
            raise Impossible("The game has changed since; look at the flags again.")
        outcome, _ = carry_out(match.position, side, reading.moves, match.dice, flagged_too=everything)
        if outcome.position is match.position:
            raise Impossible("None of the photo's moves can be made now.")
        match.commit(side, Action(message.action.verb), outcome, message.id)
        if not photo.rehearsed(match.position, self._photo_side(), reading.moves):
            self.reading = None

    def _photo_side(self) -> str:
        """A photo's moves are for the side that is to act."""
        return self.match.acting_side(self.match.position.all_sides)

    def _photo_notices(self, side: str) -> tuple[Prompt, ...]:
        if self.reading is None or not side:
            return ()
        return (photo.notice(self.match.position, self.reading, self._photo_side(), side == self._photo_side()),)

    def _seat(self, seat: str, device: Device) -> Seat:
        position, holder = self.match.position, self.seats.holders.get(seat)
        colour = position.game.nations[position.scenario.side(seat).nations[0]].colour
        return Seat(seat, self.seats.names[seat], colour, holder.name if holder else "", holder == device)
