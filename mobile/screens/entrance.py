"""The screens before the table: the games within reach, the join code and the seats."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from kivy.properties import ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from mobile import theme
from mobile.directory import Directory, Venue
from mobile.panels.parts import Part, group, part
from mobile.panels.records import turn_words
from protocol.messages import CODE_DIGITS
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

    def key(self, name: str) -> bool:
        """Answer a key, and say whether it meant anything here."""
        if name == "escape" and self.back:
            self.back()
            return True
        return False


class GamesPage(Page):
    def __init__(
        self,
        directory: Directory,
        enter: Callable[[Venue], None],
        connect: Callable[[str], None],
        settings: Callable[[], None],
    ) -> None:
        super().__init__(title="Join a game", settings=settings)
        self._directory, self._enter, self._connect = directory, enter, connect
        self._address = ""
        self.refresh()

    def refresh(self) -> None:
        address = [
            part(
                "Entry",
                value=self._address,
                hint_text="Address, such as 192.168.1.20",
                edited=self._edit,
                entered=self._connect,
            ),
            part("Chip", text="Connect", action=lambda: self._connect(self._address)),
        ]
        self.parts = (
            *self._games(),
            *(part("Trouble", text=trouble) for trouble in self._directory.troubles),
            part("Gap"),
            part("Heading", text="Not listed? Type the address that the host shows."),
            group("Row", address),
        )

    def _edit(self, address: str) -> None:
        self._address = address
        self.refresh()

    def _games(self) -> Iterator[Part]:
        for venue in self._directory.venues:
            game = venue.listing
            yield part(
                "CardItem",
                f"{venue.lobby.host_id} {game.id}",
                text=game.game,
                detail=f"{game.scenario} · {turn_words(game.turn, game.turns)}\nOn {venue.lobby.name} · {game.id}",
                icon="hex",
                tint=theme.ACCENT,
                action=partial(self._enter, venue),
            )
        for lobby in self._directory.lobbies.values():
            if not lobby.games:
                yield part("Explanation", text=f"{lobby.name} is hosting, but has no game open.")
        if not self._directory.lobbies:
            advice = "Start one on the laptop with “hexsight serve”, and put this device on the same Wi-Fi."
            yield group("Card", [part("Subtitle", text="Looking for games…"), part("Explanation", text=advice)])


class CodePage(Page):
    def __init__(self, host: str, join: Callable[[str], None], back: Callable[[], None]) -> None:
        super().__init__(title="Join code", text=f"Type the code that {host} shows.", back=back)
        self._join = join
        self._show("")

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
        rows = boxes, keys[:3], keys[3:6], keys[6:9], [part("Gap"), keys[9], erase]
        self.parts = tuple(group("KeyRow", row) for row in rows)


class SeatsPage(Page):
    def __init__(self, sit: Callable[[Sequence[str]], None], back: Callable[[], None]) -> None:
        super().__init__(title="Choose your side", back=back)
        self._sit = sit

    def show(self, view: View) -> None:
        self.text = view.title
        parts = []
        for seat in view.seats:
            held = f"Held by {seat.holder}, who will be asked for it" if seat.holder else "Free"
            detail = "Yours" if seat.mine else held
            parts.append(self._choice(seat.name, detail, "flag", [seat.id], theme.rgba(seat.colour)))
        everyone = [seat.id for seat in view.seats]
        self.parts = (
            *parts,
            part("Gap"),
            self._choice("Every side", "Share this device, or play alone", "seat", everyone),
            self._choice("Just watch", "See the game without a seat", "eye", []),
        )

    def _choice(self, text: str, detail: str, icon: str, seats: list[str], tint: theme.Rgba = theme.MUTED) -> Part:
        return part("CardItem", text, text=text, detail=detail, icon=icon, tint=tint, action=partial(self._sit, seats))
