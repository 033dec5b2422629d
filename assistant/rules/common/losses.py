"""Losses that their owner picks."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import ClassVar

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.rules.common.hooks import hooks
from assistant.units import Unit
from protocol.prompts import Action, Form, Note, Prompt


@dataclass(frozen=True)
class Losses(Step, kind="losses"):
    """The attacker's half of an exchange."""

    follows_the_table = True
    how: ClassVar[str] = "lost in the exchange"

    units: tuple[str, ...]
    owed: int
    first: tuple[str, ...] = ()
    """Those that must go before any other does."""
    why_first: Note | None = None

    def value(self, position: Position, unit: Unit) -> int:
        return hooks(position).loss_value(position, unit)

    def most(self) -> int:
        return len(self.units)

    def sides(self, position: Position) -> tuple[str, ...]:
        return tuple(dict.fromkeys(unit.side for unit in position.on_map(self.units)))

    def run(self, play: Play) -> None:
        units = play.now.on_map(self.units)
        first = [unit for unit in units if unit.id in self.first]
        if first and sum(self.value(play.now, unit) for unit in first) >= self.owed:
            units = first
        values = [self.value(play.now, unit) for unit in units]
        if not self.owed or not units:
            play.done()
        elif sum(values) - min(values) < self.owed:
            self._lose(play, units)

    def describe(self, position: Position) -> Prompt:
        text = f"Lose units with an attack of {self.owed} or more between them ({hooks(position).cases.results})."
        return Prompt("Take the exchange losses", text, notes=(self.why_first,) if self.why_first else ())

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "lose", "Losses")
        units = filling.units("units", "Units to lose", position.on_map(self.units), most=self.most())
        return (
            filling.form(
                "Remove them" if self.most() > 1 else "Remove it",
                notes=self._breaches(position, units) if units else (),
            ),
        )

    def removing(self, position: Position, gone: Collection[str]) -> Action | None:
        lost = tuple(unit for unit in self.units if unit in gone)
        return Action("lose", {"units": lost}) if lost else None

    def on_lose(self, play: Play, picks: Picked) -> None:
        units = play.now.on_map(picks.all("units"))
        play.check(self._breaches(play.now, units))
        self._lose(play, units)

    def _breaches(self, position: Position, units: list[Unit]) -> list[Note]:
        paid, lost, first = (
            sum(self.value(position, unit) for unit in units),
            set(units),
            set(position.on_map(self.first)),
        )
        if self.why_first and lost - first and first - lost:
            return [self.why_first]
        return (
            [Note(hooks(position).cases.results, f"That is {paid} of the {self.owed} points owed.")]
            if paid < self.owed
            else []
        )

    def _lose(self, play: Play, units: list[Unit]) -> None:
        for unit in units:
            play.eliminate(unit, hooks(play.now).cases.results, self.how)
        play.done()
