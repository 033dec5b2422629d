"""The screens before the table: the games within reach, the join code and the seats."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from kivy.properties import BooleanProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from mobile import theme
from mobile.directory import Directory, places_at
from mobile.memory import Place
from mobile.panels.parts import Part, group, part, words
from mobile.panels.records import turn_words
from protocol.messages import CODE_DIGITS, LOBBY, Lobby
from protocol.views import View

DIGITS = tuple("1234567890")


class Page(BoxLayout):
    """A narrow column under a heading."""

    title = StringProperty()
    text = StringProperty()
    trouble = StringProperty()
    back = ObjectProperty(None, allownone=True)
    settings = ObjectProperty(None, allownone=True)
    parts = ObjectProperty(())
    low = BooleanProperty(False)
    """There is so little height for its text that the title goes in the bar."""

    def key(self, name: str) -> bool:
        """Answer a key, and say whether it meant anything here."""
        if name == "escape" and self.back:
            self.back()
            return True
        return False


class GamesPage(Page):
    """`status` and `failure` are about the typed address, and are shown beside it."""

    status = StringProperty()
    failure = StringProperty()

    def __init__(
        self, hosts: Directory, enter: Callable[[Place], None], call: Callable[[str], None], **properties: object
    ) -> None:
        super().__init__(title="Join a game", **properties)
        self._hosts, self._enter, self._call = hosts, enter, call
        self._address = ""
        self.bind(status=self.refresh, failure=self.refresh)
        self.ids.content.bind(height=self._reveal_failure)
        self.refresh()

    def refresh(self, *_: object) -> None:
        entry = part("Entry", value=self._address, hint_text="Address or name", edited=self._edit, entered=self._call)
        typing = [
            part("Heading", text="Not listed? Type the address that the host shows."),
            group("Row", [entry, part("Chip", text="Connect", action=lambda: self._call(self._address))]),
            *words("Explanation", self.status),
            *words("Trouble", self.failure),
        ]
        self.parts = (
            *(group("Column", self._host(*host), host[1].host_id) for host in self._hosts.lobbies.items()),
            *self._looking(),
            *(part("Trouble", text=trouble) for trouble in self._hosts.troubles),
            part("Gap"),
            group("Column", typing, "typing"),
        )

    def _reveal_failure(self, *_: object) -> None:
        if self.failure:
            self.ids.scroller.scroll_to(self.ids.scroller.length)

    def _edit(self, address: str) -> None:
        self._address = address
        self.refresh()

    def _host(self, address: str, lobby: Lobby) -> Iterator[Part]:
        places = places_at(address, lobby)
        has_namesake = sum(other.name == lobby.name for other in self._hosts.lobbies.values()) > 1
        host = f"{lobby.name} ({address})" if has_namesake else lobby.name

        def card(game_id: str, text: str, detail: str, icon: str) -> Part:
            action = partial(self._enter, places[game_id])
            return part("CardItem", game_id, text=text, detail=detail, icon=icon, tint=theme.ACCENT, action=action)

        for game in lobby.games:
            detail = f"{game.scenario} · {turn_words(game.turn, game.turns)}\nOn {host} · {game.name or game.id}"
            yield card(game.id, game.game, detail, "hex")
        idle = "" if lobby.games else ", which has no game open"
        yield card(LOBBY, "Start or resume a game", f"On {host}{idle}", "plus")

    def _looking(self) -> Iterator[Part]:
        if not self._hosts.lobbies:
            advice = "Run “hexsight” on the laptop, and put this device on the same Wi-Fi."
            yield group("Card", [part("Subtitle", text="Looking for games…"), part("Explanation", text=advice)])


class CodePage(Page):
    def __init__(self, host: str, join: Callable[[str], None], back: Callable[[], None]) -> None:
        text = f"Type the code that {host} shows. During a game it is in the menu there."
        super().__init__(title="Join code", text=text, back=back)
        self._join = join
        self._show("")
        self.bind(size=self._rearrange, low=self._rearrange)

    def refuse(self, reason: str) -> None:
        self.trouble = reason
        self._show("")

    def key(self, name: str) -> bool:
        if name == "backspace":
            self._show(self._code[:-1])
        elif name in DIGITS:
            self._type(name)
        else:
            return super().key(name)
        return True

    def _rearrange(self, *_: object) -> None:
        self._show(self._code)

    def _type(self, digit: str) -> None:
        if len(self._code) < CODE_DIGITS:
            self.trouble = ""
            self._show(self._code + digit)
            if len(self._code) == CODE_DIGITS:
                self._join(self._code)

    def _show(self, code: str) -> None:
        self._code = code
        boxes = [part("CodeBox", text=code[n : n + 1], next=n == len(code)) for n in range(CODE_DIGITS)]
        keys = [part("Key", text=digit, action=partial(self.key, digit)) for digit in DIGITS]
        erase = part("IconButton", icon="erase", hint="Erase", size_hint_x=1, action=partial(self.key, "backspace"))
        if self.low and self.width > self.height:
            rows = [[*boxes, erase], keys[:5], keys[5:]]
        else:
            rows = [boxes, keys[:3], keys[3:6], keys[6:9], [part("Gap"), keys[9], erase]]
        self.parts = tuple(group("KeyRow", row) for row in rows)


class SeatsPage(Page):
    def __init__(self, sit: Callable[[Sequence[str]], None], back: Callable[[], None]) -> None:
        super().__init__(title="Choose your side", back=back)
        self._sit = sit

    def show(self, view: View, online: bool) -> None:
        self.text = view.title if online else "Offline · reconnecting"
        parts = []
        for seat in view.seats:
            held = f"Held by {seat.holder}, who will be asked for it" if seat.holder else "Free"
            detail = "Yours" if seat.mine else held
            parts.append(self._choice(seat.name, detail, "flag", [seat.id], theme.rgba(seat.colour)))
        everyone = [seat.id for seat in view.seats]
        self.parts = (
            *parts,
            part("Gap"),
            self._choice("Every side", "Share this device, or play alone", "seat", everyone, theme.MUTED),
            self._choice("Just watch", "See the game without a seat", "eye", [], theme.MUTED),
        )

    def _choice(self, text: str, detail: str, icon: str, seats: list[str], tint: theme.Rgba) -> Part:
        return part("CardItem", text, text=text, detail=detail, icon=icon, tint=tint, action=partial(self._sit, seats))
