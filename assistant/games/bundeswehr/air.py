"""17.0 Soviet Air Supremacy."""

from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.facts import cell_key
from assistant.games.bundeswehr.armies import SOVIET
from protocol.prompts import Prompt


def has_supremacy(position: Position) -> bool:
    return "air_supremacy_turns" in position.scenario.special


def supremacy_points(position: Position, side: str) -> int | None:
    """None until they have been rolled for."""
    if side == SOVIET and position.state.turn <= position.scenario.special.whole("air_supremacy_turns"):
        return position.count(_key(position))
    return 0


def _key(position: Position) -> str:
    return f"supremacy/{position.state.turn}"


@dataclass(frozen=True)
class SupremacyRoll(Roll, kind="bundeswehr.supremacy"):
    def run(self, play: Play) -> None:
        if not has_supremacy(play.now) or supremacy_points(play.now, play.state.phasing) is not None:
            play.done()

    def describe(self, position: Position) -> Prompt:
        less = f", less {position.state.turn - 1}" * (position.state.turn > 1)
        return Prompt("Roll for air supremacy", f"The die{less} gives this turn's Soviet air points (17.11).")

    def rolled(self, play: Play, die: int) -> None:
        row = die - (play.state.turn - 1)
        points = int(str(play.now.setting.value(cell_key("air-supremacy", row, "points")))) if row > 0 else 0
        play.note(_key(play.now), points)
        play.log(f"That counts as {row}. Soviet air points in this turn: {points}.", "17.11")
