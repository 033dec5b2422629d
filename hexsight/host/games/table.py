"""One hosted game and the devices around it."""

from dataclasses import dataclass, replace
from functools import partial

from assistant.engine.partners import side_of
from assistant.errors import Impossible
from assistant.history import past_view
from assistant.match import Match
from assistant.overlays import overlay_form
from assistant.seating import preview_for
from assistant.views import board_file, rulebook_file, view
from hexsight.host.access.door import Device
from hexsight.host.camera.notices import CATCH_UP
from hexsight.host.camera.picking import PICK, CameraPicker
from hexsight.host.camera.process import Camera
from hexsight.host.camera.proposer import Proposer
from hexsight.host.camera.relabelling import RELABEL, relabel_form
from hexsight.host.camera.sight import WITHHELD, may_see_table
from hexsight.host.games import letterbox, reporting, seats
from hexsight.host.games.artworks import Artworks
from hexsight.host.games.seat_book import SeatBook
from hexsight.host.games.shelf import name_of
from protocol.messages import Act, Listing, Preview, Reply, Sit
from protocol.prompts import Action, Form
from protocol.views import OVERLAY, Seat, View

NO_SEAT = "Take a seat first."


@dataclass(frozen=True)
class Shared:
    """What a host has one of, for all its tables."""

    camera: Camera
    picker: CameraPicker
    artworks: Artworks
    seat_book: SeatBook


