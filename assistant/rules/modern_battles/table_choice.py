"""7.62 and 7.64: one table for the phase, and one spell on the Active table for the game."""

from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.rules.modern_battles.attacks import ACTIVE, MOBILE
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import TABLE, active_since_key
from assistant.rules.modern_battles.obligations import obligations
from protocol.prompts import Action, Form, Prompt


def active_turns_left(position: Position, side: str) -> int:
    """Counting this one."""
    since = position.count(active_since_key(side))
    return max(hooks(position).active_turns(side) - (position.state.turn - since if since else 0), 0)


def forced_table(position: Position) -> str:
    """The table that the phasing side's spell binds it to in this turn, or "" if it has a choice."""
    side = position.state.phasing
    if hooks(position).table_for_each_attack:
        return ""
    if not active_turns_left(position, side):
        return MOBILE
    return ACTIVE if position.count(active_since_key(side)) else ""


@dataclass(frozen=True)
class ChooseTable(Step, kind="mb.choose-table"):
    def run(self, play: Play) -> None:
        position = play.now
        if hooks(position).table_for_each_attack or position.word(TABLE):
            play.done()
        elif table := forced_table(position):
            self._use(play, table)
        elif all(unit.is_gun for unit in obligations(position).attackers):  # 8.15 leaves nothing to choose
            self._use(play, MOBILE)

    def describe(self, position: Position) -> Prompt:
        turns = active_turns_left(position, position.state.phasing)
        text = (
            "Mobile pushes the enemy back. Active costs both sides more; "
            f"once begun it lasts {turns} turns running, and is then spent (7.64)."
        )
        return Prompt("Pick the table for this phase", text)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "table", "Table")
        filling.choose("table", "Table", (MOBILE, ACTIVE))
        return (filling.form(),)

    def on_table(self, play: Play, picks: Picked) -> None:
        if picks.one("table") == ACTIVE:
            play.note(active_since_key(play.state.phasing), play.state.turn)
        self._use(play, picks.one("table"))

    def _use(self, play: Play, table: str) -> None:
        play.note(TABLE, table)
        play.log(f"Attacks in this phase use the {table.capitalize()} table.", "7.62")
        play.done()
