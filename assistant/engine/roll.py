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
        self.rolled(play, play.throw())

    def on_die(self, play: Play, picks: Picked) -> None:
        self.rolled(play, play.throw(picks.number("die")))
