"""The Movement Phase (4.3 B)."""

from collections.abc import Mapping
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.errors import Impossible
from assistant.hexes import Hex
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.marks import LAST_MOVED, MARCHED
from assistant.rules.cold_war_battles.reach import Reach, reach
from assistant.rules.cold_war_battles.stacking import fit, stacking_breach, with_those_in
from assistant.rules.cold_war_battles.units import is_suppressed
from assistant.rules.cold_war_battles.upkeep import Phase
from assistant.rules.common.combat import enemy_hexes
from assistant.rules.common.costs import NO_WAY
from assistant.rules.common.hooks import Way
from assistant.rules.common.marks import MOVED, entered_key
from assistant.rules.common.reach import movement_prompt
from assistant.search import points_text
from assistant.switches import Topic
from assistant.units import WAITING, Unit
from protocol.prompts import Action, Form, Note, Option, Prompt


@dataclass(frozen=True)
class MovementPhase(Phase, kind="cwb.movement"):
    def describe(self, position: Position) -> Prompt:
        return movement_prompt(position, movers(position))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        entering = [_enter_form(position, draft)] * (not all(unit.on_map for unit in movers(position)))
        ending = Form("end-phase", "End movement")
        return _move_form(position, draft), ending, *self.errand_forms(position, draft), *entering

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        return {} if mover_bar(position, unit) else reach(position, unit).hopeful.costs

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        return Action("move", {"unit": (unit.id,), "to": (label,)})

    def on_move(self, play: Play, picks: Picked) -> None:
        position, unit, end = play.now, play.now.unit(picks.one("unit")), picks.one("to")
        if end == unit.location:
            raise Impossible(f"{position.name(unit)} is already in {end}.")
        within = reach(position, unit, picks.one("entry"))
        play.check(filter(None, [mover_bar(position, unit) or _way_bar(within, end) or room_bar(position, unit, end)]))
        path = within.path(end)
        hooks(position).before_moving(play, unit, end)
        if not unit.on_map:
            play.note(entered_key(path[0]), (position.count(entered_key(path[0])) or 0) + 1)
        verb = "disengages" if within.is_disengaging() else "moves"
        how = f"{verb} from {unit.location}" if unit.on_map else f"enters at {path[0]} and moves"
        play.log(f"{position.name(unit)} {how} to {end}{within.cost_words(end)}.", "7.2", path=path)
        play.cite(*position.deciding(Topic.MOVE, lambda other: end in reach(other, unit).hopeful.costs))
        finish_move(play, unit, path[unit.on_map :])

    def on_enter(self, play: Play, picks: Picked) -> None:
        self.on_move(play, picks)

    def on_end_phase(self, play: Play, picks: Picked) -> None:
        play.check(hooks(play.now).left_undone(play.now))
        play.done()


def finish_move(play: Play, unit: Unit, path: tuple[Hex, ...], way: Way = Way.MOVE) -> None:
    play.move(unit, path[-1], MOVED, MARCHED)
    play.note(LAST_MOVED, unit.id)
    hooks(play.now).entered(play, play.now.unit(unit.id), path, way)


@remembered
def movers(position: Position) -> list[Unit]:
    own = [unit for unit in position.state.units.values() if unit.side == position.state.phasing]
    return [unit for unit in own if unit.allowance and not mover_bar(position, unit)]


def mover_bar(position: Position, unit: Unit, by_air: bool = False) -> Note | None:
    """Why a unit may not move at all just now."""
    name, rules = position.name_at(unit), hooks(position)
    if unit.side != position.state.phasing:
        return Note("7.3", f"{name} may move only in its own Movement Phase.")
    if MOVED in unit.marks:
        return Note("7.3", f"{name} has already moved.")
    if not unit.on_map and not (unit.location == WAITING and rules.is_due(position, unit)):
        return Note("6.1", f"{name} is not due to enter.")
    if not (unit.on_map or by_air or rules.entries(position, unit)):
        return Note("6.2", f"{name} is placed on the map in a Reinforcement Phase.")
    return rules.mover_bar(position, unit)


def room_bar(position: Position, unit: Unit, end: Hex) -> Note | None:
    """Stacking counts at the end of the phase, so a unit may stop on friends that can still make way."""
    if end in enemy_hexes(position, unit.side):
        return Note("7.12", f"Hex {end} holds an enemy unit.")
    staying = [each for each in with_those_in(position, unit, end) if each == unit or each not in movers(position)]
    return None if fit(position, end, staying).possibly else stacking_breach(position, end, staying)


def _way_bar(within: Reach, end: Hex) -> Note | None:
    position, unit = within.position, within.unit
    if end in within.hopeful.costs or end in enemy_hexes(position, unit.side):
        return None
    name, allowance = position.name_at(unit), within.allowance()
    if end in within.shut():
        leaving = Note("8.10", f"{name} is disengaging, and may not enter an enemy zone of control.")
        return hooks(position).zone_bar(position, unit) or leaving
    if end in within.unhindered(allowance, zones=False).costs:
        if within.is_disengaging():
            return Note("8.10", f"{name} may not go straight from one enemy zone of control to another.")
        return Note("8.5", f"{name} must stop in an enemy zone of control before it can reach {end}.")
    if (cost := within.unhindered(NO_WAY - 1, zones=True).costs.get(end)) is None:
        return Note("7.6", f"{name} has no open way to {end}.")
    text = (
        f"{name} needs at least {points_text(cost)} movement points to reach {end}, and has {points_text(allowance)}."
    )
    return Note("11.3" if is_suppressed(unit) else "8.10" if within.is_disengaging() else "7.3", text)


def _move_form(position: Position, draft: Action) -> Form:
    filling = Filling(position, draft, "move", "Move")
    for unit in filling.units("unit", "Unit", movers(position), among=position.state.units.values()):
        bar, within = mover_bar(position, unit), reach(position, unit)
        filling.hexes("to", "To", [] if bar else _ends(position, unit))
        leaving = Note("8.10", f"It is disengaging, with {points_text(within.allowance())} MP.")
        return filling.form(notes=filter(None, [bar]), hints=[leaving] * (not bar and within.is_disengaging()))
    return filling.form()


@remembered
def _ends(position: Position, unit: Unit) -> list[Option]:
    return reach(position, unit).options()


def _enter_form(position: Position, draft: Action) -> Form:
    """A plain move assumes the cheapest entry hex. Which one it was matters to the units behind."""
    filling = Filling(position, draft, "enter", "Pick a reinforcement's entry hex")
    for unit in filling.units("unit", "Unit", [unit for unit in movers(position) if not unit.on_map]):
        entries = [Option(label) for label in sorted(hooks(position).entries(position, unit) or ())]
        for entry in filling.hexes("entry", "Entry hex", entries, anywhere=False):
            filling.hexes("to", "To", reach(position, unit, entry).options())
    return filling.form()
