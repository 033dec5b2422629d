"""What the host asks of a player, and the action that answers it.

A prompt offers forms, and a form is a verb with fields to fill. Half-made picks stay on the device. After each change
the device sends them as a preview and gets the same form back, with its options narrowed, its proposals filled in and
its working brought up to date. So a client needs no rule, and a new game needs no change to a client.
"""

from dataclasses import dataclass, field
from typing import Literal

Picks = dict[str, tuple[str, ...]]
"""Values by field name: option values, unit ids, hex labels, digits or text. An untouched field is left out."""

Tone = Literal["info", "good", "warn", "bad"]

FieldKind = Literal["choose", "number", "text", "lines", "units", "hexes", "path", "stroke", "chart", "photo", "file"]
"""`units`, `hexes`, `path` and `stroke` are picked on the map.

| Kind | Its value |
|---|---|
| `lines` | Text of many lines, usually pasted. |
| `path` | Tapped hexes, from which the host works out a route. |
| `stroke` | Up to `most` points of one touch, each "x,y" in the board's units. With `most` at 1, a drag still pans. |
| `chart` | The `id` of one of the field's cells, and the value of the option that goes in it. |
| `photo`, `file` | The content hash of what the device has uploaded, and its file name. |
"""


@dataclass(frozen=True)
class Note:
    """A reason, a warning or a breach, with the rulebook's case number where there is one."""

    case: str
    text: str

    def __str__(self) -> str:
        return f"{self.text} ({self.case})" if self.case else self.text


@dataclass(frozen=True)
class Mark:
    """A highlight on the map: some hexes, or an arrow through hexes in order."""

    kind: Literal["hexes", "arrow"]
    hexes: tuple[str, ...]
    tone: Tone = "info"
    label: str = ""


@dataclass(frozen=True)
class Chance:
    result: str
    share: float
    """Of 1."""
    tone: Tone = "info"
    """As the attacker sees it."""


@dataclass(frozen=True)
class Odds:
    """The chance of each result on one table, from the attacker's worst to his best."""

    title: str
    chances: tuple[Chance, ...]


@dataclass(frozen=True)
class Working:
    """How a combat comes out. `None` stands for what is not known yet, such as an untried strength."""

    title: str
    attack: int | float | None
    defense: int | float | None
    reasons: tuple[Note, ...]
    table: str = ""
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    """The table's cells, a row for each face of the die."""
    unshifted: int | None = None
    column: int | None = None
    die: int | None = None
    result: str = ""
    """The cell, and what it means."""
    odds: tuple[Odds, ...] = ()
    outlook: tuple[str, ...] = ()
    """What the odds rest on, or why there are none, and what more fire would buy."""

    @property
    def heading(self) -> str:
        """The column after shifts, as printed."""
        return "" if self.column is None else self.columns[self.column]


@dataclass(frozen=True)
class Option:
    value: str
    label: str = ""
    unchecked: bool = False
    """Whether it is legal depends on facts that nobody has entered."""
    picture: str = ""
    """The content hash of a small JPEG that stands for it."""
    colour: str = ""
    """That of what it paints."""


@dataclass(frozen=True)
class Cell:
    id: str
    text: str
    """"" while it is not known."""
    mark: str = ""
    """A sign for its source, which the chart's `key` explains."""
    queried: bool = False


@dataclass(frozen=True)
class Chart:
    """A table as it is printed."""

    columns: tuple[str, ...]
    rows: tuple[str, ...]
    cells: tuple[tuple[Cell, ...], ...]
    key: tuple[str, ...] = ()


@dataclass(frozen=True)
class Field:
    name: str
    kind: FieldKind
    label: str
    options: tuple[Option, ...] = ()
    value: tuple[str, ...] = ()
    """The player's picks, or the host's proposal if the player has not touched the field."""
    least: int = 1
    most: int = 1
    """How many values it takes; for a `number`, the range of its one value."""
    optional: bool = False
    open: bool = False
    """Any unit or hex may be picked. The options are the legal ones, and the others need an override."""
    chart: Chart | None = None


@dataclass(frozen=True)
class Form:
    verb: str
    label: str
    fields: tuple[Field, ...] = ()
    """With none, the form is a plain button."""
    submit: str = ""
    """The label of the button that sends it. With none, it is sent as soon as a pick makes it `ready`."""
    ready: bool = True
    notes: tuple[Note, ...] = ()
    marks: tuple[Mark, ...] = ()
    working: Working | None = None
    hints: tuple[Note, ...] = ()
    """Worth knowing, but no fault in the picks: which guns are spent, for one."""


@dataclass(frozen=True)
class Progress:
    text: str
    share: float | None = None
    """Of 1, where that can be told."""


@dataclass(frozen=True)
class Prompt:
    """The first form is the usual thing to do, and is open from the start. A waiting seat gets no forms."""

    title: str
    text: str = ""
    forms: tuple[Form, ...] = ()
    notes: tuple[Note, ...] = ()
    marks: tuple[Mark, ...] = ()
    working: Working | None = None
    picture: str = ""
    """The content hash of a JPEG that goes with it."""
    coaching: str = ""
    """For a first game: what to do here, and why."""
    secret: bool = False
    """Its forms are for one side's eyes, so a device that holds several seats is handed over first."""
    progress: Progress | None = None
    """Of a long step that the host is at."""


@dataclass(frozen=True)
class Action:
    verb: str
    picks: Picks = field(default_factory=dict)
    overrides: tuple[Note, ...] = ()
    """The breaches that the players saw and accepted."""
