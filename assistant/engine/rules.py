"""What the engine, the views and `hexsight ask` want from a rules system."""

import importlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random

from assistant.engine.forms import Picked
from assistant.engine.play import Outcome, Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.game import Game, Scenario
from assistant.hexes import Hex
from assistant.setting import Changes
from assistant.supply import SupplyLine
from assistant.switches import Switch
from assistant.units import HELD as HELD
from assistant.units import Unit
from protocol.prompts import Action, Form, Mark, Note, Working
from protocol.views import Score, Section

UNSUPPLIED = "unsupplied"
DECLARED = "supply-declared"
"""The mark of a unit whose supply the players have set, so that it is not traced."""
SUPPRESSED = "suppressed"
COUNTED = "counted"
"""The mark of an eliminated unit whose points have been given."""

Correction = tuple[Callable[[Position, Action], Form], Callable[[Play, Picked], None]]
"""A form that any seat may use at any step, and what it does."""


@dataclass(frozen=True)
class Attack:
    by: tuple[str, ...]
    on: tuple[str, ...]
    air: int = 0
    table: str = ""
    fpf: tuple[str, ...] = ()
    air_fpf: int = 0
    shift: int | None = None
    """The terrain shift, where the players gave it themselves."""


@dataclass(frozen=True)
class Judgement:
    table: str
    working: Working
    result: str
    """The cell for the die, "none" where the rules void it, or "" with no die."""
    warnings: tuple[Note, ...]


@dataclass(frozen=True)
class Retreats:
    ends: tuple[Hex, ...]
    displaces: bool


@dataclass(frozen=True)
class Ledger:
    """An entry that the players may correct."""

    label: str
    words: Mapping[str, str] = field(default_factory=dict)
    """What it may hold, each with its label. With none, it holds a number."""
    lists_hexes: bool = False
    """Whether it holds hexes instead, with spaces between them."""
    sequel: tuple[Step, ...] = ()
    """What must follow once it is set by hand, because the moment at which the rules do it may have passed."""


class Rules(ABC):
    """The rules of one scenario.

    The questions at the end judge a unit as if its side were phasing. They raise `Illegal` or `MissingFacts`.
    """

    phases: tuple[str, ...]
    badges: tuple[str, ...]
    """The marks that players see on a counter."""
    phase_marks: tuple[str, ...]
    """The marks that last only for a phase."""
    phase_ledgers: tuple[str, ...]
    """How the names begin of the ledgers that last only for a phase."""
    turn_ledgers: tuple[str, ...] = ()
    """The same for those that last for a Game-Turn."""
    scores_losses_at_once = False
    """Whether a loss is scored as it happens and marked `COUNTED`, and not counted among the dead at the end."""
    interphase = "Interphase"
    """What the rulebook calls it."""
    supply_case = ""
    switches: tuple[Switch, ...] = ()
    measure = "points"
    """What the score counts, and so what an adjustment by hand is in."""
    joint_phases: tuple[str, ...] = ("combat",)
    """Those in which a partner may pick any of the side's units, since one attack can take both partners'."""
    hides_units = False
    guns_have_range = True
    corrections: Mapping[str, Correction] = {}
    """The system's own, by their verbs, which begin with "correct-"."""

    def __init__(self, game: Game, scenario: Scenario) -> None:
        self.game, self.scenario = game, scenario

    @abstractmethod
    def steps_from(self, position: Position) -> tuple[Step, ...]:
        """The steps, in order, with which play goes on from a position's turn and phase."""

    @abstractmethod
    def steps_to(self, position: Position, turn: int, side: str, phase: str) -> tuple[Step, ...]:
        """Those that take the game straight to the start of a phase, for players who went on without it."""

    @abstractmethod
    def steps_to_the_verdict(self) -> tuple[Step, ...]: ...

    @abstractmethod
    def arrival_turns(self, position: Position) -> tuple[int, ...]: ...

    @abstractmethod
    def objectives(self, position: Position) -> Iterable[Mark]: ...

    @abstractmethod
    def likely_reach(self, position: Position, unit: Unit) -> Iterable[Hex]:
        """With the luckiest reading of whatever is unknown, as if its side were phasing."""

    @abstractmethod
    def likely_zone(self, position: Position, unit: Unit) -> Iterable[Hex]: ...

    @abstractmethod
    def score(self, position: Position) -> Score: ...

    @abstractmethod
    def record(self, position: Position) -> tuple[Section, ...]:
        """The ledgers and schedules of the turn record."""

    @abstractmethod
    def whereabouts(self, position: Position, unit: Unit) -> str:
        """Words for where a unit is when it is not on the map."""

    @abstractmethod
    def ledgers(self, position: Position) -> dict[str, Ledger]: ...

    def check_special(self) -> None:
        """Of a player's own scenario: refuse whatever in its `[special]` these rules could not use."""
        return

    def keep_in_step(self, play: Play) -> None:
        """After a correction or a position file, for rules that take effect at once. It must push no step."""
        return

    def map_changes(self, position: Position) -> Changes:
        """This may look at what is `known`, but not at the `setting` that it makes."""
        return frozenset()

    def is_by_mail(self, position: Position) -> bool:
        """Then each player has a host, and every die is a `posted_die`."""
        return False

    def may_be_by_mail(self, position: Position) -> bool:
        """Also while that is yet to be chosen, since the first letter chooses it for its reader."""
        return False

    def posted_die(self, play: Play, faces: int) -> int | None:
        """One that both hosts can work out. It may raise `Interrupted`."""
        return None

    def unprompted(self, position: Position, dice: Random) -> Outcome | None:
        """Something that a side has asked for in advance, and that is now due."""
        return None

    def hidden_from(self, position: Position, side: str) -> frozenset[str]:
        """In a system that `hides_units`, the ids of those that a side may not examine. "" is an onlooker."""
        return frozenset()

    def after_action(self, play: Play, before: Position) -> None:
        """For what follows from where units now stand. What has moved lies on top, unless this says otherwise."""
        return

    def supply_line(self, position: Position, unit: Unit) -> SupplyLine | None:
        """None in a game without supply."""
        return None

    def troubled_lines(self, position: Position, side: str) -> Mapping[str, bool | None] | None:
        """Each line of a side that is cut (False) or in doubt (None), by its unit's id.

        Only for a game in which every unit on the map has a line, and this is quicker to tell than their paths.
        """
        return None

    def is_supplied(self, position: Position, unit: Unit) -> bool:
        """As declared, or else as traced now. A unit is never out of supply for lack of data."""
        if DECLARED in unit.marks:
            return UNSUPPLIED not in unit.marks
        line = self.supply_line(position, unit) if unit.on_map else None
        return line is None or line.open is not False

    def is_supplied_to_move(self, position: Position, unit: Unit) -> bool:
        return self.is_supplied(position, unit)

    @abstractmethod
    def moves(self, position: Position, unit: Unit) -> dict[Hex, int]: ...

    @abstractmethod
    def zone(self, position: Position, unit: Unit) -> frozenset[Hex]: ...

    @abstractmethod
    def judge(self, position: Position, attack: Attack, die: int | None) -> Judgement: ...

    @abstractmethod
    def retreats(self, position: Position, unit: Unit, length: int) -> Retreats: ...


def rules_for(game: Game, scenario: Scenario) -> Rules:
    kind: type[Rules] = importlib.import_module(game.rules).RULES
    return kind(game, scenario)
