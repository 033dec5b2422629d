"""Asking, before the game begins, for the parts of the map that set off a rule in the middle of a move."""

from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.state import Step
from assistant.needs import place_need


@dataclass(frozen=True)
class FindPlace(Step, kind="find-place"):
    """One to a screen, because each is tapped on the map."""

    place: str
    unwatched: str = ""
    """What the players take on themselves if they skip it."""

    def run(self, play: Play) -> None:
        if play.now.board.place(self.place) is None:
            play.require([place_need(play.now.game, self.place)])
            if self.unwatched:
                play.log(f"The players see to this themselves: {self.unwatched}")
        play.done()
