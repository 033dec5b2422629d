"""Quick combat: the players give the strengths and the terrain, and get the column, the odds and the result."""

from dataclasses import dataclass

from assistant.engine.forms import Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.rules.common.hooks import hooks
from assistant.rules.common.scoring import Verdict, note_standing
from assistant.rules.common.sequence import next_phase
from protocol.prompts import Action, Form, Prompt


@dataclass(frozen=True)
class QuickCombat(Step, kind="quick-combat"):
    def sides(self, position: Position) -> tuple[str, ...]:
        return tuple(sorted(position.all_sides, key=lambda side: side != position.state.phasing))

    def describe(self, position: Position) -> Prompt:
        return Prompt("Quick combat")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        turn, side_after, phase = next_phase(position)
        label = (
            "End the game" if turn > position.scenario.turns else f"Next: {position.name_of_phase(side_after, phase)}"
        )
        return hooks(position).calculator.form(position, draft), Form("end-phase", label)

    def on_combat(self, play: Play, picks: Picked) -> None:
        hooks(play.now).calculator.fight(play, picks)

    def on_end_phase(self, play: Play, picks: Picked) -> None:
        turn, side, phase = next_phase(play.now)
        if turn > play.state.turn:
            note_standing(play)
        play.done(Verdict() if turn > play.now.scenario.turns else BeginQuickPhase(turn, side, phase))


@dataclass(frozen=True)
class BeginQuickPhase(Step, kind="begin-quick-phase"):
    turn: int
    side: str
    phase: str

    def run(self, play: Play) -> None:
        play.change(turn=self.turn, phasing=self.side, phase=self.phase, last_combat=None)
        play.log(f"Turn {self.turn}: {play.now.phase_name}.", hooks(play.now).cases.sequence)
        play.done(QuickCombat())
