"""The Movement Phase (4.1 A)."""

from collections.abc import Mapping
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.state import Step
from assistant.errors import Impossible
from assistant.hexes import Hex
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import MOVED, entered_key
from assistant.rules.modern_battles.movement import (
    Reach,
    can_unstack,
    crowded_hexes,
    move_breaches,
    mover_breaches,
    reach,
    stacking_breach,
)
from assistant.rules.modern_battles.reinforcements import entry_hexes
from assistant.search import points_text
from assistant.units import EXITED, Unit
from protocol.prompts import Action, Form, Note, Option, Prompt

UNCHECKED = "unchecked, because the map there has not been entered"


@dataclass(frozen=True)
class MovementPhase(Step, kind="mb.movement"):
    def describe(self, position: Position) -> Prompt:
        due = sum(not unit.on_map for unit in _movers(position))
        text = "Move any of your units, one at a time." + (f" Reinforcements that may enter: {due}." if due else "")
        return Prompt(f"{position.side_name(position.state.phasing)} Movement Phase", text)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        forms = [_move_form(position, draft), Form("end-phase", "End movement")]
        if not all(unit.on_map for unit in _movers(position)):
            forms.append(_enter_form(position, draft))
        if hooks(position).exit_bar is None:
            forms.append(_exit_form(position, draft))
        return tuple(forms)

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        return {} if mover_breaches(position, unit) else reach(position, unit).hopeful.costs

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action:
        return Action("move", {"unit": (unit.id,), "to": (label,)})

    def on_move(self, play: Play, picks: Picked) -> None:
        unit, end, entry = play.now.unit(picks.one("unit")), picks.one("to"), picks.one("entry")
        if end == unit.location:
            raise Impossible(f"{play.now.name(unit)} is already in {end}.")
        play.check(move_breaches(play.now, unit, end, entry))
        within = reach(play.now, unit, entry)
        path = within.path(end)
        if not unit.on_map:
            play.note(entered_key(path[0]), (play.now.count(entered_key(path[0])) or 0) + 1)
        how = f"moves from {unit.location}" if unit.on_map else f"enters at {path[0]} and moves"
        play.log(f"{play.now.name(unit)} {how} to {end}{_cost_words(within, end)}.", "5.0", path=path)
        play.move(unit, end, MOVED)

    on_enter = on_move

    def on_exit(self, play: Play, picks: Picked) -> None:
        unit, label = play.now.unit(picks.one("unit")), picks.one("from")
        within = reach(play.now, unit)
        cost = within.exit_cost(label)
        too_far = [] if cost else [Note("14.0", f"{play.now.name_at(unit)} cannot leave the map from {label}.")]
        play.check(mover_breaches(play.now, unit) or too_far)
        unchecked = f", {UNCHECKED}" if cost and cost.most > within.allowance else ""
        play.log(f"{play.now.name_at(unit)} leaves the map from {label}{unchecked}.", "14.0", path=within.path(label))
        play.move(unit, EXITED)

    def on_end_phase(self, play: Play, picks: Picked) -> None:
        crowded = crowded_hexes(play.now, play.state.phasing)
        # A stack that the players once accepted, and now cannot part, must not bar the end of every phase.
        play.check(stacking_breach(label) for label in crowded if can_unstack(play.now, label))
        for label in crowded:
            play.log(f"Hex {label} is left with more than one unit.", "5.31")
        play.done()


@remembered
def _movers(position: Position) -> list[Unit]:
    own = [unit for unit in position.state.units.values() if unit.side == position.state.phasing]
    return [unit for unit in own if not mover_breaches(position, unit)]


def _cost_words(within: Reach, end: Hex) -> str:
    if end in within.sure.costs:
        return f" for {'' if within.is_exact(end) else 'at most '}{points_text(within.sure.costs[end])} MP"
    return f", {UNCHECKED}" if end in within.hopeful.costs else ""


def _ends(within: Reach) -> list[Option]:
    return [Option(end, within.cost_text(end), unchecked=end not in within.sure.costs) for end in within.ends]


def _move_form(position: Position, draft: Action) -> Form:
    filling = Filling(position, draft, "move", "Move")
    notes: list[Note] = []
    for unit in filling.units("unit", "Unit", _movers(position), among=position.state.units.values()):
        notes = mover_breaches(position, unit)
        filling.hexes("to", "To", [] if notes else _ends(reach(position, unit)))
    return filling.form(notes=notes)


def _enter_form(position: Position, draft: Action) -> Form:
    """A plain move assumes the cheapest entry hex. Which one it was matters to the units behind (13.12)."""
    filling = Filling(position, draft, "enter", "Pick a reinforcement's entry hex")
    for unit in filling.units("unit", "Unit", [unit for unit in _movers(position) if not unit.on_map]):
        if entry := filling.choose("entry", "Entry hex", sorted(entry_hexes(position, unit))):
            filling.hexes("to", "To", _ends(reach(position, unit, entry)))
    return filling.form()


def _exit_form(position: Position, draft: Action) -> Form:
    filling = Filling(position, draft, "exit", "Leave the map")
    able = [unit for unit in _movers(position) if unit.on_map]
    for unit in filling.units("unit", "Unit", able, among=position.friends(position.state.phasing)):
        within = reach(position, unit)
        costs = {label: cost for label in within.hopeful.costs if (cost := within.exit_cost(label))}
        exits = [Option(label, points_text(cost.least), cost.most > within.allowance) for label, cost in costs.items()]
        filling.hexes("from", "From the edge hex", exits)
    return filling.form("Leave for good")
