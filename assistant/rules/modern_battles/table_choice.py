"""7.62 and 7.64: one table for the phase, and one spell on the Active table for the game."""

from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.rules.common.combat import MOBILE, adjacent_enemies
from assistant.rules.modern_battles.attack_form import weighing_form
from assistant.rules.modern_battles.combat import ACTIVE
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import TABLE, active_since_key
from assistant.rules.modern_battles.rulings import GUNS_IN_CONTACT
from assistant.rules.modern_battles.tables import active_turns_left, phase_tables
from protocol.prompts import Action, Form, Prompt


@dataclass(frozen=True)
class ChooseTable(Step, kind="mb.choose-table"):
    def run(self, play: Play) -> None:
        position = play.now
        if hooks(position).table_for_each_attack() or position.word(TABLE):
            play.done()
        elif len(tables := phase_tables(position)) == 1:
            self._use(play, tables[0])
        elif not _may_close(position):  # 8.15 leaves nothing to choose
            self._use(play, MOBILE)

    def describe(self, position: Position) -> Prompt:
        turns = active_turns_left(position, position.state.phasing)
        spell = (
            "" if turns is None else f"; once begun it lasts {turns} turn{'s running' * (turns > 1)}, and is then spent"
        )
        return Prompt(
            "Pick the table for this phase",
            f"Mobile pushes the enemy back. Active costs both sides more{spell} (7.62).",
        )

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "table", "Table")
        filling.choose("table", "Table", (MOBILE, ACTIVE))
        return filling.form(), weighing_form(position, draft)

    def on_table(self, play: Play, picks: Picked) -> None:
        side = play.state.phasing
        if picks.one("table") == ACTIVE and active_turns_left(play.now, side) is not None:
            play.note(active_since_key(side), play.state.turn)
        self._use(play, picks.one("table"))

    def _use(self, play: Play, table: str) -> None:
        play.note(TABLE, table)
        play.log(f"Attacks in this phase use the {table.capitalize()} table.", "7.62")
        play.done()


def _may_close(position: Position) -> bool:
    """Whether any attack that it can make would be more than fire."""
    units = [unit for unit in position.friends(position.state.phasing) if adjacent_enemies(position, unit)]
    return any(not unit.is_gun or not position.is_on(GUNS_IN_CONTACT) for unit in units)
