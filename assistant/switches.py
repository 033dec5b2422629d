"""What the players may set for themselves: the optional rules, and how an unclear rule is read."""

from dataclasses import dataclass
from enum import Enum, auto

from protocol.prompts import Note


class Topic(Enum):
    """What a ruling bears on, so that the code for that can tell when the ruling made the difference."""

    MOVE = auto()
    ATTACK = auto()
    RETREAT = auto()
    SCORE = auto()


@dataclass(frozen=True)
class Switch:
    id: str
    """Saved games and positions store it."""
    case: str
    on: str
    off: str
    """A sentence for each way that it can be set."""
    topic: Topic | None = None
    """With none, the rule that reads it cites it."""
    spelling: str = ""
    """For a title that its id would misspell."""

    @property
    def title(self) -> str:
        return self.spelling or self.id.replace("-", " ").capitalize()

    @property
    def is_usually_on(self) -> bool:
        return isinstance(self, Ruling)

    def text(self, on: bool) -> str:
        return self.on if on else self.off

    def note(self, on: bool) -> Note:
        return Note(self.case, f"{type(self).__name__} {self.id}{'' if on else ' (off)'}: {self.text(on)}")


class Ruling(Switch):
    """`on` is our reading, and holds unless the players prefer the other."""


class Option(Switch):
    """An optional rule. It is off unless the players take it up."""
