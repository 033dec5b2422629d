"""What the host and its vision process say to each other."""

from dataclasses import dataclass
from pathlib import Path

from assistant.engine.state import State
from assistant.facts import Facts
from assistant.proposals import Doubt, Proposal


@dataclass(frozen=True)
class Situation:
    """A game as it now stands. It comes before any other order about its table."""

    table: str
    scenario: str
    home: Path
    facts: Facts | None
    """None if they are as last told. A campaign has thousands, and few actions change any."""
    state: State
    corrects: bool
    """Whether differences on the table are corrections, and not moves."""


@dataclass(frozen=True)
class Photo:
    table: str
    ticket: int
    data: bytes


@dataclass(frozen=True)
class Peek:
    """Asks for the newest frame."""

    table: str
    ticket: int


@dataclass(frozen=True)
class Watch:
    table: str
    source: str


@dataclass(frozen=True)
class Settle:
    table: str
    doubt: Doubt
    answer: str


@dataclass(frozen=True)
class Forget:
    table: str


@dataclass(frozen=True)
class Unwatch:
    table: str


@dataclass(frozen=True)
class Leave:
    """The game has been put away."""

    table: str


Order = Situation | Photo | Peek | Watch | Unwatch | Settle | Forget | Leave


@dataclass(frozen=True)
class Proposed:
    table: str
    proposal: Proposal | None
    new_picture: bool


@dataclass(frozen=True)
class Read:
    """The answer to a `Peek`, or to a `Photo` once any proposal from it has been sent."""

    ticket: int
    refusal: str = ""
    picture: bytes = b""


@dataclass(frozen=True)
class Status:
    table: str
    text: str


Report = Proposed | Read | Status
