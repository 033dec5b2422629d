"""An attack from off the map on one unit, on a set column, outside any Combat Phase."""

from dataclasses import dataclass, replace

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.rules.common.differential import VOID, on_table
from assistant.rules.common.odds import row_odds
from assistant.rules.modern_battles.retreat import Retreat
from assistant.units import Unit
from protocol.prompts import Mark, Note, Prompt, Working

RETREATS = {"Br": 1, "Ax": 1, "D1": 1, "D2": 2, "D3": 3, "D4": 4}
KILLS = ("Ex", "De")


@dataclass(frozen=True)
class Strike(Roll, kind="mb.strike"):
    """Only the half of a result that falls on the defender counts."""

    title: str
    side: str
    unit: str
    table: str
    column: int
    reasons: tuple[Note, ...]
    leaves: str = ""
    """A mark for a unit that it drives back."""

    def run(self, play: Play) -> None:
        if not play.now.unit(self.unit).on_map:
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return (self.side,)

    def describe(self, position: Position) -> Prompt:
        unit = position.unit(self.unit)
        shown = self._working(position, unit)
        cells = [row[self.column] for row in shown.rows]
        odds = row_odds(position, shown.table, [cell if cell in (*RETREATS, *KILLS) else VOID for cell in cells])
        marks = (Mark("hexes", (unit.location,), "bad"),)
        return Prompt(
            f"Roll for the {self.title}", position.name_at(unit), marks=marks, working=replace(shown, odds=(odds,))
        )

    def rolled(self, play: Play, die: int) -> None:
        unit, case = play.now.unit(self.unit), self.reasons[0].case
        shown = self._working(play.now, unit)
        cell = shown.rows[die - 1][self.column]
        fate = (
            "it is eliminated"
            if cell in KILLS
            else f"it retreats {RETREATS[cell]}"
            if cell in RETREATS
            else "no effect"
        )
        play.log(f"{shown.title}: {shown.table} table, column {shown.heading}, die {die}. {cell}: {fate}.", case)
        play.change(last_combat=replace(shown, die=die, result=f"{cell}: {fate}"))
        play.done(Retreat((unit.id,) if cell in RETREATS else (), RETREATS.get(cell, 0)))
        if cell in KILLS:
            play.eliminate(unit, case)
        elif cell in RETREATS and self.leaves:
            play.mark([unit], self.leaves)

    def _working(self, position: Position, unit: Unit) -> Working:
        title = f"{self.title[0].upper()}{self.title[1:]} on {unit.location}"
        return on_table(position, self.table, Working(title, None, None, self.reasons, column=self.column))
