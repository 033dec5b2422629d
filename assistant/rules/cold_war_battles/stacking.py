"""7.8 How many units may end a phase in a hex, and the loss of the rest."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.hexes import Hex
from assistant.maybe import NO, YES, Maybe
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.upkeep import eliminate
from assistant.units import Unit
from protocol.prompts import Action, Form, Mark, Note, Prompt

WAIVED = "waived/"
"""Begins the ledger of the units that the players have let stand in a hex, so that they are not asked again."""


def fit(position: Position, label: Hex, units: Sequence[Unit]) -> Maybe:
    rules = hooks(position)
    if len({unit.side for unit in units}) > 1 or (units and rules.stacking_bar(position, label, units)):
        return NO
    return rules.holds(position, label, len(units)) if len(units) > 1 else YES


def with_those_in(position: Position, unit: Unit, label: Hex) -> list[Unit]:
    return [unit, *(other for other in position.stacks.get(label, ()) if other.id != unit.id)]


def stacking_breach(position: Position, label: Hex, units: Sequence[Unit]) -> Note:
    too_many = Note(hooks(position).stacking_case, f"That is too many units for hex {label}.")
    return hooks(position).stacking_bar(position, label, units) or too_many


def overstacked(position: Position) -> list[Hex]:
    return sorted(
        label
        for label, stack in position.stacks.items()
        if not fit(position, label, stack).possibly and position.word(WAIVED + label) != _names(stack)
    )


@dataclass(frozen=True)
class CheckStacking(Step, kind="cwb.stacking"):
    follows_the_table = True

    def run(self, play: Play) -> None:
        if not overstacked(play.now):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return tuple(dict.fromkeys(unit.side for unit in self._stack(position)))

    def describe(self, position: Position) -> Prompt:
        stack = self._stack(position)
        label, text = stack[0].location, "The excess is eliminated (7.8). Undo goes back to before the phase ended."
        notes, marks = (stacking_breach(position, label, stack),), (Mark("hexes", (label,), "bad", "overstacked"),)
        return Prompt(f"Hex {label} is overstacked", text, notes=notes, marks=marks)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "lose", "Eliminate the excess")
        filling.units("units", "Unit to lose", self._stack(position))
        return filling.form("Remove it"), Form("waive", "Let them stand")

    def removing(self, position: Position, gone: Collection[str]) -> Action | None:
        lost = tuple(unit.id for unit in self._stack(position) if unit.id in gone)
        return Action("lose", {"units": lost[:1]}) if lost else None

    def on_lose(self, play: Play, picks: Picked) -> None:
        eliminate(play, play.now.on_map(picks.all("units")), "7.8", "it is overstacked")

    def on_waive(self, play: Play, picks: Picked) -> None:
        stack = self._stack(play.now)
        play.check([stacking_breach(play.now, stack[0].location, stack)])
        play.note(WAIVED + stack[0].location, _names(stack))

    def _stack(self, position: Position) -> list[Unit]:
        return position.stacks[overstacked(position)[0]]


def _names(stack: Sequence[Unit]) -> str:
    return " ".join(sorted(unit.id for unit in stack))
