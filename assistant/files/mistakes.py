"""Where in a typed file a mistake is, and finding all of a file's mistakes in one reading."""

import tomllib
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from itertools import accumulate
from pathlib import Path
from typing import Any, TypeVar

from assistant.errors import BadInput
from assistant.limits import MOST_MISTAKES

T = TypeVar("T")
Keys = tuple[str | int, ...]

_CLOSINGS = ("", "]", "]]", "]}", "]}]", '"""', "'''")
"""What may be open at the end of a line, in a value that goes on over several."""
LONGEST_PART = 700
"""A complaint quotes what is wrong, which may be megabytes. It then keeps this much of each end."""
SEARCHED_FOR_LINES = 3_000_000
"""Characters, summed over the mistakes of one reading. Each search parses its file many times."""


@dataclass(frozen=True)
class Spot:
    """A value in a TOML file."""

    file: Path | None = None
    text: str = field(default="", repr=False)
    keys: Keys = ()

    def at(self, *keys: str | int) -> "Spot":
        return replace(self, keys=self.keys + keys)

    def __str__(self) -> str:
        return "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in self.keys).removeprefix(".")


@dataclass(frozen=True, order=True)
class Finding:
    file: Path
    line: int
    """0 where the whole file is at fault."""
    text: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.text}" if self.line else f"{self.file}: {self.text}"


@dataclass(eq=False)
class Mistake(BadInput):
    spot: Spot
    cause: str
    item: Keys = ()
    """Which part of a list, to find its line."""
    line: int = 0
    """Only where the file cannot be parsed. Otherwise it is worked out when it is wanted."""
    meant: Spot | None = None
    """What a misspelt key stands for, whose absence is then no second mistake."""

    def __str__(self) -> str:
        text = f"{self.spot}: {self.cause}" if self.spot.keys else self.cause
        return f"{text[:LONGEST_PART]} ... {text[-LONGEST_PART:]}" if len(text) > 3 * LONGEST_PART else text


_gathered: ContextVar[list[BadInput] | None] = ContextVar("gathered", default=None)


@contextmanager
def apart() -> Iterator[None]:
    """A part of a file on which no other depends. While `gathering`, the reader goes on after a mistake in it."""
    try:
        yield
    except BadInput as error:
        if (gathered := _gathered.get()) is None or len(gathered) >= MOST_MISTAKES:
            raise
        gathered.append(error)


def attempt(read: Callable[[], T], otherwise: T) -> T:
    """Read a value `apart`."""
    with apart():
        return read()
    return otherwise


@contextmanager
def gathering(file: Path) -> Iterator[list[Finding]]:
    """Fills the list as the block ends. If it has any, what was read is incomplete, and must not be used.

    `file` is blamed for whatever names no other.
    """
    findings: list[Finding] = []
    errors: list[BadInput] = []
    token = _gathered.set(errors)
    try:
        yield findings
    except BadInput as error:
        errors.append(error if len(errors) < MOST_MISTAKES else BadInput(f"stopped after {MOST_MISTAKES:,} mistakes"))
    finally:
        _gathered.reset(token)
    mistakes = list(map(_mistake_behind, errors))
    excused = {mistake.meant for mistake in mistakes}
    mistakes = [mistake for mistake in mistakes if mistake.spot not in excused]
    costs = accumulate(len(mistake.spot.text) for mistake in mistakes)
    findings += sorted({_finding(each, file, cost) for each, cost in zip(mistakes, costs, strict=True)})


def _mistake_behind(error: BadInput) -> Mistake:
    cause: BaseException | None = error
    while cause and not isinstance(cause, Mistake):
        cause = cause.__cause__
    return cause if isinstance(cause, Mistake) else Mistake(Spot(), str(error))


def _finding(mistake: Mistake, file: Path, cost: int) -> Finding:
    spot, is_searched = mistake.spot, mistake.spot.text and cost <= SEARCHED_FOR_LINES
    line = mistake.line or (line_of(spot.text, spot.keys + mistake.item) if is_searched else 0)
    return Finding(spot.file or file, line, str(mistake))


def line_of(text: str, keys: Keys) -> int:
    """Of a value, or of the nearest table around it if it is missing.

    No TOML library keeps positions, so this is the length of the shortest start of the file that holds it.
    """
    lines = text.split("\n")
    whole = _depth(tomllib.loads(text), keys)
    return 1 + bisect_left(range(len(lines)), whole, key=lambda last: _depth(_start(lines, last), keys))


def _start(lines: list[str], last: int) -> dict[str, Any]:
    for end in range(last + 1, len(lines) + 1):
        for closing in _CLOSINGS:
            with suppress(tomllib.TOMLDecodeError):
                return tomllib.loads("\n".join([*lines[:end], closing]))
    return {}


def _depth(value: Any, keys: Keys) -> int:
    """How many of the keys can be followed."""
    for depth, key in enumerate(keys):
        if key not in (range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()):
            return depth
        value = value[key]
    return len(keys)
