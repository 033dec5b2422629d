"""From one phase to the next, in the order of a system's `phases`."""

from dataclasses import dataclass

from assistant.engine.catching_up import phases_of_a_turn
from assistant.engine.forms import Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.rules import DECLARED
from assistant.engine.state import INTERPHASE, SET_UP_PHASE, Step
from assistant.rules.common.hooks import Errand, hooks
from assistant.rules.common.scoring import Verdict, note_standing
from protocol.prompts import Action, Form

OUT_OF_PLAY = "out-of-play/"
"""With a side, the turn on which it left the game. From then on its phases are passed over."""


@dataclass(frozen=True)
class BeginPhase(Step, kind="begin-phase"):
    turn: int
    side: str
    phase: str

    def run(self, play: Play) -> None:
        rules = hooks(play.now)
        play.erase(*rules.phase_ledgers, *(rules.turn_ledgers if self.turn != play.state.turn else ()))
        play.change(turn=self.turn, phasing=self.side, phase=self.phase, last_combat=None)
        play.unmark(play.state.units.values(), *rules.phase_marks, DECLARED)
        rules.phase_begins(play)
        if self.phase != INTERPHASE:
            play.log(f"Turn {self.turn}: {play.now.phase_name}.", rules.cases.sequence)
        play.done(*rules.phase_steps(play.now), EndPhase())


@dataclass(frozen=True)
class EndPhase(Step, kind="end-phase"):
    """It also ends the set-up, which is all of turn 0."""

    def run(self, play: Play) -> None:
        rules, state = hooks(play.now), play.state
        turn, side, phase = next_phase(play.now)
        if turn > play.now.scenario.turns:
            play.done(*rules.before_verdict(), Verdict())
        else:
            play.done(BeginPhase(turn, side, INTERPHASE if turn > state.turn else phase))
        rules.phase_ends(play)
        if is_last_phase(play.now):
            note_standing(play)


@dataclass(frozen=True)
class WithErrands(Step):
    """A step that also offers whatever else the game lets the phasing side do just now."""

    def errand_forms(self, position: Position, draft: Action) -> list[Form]:
        blanks = _errands(position)
        forms = (errand.form(position, draft) if blank.verb == draft.verb else blank for errand, blank in blanks)
        return [form for form in forms if form]

    def handle(self, play: Play, verb: str, picks: Picked) -> None:
        for errand, blank in () if hasattr(self, "on_" + verb.replace("-", "_")) else _errands(play.now):
            if blank.verb == verb:
                return errand.perform(play, picks)
        return super().handle(play, verb, picks)


@remembered
def _errands(position: Position) -> list[tuple[Errand, Form]]:
    """Those that are called for, each with its form before anything is picked."""
    return [(errand, form) for errand in hooks(position).errands if (form := errand.form(position, Action("")))]


def next_phase(position: Position) -> tuple[int, str, str]:
    """The turn, side and phase that come next, leaving out the interphase."""
    state, phases = position.state, phases_of_a_turn(position)
    if state.phase == INTERPHASE:
        return state.turn, state.phasing, position.rules.phases[0]
    later = [] if state.phase == SET_UP_PHASE else phases[phases.index((state.phasing, state.phase)) + 1 :]
    coming = [*((state.turn, *phase) for phase in later), *((state.turn + 1, *phase) for phase in phases)]
    return next((each for each in coming if not position.count(OUT_OF_PLAY + each[1])), coming[0])


def is_last_phase(position: Position) -> bool:
    """Of its Game-Turn."""
    return (position.state.phasing, position.state.phase) == phases_of_a_turn(position)[-1]
