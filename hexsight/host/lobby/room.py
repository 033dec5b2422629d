"""The room in which games are started and resumed. It speaks as a table does, with no board and no seats."""

from collections.abc import Callable

from assistant.engine.forms import Filling, form_for, vetted
from assistant.errors import Impossible
from hexsight.host.access.door import Device
from hexsight.host.access.usher import Usher
from hexsight.host.games.tables import Tables
from hexsight.host.lobby import ushering
from hexsight.host.lobby.invitation import Invitation
from hexsight.host.lobby.printing import PRINT, printing
from hexsight.host.lobby.starting import all_games, choose_scenario, starts
from hexsight.host.web.sockets import Sockets
from hexsight.teaching.rooms import room_id
from protocol.codec import content_hash
from protocol.messages import Act, Preview, Reply, Sit
from protocol.prompts import Action, Form, Note, Prompt
from protocol.views import View

JOIN, RESUME, PUT_AWAY, TEACH = "join", "resume", "put-away", "teach"


class Lobby:
    def __init__(
        self, name: str, tables: Tables, sockets: Sockets, usher: Usher, invitation: Callable[[], Invitation]
    ) -> None:
        self._name, self._tables, self._sockets, self._usher = name, tables, sockets, usher
        self._invitation = invitation

    def file(self, device: Device, wanted: str) -> tuple[bytes, str] | None:
        picture = self._invitation().picture
        return (picture, "image/jpeg") if wanted == content_hash(picture) else None

    def is_onlooker(self, device: Device) -> bool:
        return False

    def view(self, device: Device) -> View:
        invitation, forms = self._invitation(), self._forms(device, Action(""))
        notes = (Note("", "Any phone can scan the square, and play in its browser with nothing installed."),)
        prompt = Prompt("Games", invitation.directions, forms, notes, picture=content_hash(invitation.picture))
        return View(0, self._name, "", prompt)

    def answer(self, device: Device, message: Sit | Preview | Act) -> Reply:
        if isinstance(message, Preview):
            return Reply(message.id, form_for(self._forms(device, message.action), message.action))
        if isinstance(message, Act):
            opened = self._tables.opened_by(message.id)
            return Reply(message.id, goto=opened) if opened else self._act(device, message.id, message.action)
        if message.seats:
            raise Impossible("Seats are taken in a game: start one, or resume one.")
        return Reply(message.id)

    def _act(self, device: Device, action_id: str, action: Action) -> Reply:
        tables, picks = self._tables, vetted(self._forms(device, action), action)
        if action.verb == PRINT:
            return Reply(action_id, download=printing(action)[1])
        if action.verb == TEACH:
            return Reply(action_id, goto=_teaching(action)[1])
        if action.verb == JOIN:
            return Reply(action_id, goto=picks.one("table"))
        if action.verb == RESUME:
            return Reply(action_id, goto=tables.resume(tables.shelf.folder / picks.one("file"), action_id))
        if action.verb == PUT_AWAY:
            if self._sockets.devices_in(tables[picks.one("open")]):
                raise Impossible("A device is still at that game.")
            tables.put_away(picks.one("open"))
            return Reply(action_id)
        if action.verb in ushering.VERBS:
            ushering.act(self._usher, device, action.verb, picks)
            return Reply(action_id)
        start = next(start for start in starts(action) if start.form.verb == action.verb)
        return Reply(action_id, goto=tables.start(start.name, start.position(tables.home), action_id))

    def _forms(self, device: Device, draft: Action) -> tuple[Form, ...]:
        usual, *shortcuts = (start.form for start in starts(draft))
        return (
            usual,
            *self._joining(draft),
            *self._resuming(draft),
            *shortcuts,
            _teaching(draft)[0],
            printing(draft)[0],
            *self._putting_away(draft),
            *ushering.forms(self._usher, device, draft),
        )

    def _joining(self, draft: Action) -> list[Form]:
        """For whoever was waiting here while another device started the game."""
        names = {table.id: table.name for table in reversed([*self._tables.values()])}
        filling = Filling(None, draft, JOIN, "Join a game")
        filling.choose("table", "Open game", names, next(iter(names), ""))
        return [filling.form("Join")] if names else []

    def _resuming(self, draft: Action) -> list[Form]:
        labels = {saved.file.name: saved.label for saved in self._tables.shelf.saved()}
        filling = Filling(None, draft, RESUME, "Resume a saved game")
        filling.choose("file", "Saved game", labels, next(iter(labels), ""))
        return [filling.form("Resume")] if labels else []

    def _putting_away(self, draft: Action) -> list[Form]:
        filling = Filling(None, draft, PUT_AWAY, "Put a game away")
        filling.choose("open", "Open game", {one: self._tables[one].name for one in self._tables.from_shelf})
        hint = Note("", "It leaves the list of games, and stays saved.")
        return [filling.form("Put it away", hints=[hint])] if self._tables.from_shelf else []


def _teaching(draft: Action) -> tuple[Form, str]:
    """The form, and the room to which it leads."""
    filling = Filling(None, draft, TEACH, "Teach Hexsight your copy")
    game, scenario = choose_scenario(filling, sorted(all_games(), key=lambda game: game.print_and_play))
    hint = Note("", "Its map, terrain, counters and charts, from photos, a VASSAL module or a friend's file.")
    return filling.form("Begin", hints=[hint]), room_id(game, scenario)
