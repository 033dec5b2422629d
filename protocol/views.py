"""Everything that one seat may see of a game, and the patches that keep it current."""

from dataclasses import dataclass, field

from protocol.drawing import Drawing, Point, Shape, Tile
from protocol.prompts import Form, Mark, Option, Prompt, Tone, Working

OVERLAY = "overlay"
"""Its picks are `show`, some of `View.overlays`, and `unit`, any units to show them for instead of a whole side.

The answer is a form with only `marks` and `hints`. Spectators may ask too.
"""

WRITE_LETTER, WITHDRAW_LETTER = "write-letter", "withdraw-letter"
"""The verbs of the tools in a game that is played by mail, whose host also takes letters."""

OPEN, STEPS = "open/", "steps"
"""In a copy's room, `OPEN` begins the verb of a form that leads to a step, and `STEPS` leads to the list of them."""


@dataclass(frozen=True)
class Counter:
    name: str
    """For a person: "Soviet armor 4-2-12"."""
    side: str
    face: str
    """A key of `View.faces`."""
    hex: str = ""
    box: str = ""
    """Where it is when it is not on the map, for a person: "Arrives on turn 3"."""
    badges: tuple[str, ...] = ()
    """Short words for its state: "moved", "attacked", "unsupplied"."""
    level: int = 0
    """How many lie beneath it in its hex. The last to arrive is on top."""


@dataclass(frozen=True)
class LogLine:
    text: str
    case: str = ""
    turn: int = 0
    die: int | None = None
    undone: bool = False


@dataclass(frozen=True)
class Entry:
    """One line of a list, which shows its marks on the map when it is tapped."""

    text: str
    value: str = ""
    case: str = ""
    tone: Tone = "info"
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class Section:
    title: str
    entries: tuple[Entry, ...] = ()


@dataclass(frozen=True)
class TurnRecord:
    turn: int = 0
    """0 during set-up."""
    turns: int = 0
    phase: str = ""
    """For a person: "Soviet Movement Phase"."""
    sections: tuple[Section, ...] = ()
    """What is left to do in this phase, the ledgers, and what arrives when."""
    phases: tuple[str, ...] = ()
    """The phases of a turn, in order. `phase` is one of them, except before, between and after the turns."""
    arrivals: tuple[int, ...] = ()
    """The turns on which units are due."""


@dataclass(frozen=True)
class SideScore:
    side: str
    name: str
    points: int | None
    """None when it depends on facts that nobody has entered."""
    entries: tuple[Entry, ...] = ()


@dataclass(frozen=True)
class Score:
    sides: tuple[SideScore, ...] = ()
    verdict: str = ""
    """Who would win now and why, or who has won."""
    final: bool = False
    measure: str = "points"
    """What the sides' figures count."""
    history: tuple[tuple[int, tuple[int | None, ...]], ...] = ()
    """Each finished turn, with the sides' figures at its end."""


@dataclass(frozen=True)
class Roll:
    number: int
    """It counts the game's dice, so a device knows a new roll from one that it has shown."""
    side: str
    die: int
    real: bool
    """Whether a player rolled it on the table, and typed it in."""


@dataclass(frozen=True)
class Tally:
    """How often each face has come up for a side. Undone rolls count too."""

    side: str
    hosted: tuple[int, ...]
    real: tuple[int, ...]


@dataclass(frozen=True)
class Dice:
    newest: Roll | None = None
    tallies: tuple[Tally, ...] = ()


@dataclass(frozen=True)
class Wording:
    """Our own short words for a numbered rule."""

    title: str
    text: str


@dataclass(frozen=True)
class Rulebook:
    cases: dict[str, Wording] = field(default_factory=dict)


@dataclass(frozen=True)
class Artwork:
    """Pictures of the owner's own box, to show in place of the drawings."""

    tiles: tuple[Tile, ...] = ()
    faces: dict[str, str] = field(default_factory=dict)
    """The content hash of a JPEG, for some of the keys of `View.faces`."""


@dataclass(frozen=True)
class Seat:
    id: str
    name: str
    colour: str
    holder: str = ""
    """The name of the device that holds it."""
    mine: bool = False
    asked: bool = False
    """This device has asked for it, and its holder has yet to answer."""


@dataclass(frozen=True)
class View:
    revision: int
    title: str
    board: str
    """The content hash of its `BoardDrawing`. "" where there is no map: in the lobby, and in quick combat."""
    prompt: Prompt
    seat: str = ""
    """The seat that this view is for: of those that the device holds, the one that is to act. "" for a spectator."""
    seats: tuple[Seat, ...] = ()
    counters: dict[str, Counter] = field(default_factory=dict)
    faces: dict[str, Drawing] = field(default_factory=dict)
    notices: tuple[Prompt, ...] = ()
    """Questions beside the game's own, shown above it: a photo's proposed moves, a request to undo."""
    tools: tuple[Form, ...] = ()
    """What a seat may do at any step: "undo", "redo", corrections, and whatever the host adds."""
    working: Working | None = None
    """The last combat rolled in this phase."""
    log: tuple[LogLine, ...] = ()
    """The tail of the log, oldest first."""
    record: TurnRecord = TurnRecord()
    score: Score = Score()
    supply: tuple[Section, ...] = ()
    """Each unit's supply, with its path or its break. Empty in a game that has none."""
    camera: str = ""
    """A line about the camera that watches this game, if one does."""
    dice: Dice = Dice()
    rulebook: str = ""
    """The content hash of its `Rulebook`."""
    artwork: Artwork = field(default_factory=Artwork)
    overlays: tuple[Option, ...] = ()
    """What can be laid over the map, by a preview with the verb `OVERLAY`."""
    sections: tuple[Section, ...] = ()
    """Lists to read below the prompt."""
    tracing: dict[str, tuple[Shape, ...]] = field(default_factory=dict)
    """Shapes over the board and its artwork, in the order of their keys. They change without a new board."""
    focus: tuple[Point, ...] = ()
    """Corners of the part of the board to zoom to when this changes. When it is gone, all the board is shown."""
