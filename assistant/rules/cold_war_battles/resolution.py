"""The die of an attack, or of a bombardment for each unit in the hex (9.2, 10.10)."""

from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.engine.state import Step
from assistant.rules.cold_war_battles.attacks import open_tables, shellable
from assistant.rules.cold_war_battles.combat import Combat, Mission
from assistant.rules.cold_war_battles.differential import Reckoning
from assistant.rules.cold_war_battles.results import apply_bombardment, apply_result
from assistant.rules.common.combat import arrows
from assistant.rules.common.differential import outcome_words
from assistant.rules.common.odds import with_odds
from assistant.rules.common.shifts import left
from protocol.prompts import Action, Form, Mark, Prompt

SHIFTS = range(-1, 5)


@dataclass(frozen=True)
class CombatStep(Step):
    attack: Mission
    is_bombardment: bool
    """As it was declared. An attack whose troops are gone does not turn into one."""

    def run(self, play: Play) -> None:
        combat = Combat(play.now, self.attack)
        is_manned = bool(combat.attackers or self.attack.strikes) and combat.is_bombardment == self.is_bombardment
        if combat.defenders and is_manned:
            self.go_on(play, combat)
        else:
            play.log("The attack is off, because one side of it is no longer there.")
            play.done()

    def go_on(self, play: Play, combat: Combat) -> None: ...

    def combat(self, position: Position) -> Combat:
        return Combat(position, self.attack)

    def showing(self, position: Position, title: str, text: str) -> Prompt:
        combat = self.combat(position)
        marks = (Mark("hexes", tuple(combat.hexes), "bad"), *arrows(combat.attackers, combat, "bad"))
        tables = [self.attack.table] if self.attack.table else open_tables(combat)
        return Prompt(title, text, marks=marks, working=with_odds(Reckoning(combat), tables))


@dataclass(frozen=True)
class CombatRoll(CombatStep, Roll, kind="cwb.combat-roll"):
    """It also takes the players' word for a shift or a cell that they did not enter."""

    results: tuple[tuple[str, str], ...] = ()
    """Of a bombardment so far, by unit. They take effect together."""
    die: int = 0
    """One that is waiting for its cell."""

    def combat(self, position: Position) -> Combat:
        whole = Combat(position, self.attack)
        left_to_roll = [unit.id for unit in shellable(position, whole.defenders) if unit.id not in dict(self.results)]
        return whole.but(on=tuple(left_to_roll[:1])) if self.is_bombardment else whole

    def go_on(self, play: Play, combat: Combat) -> None:
        if not self.combat(play.now).defenders:
            play.done()
            apply_bombardment(play, dict(self.results))
        elif Reckoning(self.combat(play.now)).untried():
            play.log("The attack is off, because a unit in it has been turned back over.")
            play.done()

    def describe(self, position: Position) -> Prompt:
        combat = self.combat(position)
        if self._lacks_shift(position):
            return self.showing(
                position, "Give the terrain shift", "The best for the defender, less any for a gun on a hilltop (9.11)."
            )
        if self.die:
            return self.showing(position, "Give the result", f"Read it from your table for a die of {self.die}.")
        if self.is_bombardment:
            return self.showing(position, "Roll for the bombardment", position.name_at(combat.defenders[0]))
        return self.showing(position, "Roll for the attack", "")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        if self._lacks_shift(position):
            filling = Filling(position, draft, "shift", "Terrain shift")
            filling.choose("columns", "Shift", {str(columns): left(columns).capitalize() for columns in SHIFTS})
        elif self.die:
            filling = Filling(position, draft, "result", "Result")
            filling.choose("cell", "The cell", {cell: cell for cell in position.game.tables[self.attack.table].results})
        else:
            return super().forms(position, side, draft)
        return (filling.form(),)

    def on_shift(self, play: Play, picks: Picked) -> None:
        play.log(f"The players gave the terrain shift by hand: {left(picks.number('columns'))}.", "9.11")
        play.done(replace(self, attack=replace(self.attack, shift=picks.number("columns"))))

    def on_result(self, play: Play, picks: Picked) -> None:
        self._resolve(play, self.die, picks.one("cell"))

    def rolled(self, play: Play, die: int) -> None:
        if play.require(Reckoning(self.combat(play.now)).cell_needs(die)):
            self._resolve(play, die)
        else:
            play.done(replace(self, die=die))

    def _lacks_shift(self, position: Position) -> bool:
        return Reckoning(self.combat(position)).working.column is None

    def _resolve(self, play: Play, die: int, given: str = "") -> None:
        combat = self.combat(play.now)
        reckoning = Reckoning(combat)
        result, shown = reckoning.rolled(die, given)
        play.log(outcome_words(shown), "9.15" if self.is_bombardment else "9.14")
        play.cite(*reckoning.deciding_rulings())
        play.change(last_combat=shown)
        if self.is_bombardment:
            play.done(replace(self, results=(*self.results, (combat.attack.on[0], result)), die=0))
        else:
            play.done()
            apply_result(play, combat, result)
