"""From a committed attack to its result: turning over, the column, the die and the cell."""

from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.engine.state import Step
from assistant.rules.common.differential import outcome_words
from assistant.rules.common.untried import TurningOver, turn_over_known
from assistant.rules.objective_moscow.asking import ask_once
from assistant.rules.objective_moscow.combat.battle import Battle
from assistant.rules.objective_moscow.combat.chances import with_chances
from assistant.rules.objective_moscow.combat.tables import Reading
from assistant.units import Unit
from protocol.prompts import Action, Form, Mark, Note, Prompt


def battle_marks(position: Position, battle: Battle) -> tuple[Mark, ...]:
    starts = dict.fromkeys(unit.location for unit in battle.attackers(position) if unit.location != battle.target)
    return Mark("hexes", (battle.target,), "bad"), *(Mark("arrow", (start, battle.target), "bad") for start in starts)


@dataclass(frozen=True)
class TurnOver(TurningOver, kind="om.turn-over"):
    """11.91 Each side turns over its own untried units, once the attack is committed."""

    battle: Battle

    def run(self, play: Play) -> None:
        turn_over_known(play, self.untried(play.now))
        if not self.untried(play.now):
            play.done()

    def describe(self, position: Position) -> Prompt:
        text = "Say what is on the back of each (11.91)."
        return Prompt("Turn over the untried counters", text, marks=battle_marks(position, self.battle))

    def untried(self, position: Position) -> list[Unit]:
        units = position.on_map(self.battle.by + self.battle.on)
        return [unit for unit in units if unit.is_untried and unit.side in position.all_sides]


@dataclass(frozen=True)
class Fight(Roll):
    """It also takes the players' word for a column or a cell that turns on what they did not enter."""

    battle: Battle
    column: int | None = None
    die: int = 0
    """One that is waiting for its cell."""

    def weighed(self, position: Position) -> Reading:
        raise NotImplementedError

    def is_over(self, play: Play) -> bool:
        """Whether it has ended without reference to the table, and seen to all that follows."""
        raise NotImplementedError

    def follow(self, play: Play, result: str) -> None:
        """The step is done, and what the result calls for is to be pushed."""
        raise NotImplementedError

    def meaning(self, result: str) -> str:
        """Where it is not the usual one."""
        return ""

    def reading(self, position: Position) -> Reading:
        found = self.weighed(position)
        if self.column is None or found.column is not None:
            return found
        given = replace(found, columns=range(self.column, self.column + 1))
        return given.with_reasons(Note("", "The players gave the column by hand"))

    def run(self, play: Play) -> None:
        if self.is_over(play):
            return
        reading = self.reading(play.now)
        if reading.foregone:
            self._resolve(play, None, reading.foregone)
        elif reading.column is None:
            ask_once(play, reading.needs)
        elif self.die and not reading.cell_needs(self.die):
            self._resolve(play, self.die, reading.result(self.die))

    def describe(self, position: Position) -> Prompt:
        reading = self.reading(position)
        if reading.column is None:
            title, text = "Give the column", "It turns on what has not been entered, so work it out from your map."
        elif self.die:
            title, text = "Give the result", f"Read it from your table for a die of {self.die}."
        else:
            title, text = "Roll for the attack", ""
        shown = reading.working if reading.column is None else with_chances(reading)
        return Prompt(title, text, marks=battle_marks(position, self.battle), working=shown)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        reading = self.reading(position)
        table = position.game.tables[reading.table]
        if reading.column is None:
            filling = Filling(position, draft, "column", "Column")
            columns = reading.columns or range(len(table.columns))
            filling.choose("column", "After every shift", {str(column): reading.heading(column) for column in columns})
        elif self.die:
            filling = Filling(position, draft, "result", "Result")
            filling.choose("cell", "The cell", {cell: cell for cell in table.results})
        else:
            return super().forms(position, side, draft)
        return (filling.form(),)

    def on_column(self, play: Play, picks: Picked) -> None:
        column = picks.number("column")
        play.log(f"The players gave the column by hand: {self.reading(play.now).heading(column)}.", "11.51")
        play.done(replace(self, column=column))

    def on_result(self, play: Play, picks: Picked) -> None:
        play.log(f"The players gave the result by hand: {picks.one('cell')}.")
        self._resolve(play, self.die, picks.one("cell"))

    def rolled(self, play: Play, die: int) -> None:
        ask_once(play, self.reading(play.now).cell_needs(die))
        play.done(replace(self, die=die))

    def _resolve(self, play: Play, die: int | None, result: str) -> None:
        reading = self.reading(play.now)
        shown = reading.outcome(die, result, self.meaning(result))
        play.log(outcome_words(shown), play.now.game.tables[reading.table].case)
        play.change(last_combat=shown)
        play.done()
        self.follow(play, result)


def call_off(play: Play, *steps: Step) -> None:
    play.log("The attack is off, because one side of it is no longer there.")
    play.done(*steps)
