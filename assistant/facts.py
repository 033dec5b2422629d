"""Facts about a game's map and charts. Each is known, with its source, or it is unknown; none is guessed.

The keys made here are stored in saved games, so they are part of that format.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from assistant.hexes import Hex

Value = bool | int | float | str | tuple[str, ...]

OWNER = "entered by the owner"
PROHIBITED = "prohibited"
"""The movement cost of terrain that no unit may enter or cross."""
OFF_MAP = "off"
"""Stands for the hex beyond the edge, to which a road may lead."""


@dataclass(frozen=True)
class Fact:
    value: Value
    source: str


Facts = Mapping[str, Fact]


@dataclass(frozen=True)
class Need:
    """A missing fact, and how to ask for it."""

    fact: str
    text: str
    answer: Literal["choose", "yes-no", "number", "hexes", "mix"]
    options: tuple[str, ...] = ()
    least: int = 1
    most: int = 1
    """The range of a number, or how many hexes."""
    about: tuple[Hex, ...] = ()
    follow_ups: "dict[str, tuple[Need, ...]]" = field(default_factory=dict)
    """What else is needed after each answer, so that one screen can ask it all."""


class MissingFacts(Exception):
    """The outcome depends on facts that only the owner's copy has."""

    def __init__(self, needs: Iterable[Need]) -> None:
        self.needs = tuple({need.fact: need for need in needs}.values())
        super().__init__(" ".join(need.text for need in self.needs))


def sheet_key(sheet: str = "") -> str:
    return f"sheet/{sheet}"


def terrain_key(label: Hex) -> str:
    return f"terrain/{label}"


def hexside_key(layer: str, one: Hex, other: Hex) -> str:
    """A river lies along the hexside and a road crosses it; both are facts about the hexside."""
    return f"hexside/{layer}/{min(one, other)}/{max(one, other)}"


def complete_key(layer: str) -> str:
    return f"complete/{layer}"


def place_key(name: str) -> str:
    return f"place/{name}"


def chart_key(terrain: str, column: str) -> str:
    """An entry of the Terrain Effects Chart; `column` is "move" or "shift"."""
    return f"chart/{terrain}/{column}"


def cell_key(table: str, die: int, column: str) -> str:
    return f"table/{table}/{die}/{column}"


def mix_key(face: str) -> str:
    """The strengths on the backs of the untried counters that show this face."""
    return f"mix/{face}"


def holds_on_every_map(key: str) -> bool:
    """Whether a fact comes from a game's charts, and not from one map or the counters that go with it."""
    return key.startswith(("chart/", "table/"))


def values_under(facts: Facts, kind: str) -> list[tuple[list[str], Value]]:
    """The rest of the key and the value of each fact of one kind."""
    prefix = f"{kind}/"
    return [(key.split("/")[1:], fact.value) for key, fact in facts.items() if key.startswith(prefix)]


def as_words(value: Value) -> tuple[str, ...]:
    return value if isinstance(value, tuple) else (str(value),)
