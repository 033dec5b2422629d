"""Everything that one seat may see of a game, and the patches that keep it current."""

from dataclasses import dataclass, field

from protocol.drawing import Drawing
from protocol.prompts import Form, Mark, Prompt, Tone, Working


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
    """The ledgers, and what arrives when."""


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


@dataclass(frozen=True)
class Seat:
    id: str
    name: str
    colour: str
    holder: str = ""
    """The name of the device that holds it."""
    mine: bool = False


@dataclass(frozen=True)
class View:
    revision: int
    title: str
    board: str
    """The content hash of its `BoardDrawing`."""
    prompt: Prompt
    seat: str = ""
    """The seat that this view is for: of those that the device holds, the one that is to act. "" for a spectator."""
    seats: tuple[Seat, ...] = ()
    counters: dict[str, Counter] = field(default_factory=dict)
    faces: dict[str, Drawing] = field(default_factory=dict)
    notices: tuple[Prompt, ...] = ()
    """Questions beside the game's own, shown above it: a photo's proposed moves, a request to undo."""
    tools: tuple[Form, ...] = ()
    """What a seat may do at any step: "undo", and corrections."""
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
