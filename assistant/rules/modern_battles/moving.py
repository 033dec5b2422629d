"""Making a move: in one go, or in legs where something happens on the way."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.state import Step
from assistant.errors import Impossible
from assistant.hexes import EDGES, Hex
from assistant.rules.common.costs import NO_WAY, Cost
from assistant.rules.common.hooks import Way
from assistant.rules.common.marks import MOVED, entered_key
from assistant.rules.common.reach import UNCHECKED
from assistant.rules.modern_battles.going import going
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import exit_key, spent_keys
from assistant.rules.modern_battles.movement import way_breaches
from assistant.rules.modern_battles.reach import Reach, reach, spent
from assistant.rules.modern_battles.stacking import allowed_key, is_crowded, stacking_breach
from assistant.search import points_text
from assistant.switches import Topic
from assistant.units import EXITED, Unit
from protocol.prompts import Action, Form, Mark, Note, Option, Prompt

DIRECT, DETOUR = "direct", "detour"


@dataclass(frozen=True)
class Moving(Step):
    """What the Movement Phase and a move that has paused have in common."""

    def movers(self, position: Position) -> list[Unit]:
        raise NotImplementedError

    def breaches(self, position: Position, unit: Unit) -> list[Note]:
        """Why that unit may not move now."""
        raise NotImplementedError

    def pick_mover(self, filling: Filling, on_map: bool = False) -> list[Unit]:
        raise NotImplementedError

    def setting_out(self, play: Play) -> None: ...

    def move_form(self, position: Position, draft: Action, verb: str, label: str) -> Form:
        filling = Filling(position, draft, verb, label)
        notes: list[Note] = []
        marks: list[Mark] = []
        for unit in self.pick_mover(filling):
            notes, within = self.breaches(position, unit), reach(position, unit)
            for end in filling.hexes("to", "To", [] if notes else _ends(position, unit, verb == "move")):
                marks = _pick_way(filling, within, end)
        return filling.form(notes=notes, marks=marks)

    def exit_forms(self, position: Position, draft: Action) -> list[Form]:
        filling = Filling(position, draft, "exit", "Leave the map")
        for unit in self.pick_mover(filling, on_map=True):
            within = reach(position, unit)
            costs = {label: cost for label in within.hopeful.costs if (cost := within.exit_cost(label))}
            exits = [
                Option(label, points_text(cost.least), cost.most > within.allowance) for label, cost in costs.items()
            ]
            for label in filling.hexes("from", "From the edge hex", exits):
                if len(edges := _edges(position, label)) > 1:
                    filling.choose("edge", "By which edge?", {edge: position.game.edge_name(edge) for edge in edges})
        return [filling.form("Leave for good")] if hooks(position).has_exits else []

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        return {} if self.breaches(position, unit) else reach(position, unit).hopeful.costs

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        return Action("move", {"unit": (unit.id,), "to": (label,), "way": (DIRECT,)})

    def on_move(self, play: Play, picks: Picked, going_on: bool = False) -> None:
        unit, end = play.now.unit(picks.one("unit")), picks.one("to")
        if end == unit.location:
            raise Impossible(f"{play.now.name(unit)} is already in {end}.")
        within = reach(play.now, unit, picks.one("entry"), picks.one("way") == DETOUR)
        going_on = going_on and not within.is_held_up(end)
        breaches = self.breaches(play.now, unit) or way_breaches(within, end, stopping=not going_on)
        play.check(breaches)
        if any(breach.case == hooks(play.now).stacking_case for breach in breaches):
            play.note(allowed_key(end), 1)
        self.setting_out(play)
        travel(play, within, end, going_on)

    def on_leg(self, play: Play, picks: Picked) -> None:
        self.on_move(play, picks, going_on=True)

    def on_exit(self, play: Play, picks: Picked) -> None:
        unit, label = play.now.unit(picks.one("unit")), picks.one("from")
        within = reach(play.now, unit)
        cost, path = within.exit_cost(label), within.path(label)
        too_far = [] if cost else [Note("14.0", f"{play.now.name_at(unit)} cannot leave the map from {label}.")]
        play.check(self.breaches(play.now, unit) or too_far)
        self.setting_out(play)
        if cost and _first_halt(within, path):
            travel(play, within, label, going_on=True)
            return
        unchecked = f", {UNCHECKED}" if cost and cost.most > within.allowance else ""
        play.log(f"{play.now.name_at(unit)} leaves the map from {label}{unchecked}.", "14.0", path=path)
        play.note(exit_key(unit.id), picks.one("edge") or "".join(_edges(play.now, label)))
        note_spent(play, unit, cost or within.cost(label))
        play.move(unit, EXITED)
        hooks(play.now).move_ends(play, play.now.unit(unit.id))
        hooks(play.now).entered(play, unit, path[1:], Way.MOVE)


@dataclass(frozen=True)
class MoveOn(Moving, kind="mb.move-on"):
    """The rest of a move. If it paused on its way to a `goal` and the map is as it was, it goes on by itself."""

    unit: str
    goal: Hex = ""
    going_on: bool = False
    map_changes: int = 0

    def run(self, play: Play) -> None:
        unit = play.now.unit(self.unit)
        within = reach(play.now, unit)
        if not unit.on_map or not (len(within.hopeful.costs) > 1 or within.exit_cost(unit.location)):
            self._stop(play)
        elif self.goal in within.hopeful.costs and self.map_changes == _map_changes(play.now):
            play.done()
            travel(play, within, self.goal, self.going_on)

    def movers(self, position: Position) -> list[Unit]:
        return [position.unit(self.unit)]

    def breaches(self, position: Position, unit: Unit) -> list[Note]:
        return [] if unit.id == self.unit else [Note("5.15", "One unit finishes its move before the next begins.")]

    def pick_mover(self, filling: Filling, on_map: bool = False) -> list[Unit]:
        movers = self.movers(filling.position)
        return filling.units("unit", "Unit", movers, proposed=movers)

    def setting_out(self, play: Play) -> None:
        play.done()

    def describe(self, position: Position) -> Prompt:
        unit = position.unit(self.unit)
        so_far = spent(position, unit)
        points = f"{'at least ' * (so_far.least < so_far.most)}{points_text(so_far.least)}"
        text = f"{position.name_at(unit)} has spent {points} MP."
        return Prompt("Finish the move", text, marks=(Mark("hexes", (unit.location,), "warn", "moving"),))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        leg = self.move_form(position, draft, "leg", "Go on, and pause again")
        move = self.move_form(position, draft, "move", "Go on")
        return move, Form("stop", "Stop here"), leg, *self.exit_forms(position, draft)

    def on_stop(self, play: Play, picks: Picked) -> None:
        unit = play.now.unit(self.unit)
        within = reach(play.now, unit)
        crowding = [stacking_breach(play.now, unit.location)] * is_crowded(play.now, unit.location)
        play.check(crowding or way_breaches(within, unit.location) if within.ends else ())
        self._stop(play)

    def _stop(self, play: Play) -> None:
        play.note(allowed_key(play.now.unit(self.unit).location), 1)  # it had no choice, or the players agreed
        play.done()
        hooks(play.now).move_ends(play, play.now.unit(self.unit))


def travel(play: Play, within: Reach, end: Hex, going_on: bool = False) -> None:
    """Take a unit towards a hex, as far as the first where it must pause."""
    unit, path = within.unit, within.path(end)
    halt = _first_halt(within, path) or end
    path = path[: path.index(halt) + 1]
    if not unit.on_map:
        play.note(entered_key(path[0]), (play.now.count(entered_key(path[0])) or 0) + 1)
    how = f"moves from {unit.location}" if unit.on_map else f"enters at {path[0]} and moves"
    play.log(f"{play.now.name(unit)} {how} to {halt}{within.cost_words(halt)}.", "5.0", path=path)
    play.cite(*within.position.deciding(Topic.MOVE, partial(_price, unit, path)))
    is_over = halt == end and not going_on
    note_spent(play, unit, within.cost(halt))
    play.move(unit, halt)
    if is_over:
        hooks(play.now).move_ends(play, play.now.unit(unit.id))
    else:
        play.push(MoveOn(unit.id, end if halt != end else "", going_on, _map_changes(play.now)))
    hooks(play.now).entered(play, play.now.unit(unit.id), path[unit.on_map :], Way.MOVE)


def note_spent(play: Play, unit: Unit, cost: Cost) -> None:
    play.mark([unit], MOVED)
    for key, points in zip(spent_keys(unit.id), cost, strict=True):
        play.note(key, min(points, NO_WAY))


@remembered
def _ends(position: Position, unit: Unit, stopping: bool) -> list[Option]:
    return reach(position, unit).options(stopping)


def _pick_way(filling: Filling, within: Reach, end: Hex) -> list[Mark]:
    """The way is asked for only where it makes a difference."""
    direct, detour = within.path(end), reach(within.position, within.unit, within.entry, True)
    halt = _first_halt(within, direct)
    if halt in ("", end) or end not in detour.hopeful.costs:
        return []
    filling.choose("way", "Which way?", {DIRECT: f"Through {halt}", DETOUR: f"Round {halt}"})
    return [Mark("arrow", direct, "warn"), Mark("arrow", detour.path(end), "good")]


def _first_halt(within: Reach, path: tuple[Hex, ...]) -> Hex:
    halts = hooks(within.position).halts(within.position, within.unit)
    return next((label for label in path[within.unit.on_map :] if label in halts), "")


def _map_changes(position: Position) -> int:
    return len(position.rules.map_changes(position))


def _price(unit: Unit, path: tuple[Hex, ...], position: Position) -> int:
    steps = ((position.setting.crossing(start, end), end) for start, end in pairwise(path))
    return sum(going(position, unit).cost(*step).least for step in steps)


def _edges(position: Position, label: Hex) -> list[str]:
    return [edge for edge in EDGES if label in position.board.grid.edge(edge)]
