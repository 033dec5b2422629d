"""What the rows of a saved game hold, and how they are spelt."""

import json
import zlib
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from assistant.engine.state import STEP_KINDS, Line, Step
from assistant.files.former_steps import as_spelt_today
from assistant.limits import LARGEST_ROW
from protocol.codec import converter, decode, encode, loads
from protocol.patches import Patch
from protocol.prompts import Action


class UnknownStep(Exception):
    """Later releases add kinds of step without changing the format."""


def _read_step(step: dict[str, Any], _: object) -> Step:
    if step["kind"] not in STEP_KINDS:
        raise UnknownStep(step["kind"])
    return decode(step, STEP_KINDS[step["kind"]])


def _read_stack(stack: list[dict[str, Any]], _: object) -> tuple[Step, ...]:
    return tuple(converter.structure(as_spelt_today(stack), list[Step]))


converter.register_unstructure_hook_func(lambda shape: shape is Step, lambda step: {"kind": step.kind, **encode(step)})
converter.register_structure_hook_func(lambda shape: shape is Step, _read_step)
converter.register_structure_hook_func(lambda shape: shape == tuple[Step, ...], _read_stack)


@dataclass(frozen=True)
class Entry:
    revision: int
    side: str
    action: Action | None
    """None for the opening, an undo and a letter."""
    lines: tuple[Line, ...]
    rolls: tuple[int, ...] = ()
    tells: bool = False
    undoes: tuple[int, ...] = ()
    redoes: int = 0
    """The undo that it takes back."""
    seat: str = ""
    """Which of the side's seats it came from, where that is known."""
    is_letter: bool = False
    """No undo goes back past a letter, which the other player has too."""


@dataclass(frozen=True)
class Posting:
    """What a game by mail keeps beside an entry: its actions and the facts that came with them, or a whole letter."""

    actions: tuple[tuple[str, Action], ...] = ()
    facts: dict[str, Any] = field(default_factory=dict)
    letter: str = ""
    is_own: bool = False


def read_patch(stored: str | bytes) -> Patch:
    if not isinstance(patch := json.loads(unpacked(stored)), dict):
        raise ValueError("an action's changes cannot be read")
    return patch


@lru_cache(maxsize=512)
def recent_entry(text: str) -> Entry:
    """Every seat's view reads the end of the log again after each action."""
    entry: Entry = loads(text, Entry)
    return entry


@lru_cache(maxsize=8192)
def read_posting(stored: str | bytes) -> Posting:
    """Each letter reads them all again."""
    posting: Posting = loads(unpacked(stored), Posting)
    return replace(posting, facts={key: as_fact(value) for key, value in posting.facts.items()})


def as_fact(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def packed(text: str) -> str | bytes:
    """A campaign's snapshots, and the patches that clear a phase's marks, shrink to a twentieth.

    Short ones are packed too, for zlib's checksum. Only an empty patch is left for SQL to recognise.
    """
    return text if text == "{}" else zlib.compress(text.encode())


def unpacked(stored: str | bytes) -> str | bytes:
    if isinstance(stored, str):
        return stored
    text = (stream := zlib.decompressobj()).decompress(stored, LARGEST_ROW)
    if not stream.eof:
        raise ValueError("a position is cut short, or far larger than any game's")
    return text


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
