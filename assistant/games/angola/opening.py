"""The start of a player turn. Its rare choices hang on the roll for air points, so that they cost no tap."""

from dataclasses import dataclass

from assistant.engine.forms import Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.games.angola import rotation
from assistant.games.angola.air import AirRoll
from assistant.games.angola.purchases import Buying
from assistant.games.angola.refit import declare_refit, refit_forms
from assistant.rules.cold_war_battles.upkeep import keep_up
from protocol.prompts import Action, Form, Prompt


def rolled_key(side: str) -> str:
    """The last turn in which it rolled for air points."""
    return f"air-roll/{side}"


@dataclass(frozen=True)
class Opening(AirRoll, Buying, kind="angola.opening"):
    def run(self, play: Play) -> None:
        keep_up(play)
        if play.now.count(rolled_key(play.state.phasing)) == play.state.turn:
            play.done()

    def describe(self, position: Position) -> Prompt:
        side = position.state.phasing
        prompt = self.prompt(position, f"{position.side_name(side)}: roll for air points")
        choices = ", ".join(form.label for form in self._choices(position, side, Action("")))
        return Prompt(
            prompt.title, prompt.text + f" Only before the roll: {choices}." * bool(choices), notes=prompt.notes
        )

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        return *super().forms(position, side, draft), *self._choices(position, side, draft)

    def rolled(self, play: Play, die: int) -> None:
        play.note(rolled_key(play.state.phasing), play.state.turn)
        play.done(self.choice(play, die))

    def on_refit(self, play: Play, picks: Picked) -> None:
        declare_refit(play)

    def on_withdraw(self, play: Play, picks: Picked) -> None:
        rotation.withdraw(play, picks)

    def _choices(self, position: Position, side: str, draft: Action) -> list[Form]:
        offers = (rotation.withdrawal_forms, refit_forms, self.buying_forms)
        return [form for offer in offers for form in offer(position, side, draft)]
