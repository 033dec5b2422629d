"""The map, with its caption and its buttons. A screen calls `attach` once, then `show` and `key`."""

from collections.abc import Sequence

from kivy.clock import Clock
from kivy.properties import BooleanProperty, ObjectProperty, StringProperty
from kivy.uix.floatlayout import FloatLayout

from mobile.board.stacks import stacks
from mobile.drafts import Spot
from mobile.panels import on_map
from mobile.player import Player
from mobile.screens.fetched import Fetched
from mobile.tasks import Tasks
from protocol.client import Host
from protocol.codec import loads
from protocol.drawing import BoardDrawing
from protocol.prompts import Mark
from protocol.views import View


class MapPane(FloatLayout):
    action = ObjectProperty()
    """Called with the `Spot` that a player has tapped."""
    message = StringProperty()
    """Shown in place of the caption."""
    camera = StringProperty()
    online = BooleanProperty(True)
    caption = StringProperty()

    def attach(self, host: Host, tasks: Tasks) -> None:
        """Where drawings and pictures come from, and who waits for them."""
        self._boards = Fetched[BoardDrawing](host, _read_board, tasks, Clock.create_trigger(self._render, -1))
        self._revealed: list[str] = []

    def show(self, view: View, player: Player | None = None, pointed: Sequence[Mark] | None = None) -> None:
        """`pointed` marks take the place of the player's own. With no player, a tap only names what is in a hex."""
        self._view, self._player, self._pointed = view, player, pointed
        self._render()

    def key(self, name: str) -> bool:
        """Whether the key was used. Offer it "escape" too, which first closes whatever is open on the map."""
        return bool(self.ids.board.key(name))

    def tap(self, label: str) -> None:
        if self._player:
            self.action(Spot(label, tuple(reversed(stacks(self._view).get(label, [])))))

    def _render(self, *_: object) -> None:
        view, player, pointed = self._view, self._player, self._pointed
        spot = player.inspected if player else None
        self.caption = on_map.describe(view, spot)
        board, drawing = self.ids.board, self._boards.get(view.board) if view.board else None
        if drawing and drawing is not board.map:
            board.lay(drawing)
        if not board.map:
            return
        playing = player if pointed is None else None
        marks = on_map.marks(playing) if playing else list(pointed or ())
        fields = playing.draft.lit_fields if playing and playing.draft else []
        board.show(view, [*marks, Mark("hexes", (spot.hex,))] if spot else marks, fields)
        wanted = on_map.subject(playing) if playing else on_map.marked_hexes(marks)
        if wanted != self._revealed:
            self._revealed = wanted
            Clock.schedule_once(lambda _: board.reveal(wanted, insist=not playing))  # once the layout has sized it


def _read_board(content: bytes) -> BoardDrawing:
    return loads(content, BoardDrawing)
