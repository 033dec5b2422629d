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


def part(kind: str, key: str = "", **properties: object) -> Part:
    return Part(kind, key, properties)


def group(kind: str, parts: Iterable[Part], key: str = "", **properties: object) -> Part:
    return part(kind, key, parts=tuple(parts), **properties)


def words(style: str, text: str) -> list[Part]:
    """A paragraph, or nothing if there is no text."""
    return [part(style, text=text)] if text else []


def note_line(note: Note, tone: Tone = "info") -> Part:
    return part("Note", text=note.text, case=note.case, icon=theme.TONE_ICONS[tone] or "dot", tint=theme.TONES[tone])


def hint_line(hint: Note) -> Part:
    return part("Hint", text=hint.text, case=hint.case)