class Table:
    """Each side has a seat that is named after it, and one more for each partner."""

    def __init__(self, table_id: str, match: Match, shared: Shared) -> None:
        self.id, self.match, self._shared = table_id, match, shared
        self.name = name_of(match.journal)
        book, file = shared.seat_book, match.journal.file
        self.seats = seats.Seats(match.position.seats, book.holders(file), partial(book.note, file))
        self.proposer = Proposer(table_id, match, shared.camera, resumed=match.revision > 0)
        self.letterbox = letterbox.Letterbox(table_id, match)
        self._past_boards: dict[str, bytes] = {}

    @property
    def listing(self) -> Listing:
        position = self.match.position
        game, scenario = position.game, position.scenario
        return Listing(self.id, game.title, scenario.title, position.state.turn, scenario.turns, self.name)

    def file(self, device: Device, content_hash: str) -> tuple[bytes, str] | None:
        """The board, the rules and the printed faces are no secret. The camera's pictures may be."""
        side = side_of(self.match.acting_seat(self.seats.of(device)))
        if picture := self._shared.artworks.picture(content_hash) or self.proposer.picture(content_hash, side):
            return picture, "image/jpeg"
        position = self.match.position
        files = dict([board_file(position.setting), rulebook_file(position.game)]) | self._past_boards
        return (files[content_hash], "application/json") if content_hash in files else None

    def view(self, device: Device) -> View:
        self.match.follow_copy()
        held = self.seats.of(device)
        seat = self.match.acting_seat(held)
        side, seen = side_of(seat), view(self.match, seat, shared=not _one_side(held))
        notices = (*self.seats.notices(device), *seen.notices, *self.proposer.notices(side))
        tools = (*seen.tools, *(self._camera_tools(device) if side and seen.board else ()), reporting.TOOL)
        if seat:
            notices, tools = (*notices, *self.letterbox.notices), (*tools, *self.letterbox.tools)
        return self._furnished(replace(seen, notices=notices, tools=tools, camera=self.proposer.status), device)

    def is_onlooker(self, device: Device) -> bool:
        return not (self.seats.of(device) or any(self.seats.is_wanted_by(seat, device) for seat in self.seats.names))

    def past(self, device: Device, revision: int) -> View:
        """As in the present, a device that holds several sides is shown nobody's secrets."""
        held = self.seats.of(device)
        seen = past_view(self.match, revision, _one_side(held))
        if seen.board and not self.file(device, seen.board):  # a bridge has been blown since, for one
            then = replace(self.match.position, state=self.match.journal.state(revision))
            self._past_boards.update([board_file(then.setting)])
        return self._furnished(replace(seen, seat=self.match.acting_seat(held)), device)

    async def live_picture(self, device: Device) -> bytes:
        self._check_sight(device)
        picture = await self._shared.camera.peek(self.id)
        self._check_sight(device)  # the game has gone on meanwhile
        return picture

    def letter(self, device: Device) -> str:
        self._seat_of(device)
        return self.letterbox.text

    def answer(self, device: Device, message: Sit | Preview | Act) -> Reply:
        if isinstance(message, Sit):
            return Reply(message.id, refusal=tuple(self.seats.sit(device, message.seats)))
        seat = self.match.acting_seat(self.seats.of(device))
        if isinstance(message, Act) and self.match.journal.has_action(message.id):
            return Reply(message.id)
        if isinstance(message, Preview) and message.action.verb == OVERLAY:
            return Reply(message.id, overlay_form(self.match.position, message.action, side_of(seat)))
        if isinstance(message, Act) and message.action.verb == reporting.TOOL.verb:
            return Reply(message.id, download=reporting.download(self.id))
        if not seat:
            raise Impossible(NO_SEAT)
        if isinstance(message, Preview):
            self.match.follow_copy()
            return Reply(message.id, self._preview(device, seat, message.action))
        if message.action.verb in letterbox.VERBS:
            download = self.letterbox.act(message.action.verb)
            self.proposer.catch_up()
            return Reply(message.id, download=download)
        self._act(device, seat, message)
        return Reply(message.id)

    def take_position(self, device: Device, text: bytes) -> None:
        self.match.catch_up(side_of(self._seat_of(device)), text)
        self.proposer.catch_up()

    def take_letter(self, device: Device, text: bytes) -> None:
        self._seat_of(device)
        self.letterbox.receive(text)
        self.proposer.catch_up()

    def _seat_of(self, device: Device) -> str:
        if not (seat := self.match.acting_seat(self.seats.of(device))):
            raise Impossible(NO_SEAT)
        return seat

    def _check_sight(self, device: Device) -> None:
        if not may_see_table(self.match.position, set(map(side_of, self.seats.of(device)))):
            raise Impossible(WITHHELD)

    def _furnished(self, seen: View, device: Device) -> View:
        """With what only the host knows: who sits where, and the owner's pictures."""
        match, seen = self.match, replace(seen, seats=tuple(self._seat(seat, device) for seat in self.seats.names))
        if not seen.board:
            return seen
        return replace(seen, artwork=self._shared.artworks.of(match.copy, match.position.board.grid, seen.faces))

    def _camera_tools(self, device: Device) -> tuple[Form, ...]:
        tools = CATCH_UP, self._shared.picker.form(self.id, device, Action(""))
        return (*tools, self._relabel_form(Action(""))) if self.match.copy.faces.exists() else tools

    def _relabel_form(self, draft: Action) -> Form:
        copy, grid = self.match.copy, self.match.position.board.grid
        return relabel_form(self.match, draft, lambda looks: self._shared.artworks.of(copy, grid, looks).faces)

    def _preview(self, device: Device, seat: str, draft: Action) -> Form:
        if draft.verb == PICK:
            return self._shared.picker.form(self.id, device, draft)
        if draft.verb == RELABEL:
            return self._relabel_form(draft)
        if self.proposer.takes(draft.verb):
            return self.proposer.preview(side_of(seat), draft)
        return preview_for(self.match.position, seat, draft)

    def _act(self, device: Device, seat: str, message: Act) -> None:
        match, verb = self.match, message.action.verb
        if verb in (seats.HAND_OVER, seats.KEEP):
            self.seats.answer(device, verb)
        elif verb == "undo" or (verb == "agree-undo" and match.wanting_undo):
            match.undo(self.seats.of(device), message.id, message.revision)
        elif verb == "redo":
            match.redo(self.seats.of(device), message.id, message.revision)
        elif verb == "refuse-undo":
            match.refuse_undo(seat)
        elif verb == PICK:
            self._shared.picker.pick(self.id, device, message.action)
        elif verb == RELABEL:
            self.proposer.relabel(message.action)
        elif self.proposer.takes(verb):
            self.proposer.act(side_of(seat), message)
        else:
            outcome = self.proposer.checked(message.action, match.attempt(seat, message.action, message.revision))
            match.commit(seat, message.action, outcome, message.id)
            self.proposer.after_a_tap(message.action)
        self.seats.rename(match.position.seats)
        self.proposer.catch_up()

    def _seat(self, seat: str, device: Device) -> Seat:
        position, holder = self.match.position, self.seats.holders.get(seat)
        colour = position.game.nations[position.scenario.side(side_of(seat)).nations[0]].colour
        name, asked = self.seats.names[seat], self.seats.is_wanted_by(seat, device)
        return Seat(seat, name, colour, holder.name if holder else "", holder == device, asked)


def _one_side(held: list[str]) -> str:
    """The side of some seats, or "" if they are not all of one."""
    sides = set(map(side_of, held))
    return sides.pop() if len(sides) == 1 else ""
