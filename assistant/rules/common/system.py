"""The part of a system that it shares with the others. It adds its phases, its movement and its combat."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import replace

from assistant.engine.position import Position
from assistant.engine.state import SET_UP_PHASE, Step
from assistant.facts import insist
from assistant.hexes import Hex
from assistant.maybe import Maybe
from assistant.rules.common import record
from assistant.rules.common.hooks import Calculator, Hooks, Placement
from assistant.rules.common.marks import MOVED
from assistant.rules.common.quick_combat import BeginQuickPhase, QuickCombat
from assistant.rules.common.quick_differential import Differentials
from assistant.rules.common.reach import Searches
from assistant.rules.common.scoring import WOULD_WIN, Verdict, side_scores, verdict
from assistant.rules.common.sequence import BeginPhase, EndPhase
from assistant.rules.common.set_up import in_its_zone, preparations, set_up_steps
from assistant.units import Unit
from protocol.prompts import Mark
from protocol.views import Score, Section


class System(Hooks):
    calculator: Calculator = Differentials()

    @abstractmethod
    def searches(self, position: Position, unit: Unit) -> Searches: ...

    @abstractmethod
    def controlled(self, position: Position, unit: Unit) -> Mapping[Hex, Maybe]:
        """The hexes that may be in its zone of control."""

    def steps_from(self, position: Position) -> tuple[Step, ...]:
        if position.state.is_quick:
            return (QuickCombat(),)
        is_set_up = position.state.phase == SET_UP_PHASE
        return *(set_up_steps(position) if is_set_up else self.phase_steps(position)), EndPhase()

    def steps_to(self, position: Position, turn: int, side: str, phase: str) -> tuple[Step, ...]:
        if position.state.is_quick:
            return (BeginQuickPhase(turn, side, phase),)
        first = self.musters(position, turn) if position.state.turn else preparations(position, turn)
        return *first, BeginPhase(turn, side, phase)

    def steps_to_the_verdict(self) -> tuple[Step, ...]:
        return (Verdict(),)

    def arrival_turns(self, position: Position) -> tuple[int, ...]:
        return tuple(sorted({record.due_turn(position, force) for force in record.awaited(position)} - {0}))

    def objectives(self, position: Position) -> Iterable[Mark]:
        return ()

    def placement(self, position: Position, unit: Unit) -> Placement:
        return in_its_zone(position, unit)

    def likely_reach(self, position: Position, unit: Unit) -> Iterable[Hex]:
        return self.searches(position, replace(unit, marks=unit.marks - {MOVED})).ends

    def likely_zone(self, position: Position, unit: Unit) -> Iterable[Hex]:
        return self.controlled(position, unit)

    def moves(self, position: Position, unit: Unit) -> dict[Hex, int]:
        if self.mover_bar(position, unit):
            return {}
        within = self.searches(position, unit)
        insist(within.needs())
        return within.ends

    def zone(self, position: Position, unit: Unit) -> frozenset[Hex]:
        around = self.controlled(position, unit)
        insist(need for sure in around.values() for need in sure.needs)
        return frozenset(around)

    def score(self, position: Position) -> Score:
        state, unknown = (
            position.state,
            "The score turns on places that nobody has entered. They can be entered from the menu.",
        )
        words = state.verdict or verdict(position, WOULD_WIN) or unknown
        measure = "points" if state.is_quick else self.measure
        return Score(side_scores(position), words, bool(state.verdict), measure, state.standings)

    def record(self, position: Position) -> tuple[Section, ...]:
        return record.record(position)

    def whereabouts(self, position: Position, unit: Unit) -> str:
        return record.whereabouts(position, unit)
