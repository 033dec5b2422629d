"""The room in which games are started and resumed. It speaks as a table does, with no board and no seats."""

import io
from collections.abc import Callable, Sequence
from functools import lru_cache
from urllib.parse import urlencode

from assistant.engine.forms import Filling, form_for, vetted
from assistant.errors import Impossible
from hexsight.host.door import Device
from hexsight.host.printing import PRINT, printing
from hexsight.host.starting import all_games, choose_scenario, starts
from hexsight.host.tables import Tables
from hexsight.teaching.rooms import room_id
from protocol.codec import content_hash
from protocol.messages import Act, Preview, Reply, Sit
from protocol.prompts import Action, Form, Note, Prompt
from protocol.views import View

RESUME, PUT_AWAY, TEACH = "resume", "put-away", "teach"
QR_PIXELS = 8  # for each square: a JPEG's blocks are as large, so its edges stay sharp


class Lobby:
    def __init__(self, name: str, tables: Tables, is_attended: Callable[[str], bool]) -> None:
        self._name, self._tables, self._is_attended = name, tables, is_attended
        self._addresses: Sequence[str] = ()
        self._code = ""

    def invite(self, addresses: Sequence[str], code: str) -> None:
        self._addresses, self._code = addresses, code

    @property
    def link(self) -> str:
        """It opens the page, at the game if there is just one. A browser sends nobody the part after "#"."""
        game = {"game": next(iter(self._tables))} if len(self._tables) == 1 else {}
        return f"http://{self._addresses[0]}/#{urlencode({'code': self._code} | game)}"

    @property
    def _directions(self) -> str:
        return f"Other devices join at {' or '.join(self._addresses)}, with the code {self._code}."

    @property
    def _qr(self) -> bytes:
        return _qr_picture(self.link)

    def file(self, wanted: str) -> tuple[bytes, str] | None:
        return (self._qr, "image/jpeg") if wanted == content_hash(self._qr) else None

    def view(self, device: Device) -> View:
        notes = (Note("", "Any phone can scan the square, and play in its browser with nothing installed."),)
        prompt = Prompt("Games", self._directions, self._forms(Action("")), notes, picture=content_hash(self._qr))
        return View(0, self._name, "", prompt)

    def answer(self, device: Device, message: Sit | Preview | Act) -> Reply:
        if isinstance(message, Preview):
            return Reply(message.id, form_for(self._forms(message.action), message.action))
        if isinstance(message, Act):
            opened = self._tables.opened_by(message.id)
            return Reply(message.id, goto=opened) if opened else self._act(message.id, message.action)
        if message.seats:
            raise Impossible("Seats are taken in a game: start one, or resume one.")
        return Reply(message.id)

    def _act(self, action_id: str, action: Action) -> Reply:
        tables, picks = self._tables, vetted(self._forms(action), action)
        if action.verb == PRINT:
            return Reply(action_id, download=printing(action)[1])
        if action.verb == TEACH:
            return Reply(action_id, goto=_teaching(action)[1])
        if action.verb == RESUME:
            return Reply(action_id, goto=tables.resume(tables.shelf.folder / picks.one("file"), action_id))
        if action.verb == PUT_AWAY:
            if self._is_attended(picks.one("open")):
                raise Impossible("A device is still at that game.")
            tables.put_away(picks.one("open"))
            return Reply(action_id)
        start = next(start for start in starts(action) if start.form.verb == action.verb)
        return Reply(action_id, goto=tables.start(start.name, start.position(tables.home), action_id))

    def _forms(self, draft: Action) -> tuple[Form, ...]:
        usual, *shortcuts = (start.form for start in starts(draft))
        return (
            usual,
            *self._resuming(draft),
            *shortcuts,
            _teaching(draft)[0],
            printing(draft)[0],
            *self._putting_away(draft),
        )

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


@lru_cache(maxsize=4)
def _qr_picture(text: str) -> bytes:
    import segno
    from PIL import Image

    png, jpeg = io.BytesIO(), io.BytesIO()
    segno.make_qr(text).save(png, kind="png", scale=QR_PIXELS)
    Image.open(png).convert("RGB").save(jpeg, "JPEG", quality=90)
    return jpeg.getvalue()
