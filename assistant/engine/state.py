"""The state of a game. It is plain data, so it can be saved, undone or resumed in the middle of anything."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar

from assistant.hexes import Hex
from assistant.units import HELD, Strength, Unit
from protocol.prompts import Action, Form, Prompt, Working

if TYPE_CHECKING:
    from assistant.engine.forms import Picked
    from assistant.engine.play import Play
    from assistant.engine.position import Position

SET_UP_PHASE = "set-up"
INTERPHASE = "interphase"
"""What comes at the start of a Game-Turn, and belongs to no side."""
STEP_KINDS: dict[str, type["Step"]] = {}


@dataclass(frozen=True)
class Step:
    """Something that the game has yet to do. The top of the stack is the one in hand.

    A form with the verb "end-phase" is handled by a method `on_end_phase(play, picks)`. The `kind` and the fields of
    each step are stored in saved games, so they are part of that format.
    """

    kind: ClassVar[str]
    follows_the_table: ClassVar[bool] = False
    """Whether a legal answer that the camera sees is taken at once. Elsewhere it waits for a player to accept it."""

    is_phase: ClassVar[bool] = False
    """Whether it is the main business of a phase, which its side ends with the verb "end-phase"."""

    def __init_subclass__(cls, kind: str = "") -> None:
        if kind:
            cls.kind = kind
            STEP_KINDS[kind] = cls

    def run(self, play: "Play") -> None:
        """Do whatever needs no choice. A step that leaves the stack as it is waits for its sides."""

    def sides(self, position: "Position") -> tuple[str, ...]:
        return (position.state.phasing,)

    def describe(self, position: "Position") -> Prompt:
        """What every seat may see of the step."""
        raise NotImplementedError(f"{self.kind} never waits")

    def forms(self, position: "Position", side: str, draft: Action) -> tuple[Form, ...]:
        """What one of its sides may do. `draft` holds the picks made so far on one of the forms."""
        return ()

    def forms_with(self, position: "Position", side: str, draft: Action) -> tuple[Form, ...]:
        """Those among which the draft's own is. A step whose forms are dear may leave out the others."""
        return self.forms(position, side, draft)

    def handle(self, play: "Play", verb: str, picks: "Picked") -> None:
        getattr(self, "on_" + verb.replace("-", "_"))(play, picks)

    def destinations(self, position: "Position", unit: Unit) -> Mapping[Hex, int]:
        """Where a unit could rightly turn up on the table during this step, with a cost for each."""
        return {}

    def carrying(self, position: "Position", unit: Unit, label: Hex) -> Action | None:
        """The action meant by putting a unit's counter in a hex during this step, if there is one."""
        return None

    def turning_over(self, position: "Position", side: str, backs: Mapping[str, Strength]) -> Action | None:
        """The action meant by showing the backs of these untried units."""
        return None

    def removing(self, position: "Position", gone: Collection[str]) -> Action | None:
        """The action meant by taking these units off the map."""
        return None


@dataclass(frozen=True)
class Adjustment:
    """A change to the score at one moment: by hand, or by the rule whose `case` it names."""

    side: str
    amount: int
    note: str
    turn: int
    case: str = ""


@dataclass(frozen=True)
class Partner:
    """The part of a side that a further seat commands."""

    nations: tuple[str, ...] = ()
    corners: tuple[Hex, ...] = ()
    """Two opposite corners of its area, if it has one."""


@dataclass(frozen=True)
class State:
    turn: int = 0
    phasing: str = ""
    phase: str = SET_UP_PHASE
    units: dict[str, Unit] = field(default_factory=dict)
    ledger: dict[str, int | str] = field(default_factory=dict)
    """What players would keep on scratch paper, under names that the rules choose."""
    steps: tuple[Step, ...] = ()
    last_combat: Working | None = None
    verdict: str = ""
    """Set when the game ends."""
    switches: dict[str, bool] = field(default_factory=dict)
    """The options and rulings that the players have set."""
    adjustments: tuple[Adjustment, ...] = ()
    standings: tuple[tuple[int, tuple[int | None, ...]], ...] = ()
    """Each finished turn, with the sides' figures at its end."""
    is_quick: bool = False
    """Quick combat: no map and no units, only a calculator, the turn record and a score kept by hand."""
    arrivals: dict[str, int] = field(default_factory=dict)
    """The order in which units last came to a hex, which says which lies on top of a stack."""
    partners: dict[str, Partner] = field(default_factory=dict)
    """By seat, such as "soviet/2"."""
    finished: tuple[str, ...] = ()
    """The seats that are done with this phase, and wait for their partners."""


def bottom_first(state: State, units: Iterable[Unit]) -> list[Unit]:
    return sorted(units, key=lambda unit: (HELD not in unit.marks, state.arrivals.get(unit.id, 0)))


@dataclass(frozen=True)
class Line:
    """A line of the log."""

    text: str
    case: str = ""
    turn: int = 0
    die: int | None = None
    path: tuple[Hex, ...] = ()
    """The way that a counter went."""
    audience: tuple[str, ...] = ()
    """The sides that may read it. With none, everyone may."""
    real: bool = False
    """Whether its die was rolled on the table."""
    aside: bool = False
    """A remark on the action, such as an override, and not what the action did."""
    cover: str = ""
    """What those outside its `audience` read instead, if anything."""
