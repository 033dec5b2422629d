"""What the shared rules want from a system, and the places where any game may change them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from assistant.engine.forms import Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Rules
from assistant.engine.state import Step
from assistant.game import Force, Zone
from assistant.hexes import Hex
from assistant.maybe import YES, Maybe
from assistant.rules.common.marks import arrival_key
from assistant.units import Face, Unit
from protocol.prompts import Action, Form, Note, Tone
from protocol.views import Entry, SideScore


@dataclass(frozen=True)
class Cases:
    """Where a system's rulebook has each shared rule."""

    sequence: str
    verdict: str
    untried: str
    differential: str
    terrain: str
    results: str
    must_defend: str
    must_attack: str
    advance: str
    advance_path: str


@dataclass(frozen=True)
class Results:
    """What a system's combat tables can say. All but `meanings` is for those that are read by a differential."""

    meanings: Mapping[str, tuple[str, Tone]]
    """From the attacker's worst to his best, each in words and as he sees it."""
    by_fire: Mapping[str, str] = field(default_factory=dict)
    """Those that have an effect when guns attack alone, in words."""
    fire_meets_defense: bool = True
    nets_shifts: bool = True
    """Whether opposing shifts cancel before the edge of the table stops either."""
    fire_name: str = "Guns alone"
    fire_case: str = ""
    """Where the results of that are, if they have a case of their own."""
    other_shifts: range = range(2, -3, -1)
    """What the shifts besides the terrain's can add up to, in columns to the left."""


@dataclass(frozen=True)
class Placement:
    """Where a unit may be put on the map, and the rule that says so."""

    hexes: Mapping[Hex, Maybe]
    instruction: Note


class Way(Enum):
    MOVE = auto()
    EXIT = auto()
    RETREAT = auto()
    DISPLACEMENT = auto()
    ADVANCE = auto()
    FLIGHT = auto()
    DROP = auto()


class Errand(ABC):
    """Something that a game lets the phasing side do besides the main business of a phase."""

    @abstractmethod
    def form(self, position: Position, draft: Action) -> Form | None:
        """None while there is no call for it."""

    @abstractmethod
    def perform(self, play: Play, picks: Picked) -> None: ...


class Calculator(ABC):
    """A system's sums for quick combat."""

    @abstractmethod
    def form(self, position: Position, draft: Action) -> Form:
        """Its verb is "combat"."""

    @abstractmethod
    def fight(self, play: Play, picks: Picked) -> None: ...


class Hooks(Rules):
    cases: Cases
    results: Results
    calculator: Calculator
    strongest_back = 20
    """The most that a player may give for a strength on the back of an untried counter."""
    stacking_case: str
    errands: tuple[Errand, ...] = ()

    def before_set_up(self, position: Position) -> Iterable[Step]:
        return ()

    @abstractmethod
    def musters(self, position: Position, turn: int) -> Iterable[Step]:
        """The steps that list the counters that a game needs by the start of a turn."""

    def before_deploying(self, position: Position, side: str) -> Iterable[Step]:
        return ()

    def after_set_up(self, position: Position) -> Iterable[Step]:
        return ()

    @abstractmethod
    def placement(self, position: Position, unit: Unit) -> Placement: ...

    def in_region(self, position: Position, zone: Zone, label: Hex) -> Maybe:
        """Whether a hex is in the `region` that a zone names."""
        return YES

    def set_up_breaches(self, position: Position, side: str) -> Iterable[Note]:
        """What is wrong with a finished set-up, beyond each unit's own zone."""
        return ()

    @abstractmethod
    def phase_steps(self, position: Position) -> Iterable[Step]:
        """The phase that a position is in, from wherever it has got to."""

    def phase_begins(self, play: Play) -> None:
        return None

    def phase_ends(self, play: Play) -> None:
        return None

    def reminders(self, position: Position) -> Iterable[Note]:
        """What the phasing side might forget in this phase."""
        return ()

    def left_undone(self, position: Position) -> Iterable[Note]:
        """Why this phase may not end yet."""
        return ()

    @abstractmethod
    def to_do(self, position: Position) -> Iterable[Entry]:
        """What is left of the main business of the phase."""

    @abstractmethod
    def system_ledgers(self, position: Position) -> Iterable[Entry]: ...

    def ledger_entries(self, position: Position) -> Iterable[Entry]:
        """A game's own, for the turn record, which every side sees."""
        return ()

    def is_called_off(self, position: Position, force_id: str) -> bool:
        """Whether a force of the schedule never comes, as the switches stand."""
        return False

    def arrival_turn(self, position: Position, force: Force) -> int | None:
        """None while it waits for a roll or an event."""
        return position.count(arrival_key(force.id)) or (None if force.variable else force.turn or None)

    def is_due(self, position: Position, unit: Unit) -> bool:
        """Whether a unit that waits off the map may enter in this turn."""
        force = position.scenario.force(unit.force)  # a correction can put any unit in the box
        turn = self.arrival_turn(position, force) if force else None
        return turn is not None and turn <= position.state.turn and not self.is_called_off(position, unit.force)

    def allowance(self, position: Position, unit: Unit) -> int:
        """Before any halving that the system does."""
        return unit.allowance

    def mover_bar(self, position: Position, unit: Unit) -> Note | None:
        """Why it may not move at all just now."""
        return None

    @abstractmethod
    def has_room(self, position: Position, unit: Unit, label: Hex) -> Maybe: ...

    @abstractmethod
    def may_advance(self, position: Position, unit: Unit, start: Hex, end: Hex) -> Maybe:
        """Whether the ground allows that step."""

    def entered(self, play: Play, unit: Unit, path: Sequence[Hex], way: Way) -> None:
        """It has just gone through these hexes, and stands in the last. Steps pushed here come next."""
        return

    @abstractmethod
    def loss_value(self, position: Position, unit: Unit) -> int:
        """What an attacker is worth in an exchange."""

    def is_artillery(self, unit: Unit) -> bool:
        """Even while it is untried, in a system whose guns can be."""
        return unit.is_gun

    def quick_table(self, terrain: str, last: str) -> str:
        """The one that quick combat proposes, given the last that it used, if any."""
        return last

    def quick_hints(self, terrain: str, table: str, by_fire: bool) -> Iterable[Note]:
        """For quick combat, what the players must judge because it does not know the units."""
        return ()

    def set_aside(self, position: Position, face: Face) -> Sequence[str]:
        """The backs in an untried face's mix that this scenario keeps out of it."""
        return ()

    def named_backs(self, unit: Unit) -> Mapping[str, str]:
        """Backs that an untried unit may have and that players know by a word, such as a dummy's."""
        return {}

    def mixes_behind(self, position: Position, face: Face) -> Sequence[Face]:
        """The faces whose mixes must be known to draw for this one."""
        return (face,)

    def before_verdict(self) -> Iterable[Step]:
        return ()

    @abstractmethod
    def side_scores(self, position: Position) -> Iterable[SideScore]: ...

    def verdict_by_points(self, points: Mapping[str, int], verb: str) -> str | None:
        """For quick combat, in a system where the sides' points alone say who has won. They are by the sides' names."""
        return None

    @abstractmethod
    def verdict(self, position: Position, verb: str) -> str | None:
        """Who "wins" or "would win now", and why. None if that turns on places that nobody has entered."""


def hooks(position: Position) -> Hooks:
    rules: Hooks = position.rules  # type: ignore[assignment]  # an isinstance check here would be felt in every search
    return rules
