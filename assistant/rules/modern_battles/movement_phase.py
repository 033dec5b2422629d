"""The Movement Phase (4.1 A)."""

from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.rules.common.marks import MOVED
from assistant.rules.common.reach import movement_prompt
from assistant.rules.common.sequence import WithErrands
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.movement import can_make_way, mover_breaches
from assistant.rules.modern_battles.moving import Moving
from assistant.rules.modern_battles.reach import reach
from assistant.rules.modern_battles.stacking import allowed_key, crowded_hexes, stacking_breach
from assistant.units import Unit
from protocol.prompts import Action, Form, Note, Prompt


@dataclass(frozen=True)
class MovementPhase(Moving, WithErrands, kind="mb.movement"):
    def movers(self, position: Position) -> list[Unit]:
        return movers(position)

    def breaches(self, position: Position, unit: Unit) -> list[Note]:
        return mover_breaches(position, unit)

    def pick_mover(self, filling: Filling, on_map: bool = False) -> list[Unit]:
        position = filling.position
        anyone = position.friends(position.state.phasing) if on_map else position.state.units.values()
        return filling.units(
            "unit", "Unit", [unit for unit in movers(position) if unit.on_map or not on_map], among=anyone
        )

    def describe(self, position: Position) -> Prompt:
        return movement_prompt(position, movers(position))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        forms = [self.move_form(position, draft, "move", "Move"), Form("end-phase", "End movement")]
        forms += self.errand_forms(position, draft)
        if not all(unit.on_map for unit in movers(position)):
            forms.append(_enter_form(position, draft))
        return *forms, self.move_form(position, draft, "leg", "Move by way of a hex"), *self.exit_forms(position, draft)

    def on_enter(self, play: Play, picks: Picked) -> None:
        self.on_move(play, picks)

    def on_end_phase(self, play: Play, picks: Picked) -> None:
        position = play.now
        crowded = crowded_hexes(position, position.state.phasing)
        fresh = [label for label in crowded if any(MOVED in unit.marks for unit in position.stacks[label])]
        # A stack that the players once accepted, and now cannot part, must not bar the end of every phase.
        faulty = [
            label
            for label in crowded
            if _can_part(position, label) or (label in fresh and not position.count(allowed_key(label)))
        ]
        play.check([*(stacking_breach(position, label) for label in faulty), *hooks(position).left_undone(position)])
        for label in fresh:
            play.log(f"Hex {label} is left with more units than it may hold.", hooks(position).stacking_case)
        play.done()


def _can_part(position: Position, label: Hex) -> bool:
    return any(can_make_way(position, unit) for unit in position.stacks[label] if hooks(position).stack_size(unit))


@remembered
def movers(position: Position) -> list[Unit]:
    own = [unit for unit in position.state.units.values() if unit.side == position.state.phasing]
    return [unit for unit in own if not mover_breaches(position, unit) and hooks(position).allowance(position, unit)]


def _enter_form(position: Position, draft: Action) -> Form:
    """A plain move assumes the cheapest entry hex. Which one it was matters to the units behind (13.12)."""
    filling = Filling(position, draft, "enter", "Pick a reinforcement's entry hex")
    for unit in filling.units("unit", "Unit", [unit for unit in movers(position) if not unit.on_map]):
        if entry := filling.choose("entry", "Entry hex", sorted(hooks(position).entries(position, unit))):
            filling.hexes("to", "To", reach(position, unit, entry).options())
    return filling.form()
