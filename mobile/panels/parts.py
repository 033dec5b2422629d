"""A description of a widget, which a `Holder` turns into the widget itself."""

from collections.abc import Iterable
from dataclasses import dataclass

from mobile import theme
from protocol.prompts import Note, Tone


@dataclass(frozen=True)
class Part:
    kind: str
    """The name of a widget class."""
    key: str
    """Parts of one kind and key take over each other's widget, with its focus and any finger that is on it."""
    properties: dict[str, object]


@dataclass(frozen=True)
class Room:
    """How much of it the panel has."""

    terse: bool = False
    """As on a phone, where each line pushes another out of sight."""
    wide: bool = False
    """Enough for two columns."""
    low: bool = False
    """Too little height for a combat's working below its prompt."""

    @property
    def flat(self) -> bool:
        return self.terse and self.wide


ORDINARY = Room()


def part(kind: str, key: str = "", **properties: object) -> Part:
    return Part(kind, key, properties)


def group(kind: str, parts: Iterable[Part], key: str = "", **properties: object) -> Part:
    return part(kind, key, parts=tuple(parts), **properties)


def words(style: str, text: str) -> list[Part]:
    """A paragraph, or nothing if there is no text."""
    return [part(style, text=text)] if text else []


def notes(lines: Iterable[Note], tone: Tone = "info") -> list[Part]:
    return _together([_note(note, tone) for note in lines])


def faults(lines: Iterable[Note]) -> list[Part]:
    """A form's notes. One with a case number is a breach."""
    return _together([_note(note, "warn" if note.case else "info") for note in lines])


def hints(lines: Iterable[Note]) -> list[Part]:
    return _together([part("Hint", text=hint.text, case=hint.case) for hint in lines])


def _note(note: Note, tone: Tone) -> Part:
    return part("Note", text=note.text, case=note.case, icon=theme.TONE_ICONS[tone] or "dot", tint=theme.TONES[tone])


def _together(lines: list[Part]) -> list[Part]:
    return [group("Notes", lines)] if lines else []
