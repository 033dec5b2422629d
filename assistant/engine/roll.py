"""A step that waits for one die, from the host or from the table."""

from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from protocol.prompts import Action, Form


@dataclass(frozen=True)
class Roll(Step):
    def rolled(self, play: Play, die: int) -> None:
        raise NotImplementedError

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        own = Filling(position, draft, "die", "Use my own die")
        own.choose("die", "My die shows", "123456")
        return Form("roll", "Roll"), own.form()

    def on_roll(self, play: Play, picks: Picked) -> None:
        self._use(play, play.roll(), "rolls")

    def on_die(self, play: Play, picks: Picked) -> None:
        self._use(play, picks.number("die"), "rolls a real die:")

    def _use(self, play: Play, die: int, how: str) -> None:
        play.log(f"{play.now.side_name(play.side)} {how} {die}.", die=die)
        self.rolled(play, die)
