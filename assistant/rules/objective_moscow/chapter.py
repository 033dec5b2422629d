"""How one section of the rulebook bears on the others.

Weather, neutrality, mobilization and each scenario's special rules all restrict the same few things: who moves, where
to, who attacks, and at what strength. Each says its part in a `Chapter`, and movement and combat ask them all.
"""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Correction, Ledger
from assistant.engine.state import Step
from assistant.game import Scenario
from assistant.hexes import Hex
from assistant.rules.common.hooks import Errand, Way, hooks
from assistant.rules.objective_moscow.marks import FELL_AT
from assistant.switches import Switch
from assistant.units import Unit
from protocol.prompts import Note
from protocol.views import Entry


@dataclass(frozen=True)
class Factor:
    """Multiplies a strength or an allowance."""

    times: Fraction
    why: Note


@dataclass(frozen=True)
class ColumnShift:
    right: int
    why: Note


@dataclass(frozen=True)
class Closure:
    """Hexes that a unit is known to be barred from, by any kind of movement."""

    hexes: Container[Hex]
    why: Note


class Chapter:
    """Every default leaves the rules as they are."""

    badges: tuple[str, ...] = ()
    phase_marks: tuple[str, ...] = ()
    player_turn_marks: tuple[str, ...] = ()
    turn_marks: tuple[str, ...] = ()
    """Its marks that players see on a counter, and those that are wiped after each of these spans."""
    switches: tuple[Switch, ...] = ()
    errands: tuple[Errand, ...] = ()
    """Offered in every phase that a side ends by hand, so each checks that it is the right one."""
    corrections: Mapping[str, Correction] = {}

    def switches_in(self, scenario: Scenario) -> Iterable[Switch]:
        """Those of its switches that can make a difference in a scenario."""
        return self.switches

    def corrections_in(self, scenario: Scenario) -> Mapping[str, Correction]:
        return self.corrections

    def before_set_up(self, position: Position) -> Iterable[Step]:
        """These come even if the set-up is skipped, and must not do anything twice."""
        return ()

    def landmarks(self, position: Position) -> Iterable[str]:
        """The places that set off its rules in the middle of a move, when nothing can be asked."""
        return ()

    def after_set_up(self, position: Position) -> Iterable[Step]:
        return ()

    def phase_begins(self, play: Play) -> None:
        """The interphase too. It must push no step."""

    def opening_steps(self, position: Position) -> Iterable[Step]:
        """For the phase in hand, or the interphase. A typed position runs them again, so none may act twice."""
        return ()

    def main_steps(self, position: Position) -> Iterable[Step]:
        return ()

    def closing_steps(self, position: Position) -> Iterable[Step]:
        return ()

    def mover_bar(self, position: Position, unit: Unit) -> Note | None:
        """Why it may not move at all in this phase: by land, rail, sea or air."""
        return None

    def allowance_factors(self, position: Position, unit: Unit) -> Iterable[Factor]:
        """Besides those for the phase and for supply."""
        return ()

    def closures(self, position: Position, unit: Unit) -> Iterable[Closure]:
        return ()

    def party_bar(self, position: Position, units: Sequence[Unit], end: Hex) -> Note | None:
        """Why units that could each go to a hex may not go together."""
        return None

    def warnings(self, position: Position, unit: Unit, path: Sequence[Hex]) -> Iterable[Note]:
        """What a legal move through these hexes would bring about, such as a Neutral's entry into the war."""
        return ()

    def entered(self, play: Play, unit: Unit, path: Sequence[Hex], way: Way) -> None:
        """It has just gone through these hexes, and stands in the last. Steps pushed here come next."""

    def attack_bar(self, position: Position, unit: Unit, target: Hex) -> Note | None:
        """Why it may not attack that hex, fly a mission to it or intercept over it."""
        return None

    def attack_factors(self, position: Position, unit: Unit, target: Hex) -> Iterable[Factor]:
        """Besides those for terrain and supply."""
        return ()

    def terrain_factor(self, position: Position, defender: Unit, terrain: str) -> Factor | None:
        """In place of the chart's."""
        return None

    def column_shifts(self, position: Position, attackers: Sequence[Unit], target: Hex) -> Iterable[ColumnShift]:
        return ()

    def attacked(self, play: Play, attackers: Sequence[Unit], defenders: Sequence[Unit]) -> None:
        """An attack has been committed, and is yet to be rolled."""

    def eliminated(self, play: Play, unit: Unit) -> None:
        """`unit` is as it last stood."""

    def keep_in_step(self, play: Play) -> None:
        """After a correction or a position file. It must push no step."""

    def to_do(self, position: Position) -> Iterable[Entry]:
        return ()

    def reminders(self, position: Position) -> Iterable[Note]:
        return ()

    def left_undone(self, position: Position) -> Iterable[Note]:
        """Why this phase may not end yet."""
        return ()

    def ledgers(self, position: Position) -> Mapping[str, Ledger]:
        return {}

    def ledger_entries(self, position: Position) -> Iterable[Entry]:
        return ()


def chapters(position: Position) -> tuple[Chapter, ...]:
    found: tuple[Chapter, ...] = position.rules.chapters  # type: ignore[attr-defined]  # the system imports this module
    return found


def attack_bar(position: Position, unit: Unit, target: Hex) -> Note | None:
    return next(filter(None, (chapter.attack_bar(position, unit, target) for chapter in chapters(position))), None)


def closures(position: Position, unit: Unit) -> list[Closure]:
    return [closure for chapter in chapters(position) for closure in chapter.closures(position, unit)]


def closed_by(position: Position, unit: Unit, label: Hex) -> Note | None:
    return next((closure.why for closure in closures(position, unit) if label in closure.hexes), None)


def party_bar(position: Position, units: Sequence[Unit], end: Hex) -> Note | None:
    return next(filter(None, (chapter.party_bar(position, units, end) for chapter in chapters(position))), None)


def warnings(position: Position, unit: Unit, path: Sequence[Hex]) -> list[Note]:
    return [note for chapter in chapters(position) for note in chapter.warnings(position, unit, path)]


def travel(play: Play, unit: Unit, path: Sequence[Hex], way: Way, *marks: str) -> None:
    """Every way onto or across the map ends here. `path` leaves out the hex that it starts in."""
    play.move(unit, path[-1], *marks)
    hooks(play.now).entered(play, play.now.unit(unit.id), path, way)


def eliminate(play: Play, unit: Unit, case: str, why: str = "") -> None:
    """Every loss goes through here."""
    fallen = play.now.unit(unit.id)
    play.eliminate(fallen, case, why)
    if fallen.on_map:
        play.note(FELL_AT + unit.id, fallen.location)
    for chapter in chapters(play.now):
        chapter.eliminated(play, fallen)
