"""Facts about a game's map and charts. Each is known, with its source, or it is unknown; none is guessed.

The keys made here are stored in saved games, so they are part of that format.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from assistant.hexes import Hex

Value = bool | int | float | str | tuple[str, ...]

OWNER = "entered by the owner"
PROHIBITED = "prohibited"
"""The movement cost of terrain that no unit may enter or cross."""
OFF_MAP = "off"
"""Stands for the hex beyond the edge, to which a road may lead."""
NONE = "none"
"""The feature of a hex that is in none of a group's places."""
JOINS = ("seam/", "overlap/")
LAYOUT = ("sheet/", *JOINS)
"""The kinds of fact that say which hexes there are."""
Link = tuple[Hex, Hex]
"""Two hexes that touch, in order, or one on the edge and then `OFF_MAP`."""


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
    answer: Literal[
        "choose", "yes-no", "number", "hexes", "outline", "mix", "roster", "front", "extent", "overlap", "feature"
    ]
    options: tuple[str, ...] = ()
    """The choices. For an outline, a hex inside it and one outside. For counters, their type if that is known."""
    least: int = 1
    most: int = 1
    """The range of a number, or how many hexes or counters."""
    about: tuple[Hex, ...] = ()
    follow_ups: "dict[str, tuple[Need, ...]]" = field(default_factory=dict)
    """What else is needed after each answer, so that one screen can ask it all."""


class MissingFacts(Exception):
    """The outcome depends on facts that only the owner's copy has."""

    def __init__(self, needs: Iterable[Need]) -> None:
        self.needs = merged(needs)
        super().__init__(" ".join(need.text for need in self.needs))


def following(need: Need, follow_ups: dict[str, tuple[Need, ...]]) -> Need:
    """With more to be asked on the same screen after some of its answers."""
    return merged([need, replace(need, follow_ups={answer: more for answer, more in follow_ups.items() if more})])[0]


def insist(needs: Iterable[Need]) -> None:
    """For a question that has no answer without them."""
    if needs := list(needs):
        raise MissingFacts(needs)


def merged(needs: Iterable[Need]) -> tuple[Need, ...]:
    """Each fact once, with the follow-ups of every rule that wants it."""
    found: dict[str, Need] = {}
    for need in needs:
        earlier = found.setdefault(need.fact, need).follow_ups
        if earlier != need.follow_ups:
            both = {answer: merged(earlier.get(answer, ()) + later) for answer, later in need.follow_ups.items()}
            found[need.fact] = replace(need, follow_ups=earlier | both)
    return tuple(found.values())


def link_of(one: Hex, other: Hex) -> Link:
    return (one, other) if (one == OFF_MAP, one) < (other == OFF_MAP, other) else (other, one)


def sheet_key(sheet: str = "") -> str:
    return f"sheet/{sheet}"


def seam_key(one: Hex, other: Hex) -> str:
    """Two hexes of different sheets touch."""
    return f"seam/{min(one, other)}/{max(one, other)}"


def overlap_key(sheet: str, other: str) -> str:
    """Two sheets lie the same way up, one partly on the other. The value is both labels of a hex that they share."""
    return f"overlap/{min(sheet, other)}/{max(sheet, other)}"


def terrain_key(label: Hex) -> str:
    return f"terrain/{label}"


def hexside_key(layer: str, one: Hex, other: Hex) -> str:
    """A river lies along the hexside and a road crosses it; both are facts about the hexside."""
    return f"hexside/{layer}/{min(one, other)}/{max(one, other)}"


def complete_key(layer: str, sheet: str = "") -> str:
    """A layer or a place has no more than has been entered, on the whole map or on one sheet of several."""
    return f"complete/{layer}/{sheet}" if sheet else f"complete/{layer}"


def feature_key(group: str, label: Hex) -> str:
    """Which of a group of places one hex is in, or `NONE`."""
    return f"feature/{group}/{label}"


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


def roster_key(roster: str) -> str:
    """The type and factors of each counter in a group that the rulebook does not list."""
    return f"roster/{roster}"


def figure_key(name: str) -> str:
    """A number from a chart that is not read with a die."""
    return f"figure/{name}"


def holds_on_every_map(key: str) -> bool:
    """Whether a fact comes from a game's charts, and not from one map or the counters that go with it."""
    return key.startswith(("chart/", "table/", "figure/"))


def values_under(facts: Facts, kind: str) -> list[tuple[list[str], Value]]:
    """The rest of the key and the value of each fact of one kind."""
    prefix = f"{kind}/"
    return [(key.split("/")[1:], fact.value) for key, fact in facts.items() if key.startswith(prefix)]


def as_words(value: Value) -> tuple[str, ...]:
    return value if isinstance(value, tuple) else (str(value),)
