"""17.0 Soviet Air Supremacy."""

from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.engine.rules import Ledger
from assistant.facts import cell_key
from assistant.games.bundeswehr.armies import SOVIET
from assistant.plurals import counted
from assistant.rules.modern_battles.marks import air_key
from protocol.prompts import Prompt


def has_supremacy(position: Position) -> bool:
    return "air_supremacy_turns" in position.scenario.special


def supremacy_points(position: Position, side: str) -> int | None:
    """None until they have been rolled for."""
    return position.count(_key(position)) if side == SOVIET and _is_rolled_for(position) else 0


def ledgers(position: Position) -> dict[str, Ledger]:
    return {_key(position): Ledger("Soviet air points rolled for this turn")} if _is_rolled_for(position) else {}


def _is_rolled_for(position: Position) -> bool:
    return 0 < position.state.turn <= position.scenario.special.whole("air_supremacy_turns", 0)


def _key(position: Position) -> str:
    return f"supremacy/{position.state.turn}"


@dataclass(frozen=True)
class SupremacyRoll(Roll, kind="bundeswehr.supremacy"):
    def run(self, play: Play) -> None:
        position, side = play.now, play.state.phasing
        is_counted = position.count(air_key(side)) is not None
        if not has_supremacy(position) or is_counted or supremacy_points(position, side) is not None:
            play.done()

    def describe(self, position: Position) -> Prompt:
        less = f"Take {position.state.turn - 1} off the die. " * (position.state.turn > 1)
        return Prompt("Roll for air supremacy", f"{less}The higher the roll, the more Soviet air points (17.11).")

    def rolled(self, play: Play, die: int) -> None:
        row = die - (play.state.turn - 1)
        points = int(str(play.now.setting.value(cell_key("air-supremacy", row, "points")))) if row > 0 else 0
        play.note(_key(play.now), points)
        modified = f"In turn {play.state.turn} that counts as {row}. " * (row != die)
        play.log(f"{modified}The Soviets have {counted(points, 'air point')} for this turn.", "17.11")
