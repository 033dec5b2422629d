"""A rule that turns on how many objectives a side holds."""

from dataclasses import dataclass
from typing import ClassVar

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.games.budapest.city import occupied
from assistant.hexes import Hex
from assistant.maybe import Maybe
from protocol.prompts import Action, Form, Prompt


@dataclass(frozen=True)
class Counting(Step):
    """Where the places were never entered and it makes a difference, the side counts for itself."""

    side: ClassVar[str]
    what: ClassVar[str]
    case: ClassVar[str]

    def counts(self, position: Position, label: Hex) -> Maybe:
        raise NotImplementedError

    def outcome(self, position: Position, held: int) -> object:
        raise NotImplementedError

    def settle(self, play: Play, held: int, words: str) -> None:
        """`words` give the number as far as it is known."""
        raise NotImplementedError

    def run(self, play: Play) -> None:
        least, most = self._bounds(play.now)
        if self.outcome(play.now, least) == self.outcome(play.now, most):
            self.settle(play, least, _in_words(least, most))

    def sides(self, position: Position) -> tuple[str, ...]:
        return (self.side,)

    def describe(self, position: Position) -> Prompt:
        return Prompt(f"Count your {self.what}", f"They have not been entered, so count on your map ({self.case}).")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "count", "Count")
        filling.number("held", "How many do your units occupy?", *self._bounds(position))
        return (filling.form("That many"),)

    def on_count(self, play: Play, picks: Picked) -> None:
        self.settle(play, picks.number("held"), f"{picks.number('held')}, by the players' count")

    def _bounds(self, position: Position) -> tuple[int, int]:
        held = [self.counts(position, label) for label in occupied(position, self.side)]
        return sum(each.surely for each in held), sum(each.possibly for each in held)


def _in_words(least: int, most: int) -> str:
    if least == most:
        return str(most)
    return f"{least} to {most}" if least else f"at most {most}"
