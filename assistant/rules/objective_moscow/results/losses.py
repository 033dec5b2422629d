"""11.52, 12.23 Losses that their owner picks."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.plurals import counted
from assistant.rules.objective_moscow.asking import ask_once
from assistant.rules.objective_moscow.chapter import eliminate
from assistant.rules.objective_moscow.results.personnel import personnel
from assistant.rules.objective_moscow.results.reduced import (
    reduce,
    reduced_needs,
    reduced_personnel,
    reduced_side,
)
from assistant.rules.objective_moscow.results.seats import owners
from assistant.rules.objective_moscow.units import is_air, is_naval
from assistant.units import Strength, Unit
from protocol.prompts import Action, Form, Mark, Note, Prompt

POINTS, UNITS = "Personnel Point", "unit"
"""What a loss is counted in. Saved games store these."""
AIRCRAFT_POINTS, NAVAL_POINTS = 1, 2


def points(position: Position, unit: Unit) -> int | None:
    """What it counts for in an exchange."""
    return AIRCRAFT_POINTS if is_air(unit) else NAVAL_POINTS if is_naval(unit) else personnel(position, unit)


@dataclass(frozen=True)
class Losses(Step, kind="om.losses"):
    """They may be taken a unit at a time, as the counters leave the table."""

    follows_the_table = True

    units: tuple[str, ...]
    owed: int | None
    """What is still to be lost. None where the players work it out themselves."""
    case: str
    measure: str = POINTS

    def run(self, play: Play) -> None:
        units = play.now.on_map(self.units)
        if not units or self.owed == 0:
            play.done()
            return
        if self.owed is None or None in (worths := [self._worth(play.now, unit) for unit in units]):
            return
        spare = sum(filter(None, worths)) - self.owed
        if spare > 0 and self.measure == POINTS:
            needs = [need for unit in units if self._worth(play.now, unit) for need in reduced_needs(play.now, unit)]
            if not ask_once(play, needs):
                return
        self._take_the_only_way(play, units, spare)

    def sides(self, position: Position) -> tuple[str, ...]:
        return owners(position, position.on_map(self.units))

    def describe(self, position: Position) -> Prompt:
        labels = tuple(dict.fromkeys(unit.location for unit in position.on_map(self.units)))
        owed = "what the Personnel Values call for" if self.owed is None else counted(self.owed, self.measure)
        return Prompt("Take the losses", f"Lose {owed} ({self.case}).", marks=(Mark("hexes", labels, "bad"),))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        units, by_hand = self._payers(position), self._is_by_hand(position)
        losing = Filling(position, draft, "lose", "Lose units")
        losing.units("units", "Units to lose", units, most=len(units))
        forms = [losing.form("Remove them", hints=self._working(position))]
        forms += [Form("settled", "The losses are taken")] * by_hand
        if reducible := self._reducible(position):
            turning = Filling(position, draft, "reduce", "Turn to the reduced side")
            turning.units("units", "Units to turn over", reducible, most=len(reducible))
            forms.append(turning.form("Turn them over", hints=self._working(position)))
        return tuple(forms)

    def removing(self, position: Position, gone: Collection[str]) -> Action | None:
        lost = tuple(unit.id for unit in self._payers(position) if unit.id in gone)
        return Action("lose", {"units": lost}) if lost else None

    def turning_over(self, position: Position, side: str, backs: Mapping[str, Strength]) -> Action | None:
        turned = tuple(unit.id for unit in self._reducible(position) if unit.id in backs)
        return Action("reduce", {"units": turned}) if turned else None

    def on_lose(self, play: Play, picks: Picked) -> None:
        units = play.now.on_map(picks.all("units"))
        self._pay(play, sum(self._worth(play.now, unit) or 0 for unit in units))
        for unit in units:
            eliminate(play, unit, self.case)

    def on_reduce(self, play: Play, picks: Picked) -> None:
        units = play.now.on_map(picks.all("units"))
        self._pay(play, sum(self._change(play.now, unit) for unit in units))
        for unit in units:
            self._turn_over(play, unit)

    def on_settled(self, play: Play, picks: Picked) -> None:
        play.log("The players settled the losses by hand.", self.case)
        play.done()

    def _pay(self, play: Play, paid: int) -> None:
        play.done(replace(self, owed=None if self.owed is None else max(self.owed - paid, 0)))

    def _take_the_only_way(self, play: Play, units: list[Unit], spare: int) -> None:
        """There is only one if the least that each unit must pay, whatever the others do, adds up to enough."""
        position = play.now
        least = {unit: (self._worth(position, unit) or 0) - spare for unit in units}
        turned = [unit for unit in units if 0 < least[unit] <= self._change(position, unit)]
        lost = [unit for unit in units if least[unit] > self._change(position, unit)]
        paid = sum(self._change(position, unit) for unit in turned) + sum(least[unit] + spare for unit in lost)
        if spare <= 0 or paid >= (self.owed or 0):
            play.done()
            for unit in turned if spare > 0 else ():
                self._turn_over(play, unit)
            for unit in lost if spare > 0 else self._payers(position):
                eliminate(play, unit, self.case)

    def _turn_over(self, play: Play, unit: Unit) -> None:
        if back := reduced_side(play.now, unit):
            reduce(play, unit, back)
            play.log(f"Turned to its reduced side: {play.now.name_at(play.now.unit(unit.id))}.", self.case)

    def _worth(self, position: Position, unit: Unit) -> int | None:
        return 1 if self.measure == UNITS else points(position, unit)

    def _change(self, position: Position, unit: Unit) -> int:
        """What turning it over would pay."""
        front, back = personnel(position, unit), reduced_personnel(position, unit)
        return 0 if self.measure == UNITS or front is None or back is None else max(front - back, 0)

    def _payers(self, position: Position) -> list[Unit]:
        units = position.on_map(self.units)
        return [unit for unit in units if self.owed is None or self._worth(position, unit) != 0]

    def _reducible(self, position: Position) -> list[Unit]:
        units = [unit for unit in position.on_map(self.units) if reduced_side(position, unit)]
        return [unit for unit in units if self._is_by_hand(position) or self._change(position, unit)]

    def _is_by_hand(self, position: Position) -> bool:
        return self.owed is None or any(
            self._worth(position, unit) is None or (self.measure == POINTS and reduced_needs(position, unit))
            for unit in self._payers(position)
        )

    def _working(self, position: Position) -> list[Note]:
        notes = []
        for unit in self._payers(position) if self.measure == POINTS else ():
            if (worth := points(position, unit)) is not None:
                change = self._change(position, unit)
                text = f"{position.name_at(unit)} pays {worth}{f', or {change} if turned over' * bool(change)}."
                notes.append(Note(self.case, text))
        if any(reduced_needs(position, unit) for unit in self._payers(position)):
            notes.append(Note(self.case, "To use a reduced side that has not been entered, enter it as a correction."))
        return notes
