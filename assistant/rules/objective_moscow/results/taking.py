"""11.52, 12.2 Taking a result."""

from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.state import Step
from assistant.hexes import Hex


@dataclass(frozen=True)
class TakeResult(Step, kind="om.result"):
    """Losses, retreats and the advance. With "Ex", it also settles a stack that a change of sides has left mixed."""

    result: str
    """A cell of either table. "" where the defenders are gone without a roll (11.91), and only the advance is left."""
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    target: Hex

    def run(self, play: Play) -> None:
        play.done()
