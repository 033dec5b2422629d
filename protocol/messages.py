"""The conversation between a host and a device.

Over HTTP, where all but the first two need the header `Authorization: Bearer TOKEN`, or the cookie that `/join` sets:

    GET  /games                 the `Lobby`
    POST /join                  `Join` in, `Joined` out
    GET  /files/HASH            a `BoardDrawing` or a `Rulebook` as JSON, or a JPEG, by content hash
    POST /games/ID/photo        a picture's bytes; returns once it has been read, and the proposal arrives in the view
    POST /games/ID/position     a position file's bytes, to catch the game up with; the device must hold a seat
    POST /games/ID/letter       the other player's letter, in a game by mail; the device must hold a seat
    GET  /games/ID/letter       the newest letter that was written here; the device must hold a seat
    POST /games/ID/upload       the bytes for a `photo` or `file` field, in a copy's room; their content hash out
    GET  /games/ID/camera       the newest JPEG from the camera that watches the game, unless it may show a secret
    GET  /games/ID/past/N       the `View` that the device's seat had after revision N, with nothing to act on
    GET  /games/ID/report       the after-action report, as one HTML file
    GET  /games/ID/socket       a WebSocket

The game id `LOBBY` has a socket too. Its view has no board and no seats, and its forms start and resume games.
It also leads to the rooms in which an owner teaches Hexsight a copy. These have no seats either, and their board may
be a photo: a drawing with no hexes, under the tiles of the view's artwork.

`/` and `/page/...` are the browser client, which needs no token. `/#code=DIGITS&game=ID` joins by itself.
`/photo` is a page with a form from which a browser sends a picture. It takes the join code in place of a token.

A failed request has a status of 400 or more and one plain line as its body; 401 means that the token is not known.
413, 429 and 503 mean that one of `protocol.limits` has been reached, and so does a socket closed with 1009.

On the socket the device says `Hello`, and gets a `Whole` view and then a `Changed` whenever it changes. Each `Sit`,
`Preview` or `Act` gets one `Reply` with its id, after any change that it made.
"""

from dataclasses import dataclass
from typing import Any, Literal

from protocol.prompts import Action, Form, Note
from protocol.views import View

VERSION = 1
DEFAULT_PORT = 8737
LOBBY = "+lobby"
CODE_DIGITS = 6
SERVICE = "_hexsight._tcp.local."
"""One zeroconf service stands for a host. Its properties are `version` and `name`."""


@dataclass(frozen=True)
class Listing:
    id: str
    game: str
    scenario: str
    turn: int
    turns: int
    name: str = ""
    """What the players call it."""


@dataclass(frozen=True)
class Lobby:
    version: int
    host_id: str
    """The same after a restart or a change of address, so that a device can keep its token under it."""
    name: str
    games: tuple[Listing, ...]


@dataclass(frozen=True)
class Join:
    code: str
    device: str
    """A name for the other players to see."""


@dataclass(frozen=True)
class Joined:
    token: str


@dataclass(frozen=True)
class Hello:
    version: int
    kind: Literal["hello"] = "hello"
    reuses: bool = False
    """The device reads the shorter patches of `protocol.reuse`."""


@dataclass(frozen=True)
class Sit:
    """Hold just these seats. For one that another device holds, its holder is asked."""

    id: str
    seats: tuple[str, ...]
    device: str = ""
    """The name to hold them under, if it is not the one given on joining."""
    kind: Literal["sit"] = "sit"


@dataclass(frozen=True)
class Preview:
    id: str
    action: Action
    kind: Literal["preview"] = "preview"


@dataclass(frozen=True)
class Act:
    """An action with an id that is unique for all time: sent again, it still acts once."""

    id: str
    revision: int
    action: Action
    kind: Literal["act"] = "act"


@dataclass(frozen=True)
class Ping:
    """For a browser, which cannot see the WebSocket's own pings. It gets an empty `Reply`."""

    id: str
    kind: Literal["ping"] = "ping"


@dataclass(frozen=True)
class Whole:
    view: View
    kind: Literal["whole"] = "whole"


@dataclass(frozen=True)
class Changed:
    patch: dict[str, Any]
    kind: Literal["changed"] = "changed"


@dataclass(frozen=True)
class Download:
    name: str
    """A file name to save it under."""
    path: str
    """The route to get it from."""


@dataclass(frozen=True)
class Reply:
    """Done, unless it has a `refusal`. An id of "" answers a message that could not be read, or a wrong version."""

    id: str
    form: Form | None = None
    """The answer to a `Preview`."""
    refusal: tuple[Note, ...] = ()
    overridable: bool = False
    """The action may be sent again, under a new id, with `refusal` as its `overrides`."""
    goto: str = ""
    """A game that the action has opened, for the device to join."""
    download: Download | None = None
    """A file that the action has made ready, for the device to save."""
    kind: Literal["reply"] = "reply"


FromDevice = Hello | Sit | Preview | Act | Ping
FromHost = Whole | Changed | Reply
