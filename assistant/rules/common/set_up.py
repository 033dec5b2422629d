"""Setting up the game, and putting units on the map."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from assistant.engine.forms import Filling, Picked
from assistant.engine.options import ChooseOptions
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.state import Step
from assistant.game import Zone
from assistant.hexes import Hex
from assistant.maybe import YES, Maybe
from assistant.rules.common.hooks import Placement, hooks
from assistant.rules.common.marks import FOR_NOW
from assistant.rules.common.untried import ShowStrengths
from assistant.units import SET_UP, Unit
from protocol.prompts import Action, Form, Mark, Note, Option, Prompt

AT_ONCE = FOR_NOW + "placed-at-once"
"""How many units the last placing asked for. The next proposes the same."""


@dataclass(frozen=True)
class PlacementInStacks(Placement):
    """For a game with hundreds of units: up to `most` that are alike go in a hex with one tap."""

    most: int
    tight: frozenset[Hex]
    """Besides the occupied hexes, the only ones that could lack room."""


def preparations(position: Position, turn: int = 0) -> Iterator[Step]:
    """What a game needs even if its set-up is skipped. None of these is done twice."""
    yield ChooseOptions()
    yield from hooks(position).before_set_up(position)
    yield from hooks(position).musters(position, turn)


def set_up_steps(position: Position) -> Iterator[Step]:
    scenario, rules = position.scenario, hooks(position)
    yield from preparations(position)
    yield LayOut()
    for side in scenario.set_up:
        yield from rules.before_deploying(position, side)
        yield Deploy(side)
    yield from rules.after_set_up(position)
    yield ShowStrengths()


@dataclass(frozen=True)
class LayOut(Step, kind="lay-out"):
    """The units whose hexes the scenario fixes."""

    def run(self, play: Play) -> None:
        if not play.now.stacks:
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return position.all_sides

    def describe(self, position: Position) -> Prompt:
        untried = any(unit.is_untried for stack in position.stacks.values() for unit in stack)
        text = f"If you play with cardboard, put the counters on the map as shown{', untried side up' * untried}."
        notes = [
            Note("", f"The {force.name}: {', '.join(f'{name} in {label}' for label, name in force.designations)}.")
            for force in position.scenario.forces
            if force.designations and force.is_initial
        ]
        return Prompt("Set up", text, notes=tuple(notes))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        return (Form("ready", "They are in place"),)

    def on_ready(self, play: Play, picks: Picked) -> None:
        play.done()


@dataclass(frozen=True)
class Placing(Step):
    """A side puts units on the map in any order, and may shift them until it is done."""

    def units(self, position: Position) -> list[Unit]:
        raise NotImplementedError

    def unplaced(self, position: Position) -> list[Unit]:
        return [unit for unit in self.units(position) if not unit.on_map]

    def most_at_once(self, placement: Placement) -> int:
        return placement.most if isinstance(placement, PlacementInStacks) else 1

    def next_instruction(self, position: Position) -> str:
        unplaced = self.unplaced(position)
        return f"{_placement(position, unplaced[0]).instruction} Units left: {len(unplaced)}."

    def place_form(self, position: Position, draft: Action) -> Form:
        filling, upcoming = Filling(position, draft, "place", "Place"), self.unplaced(position)[:1]
        hints, marks = [], []
        for unit in filling.units("unit", "Unit", self.units(position), proposed=upcoming):
            placement = _placement(position, unit)
            if (most := min(self.most_at_once(placement), 1 + len(self._alike(position, unit)))) > 1:
                filling.number("count", "How many, if they fit", 1, most, min(position.count(AT_ONCE) or 1, most))
            options = [_option(label, sure.surely) for label, sure in room_for(position, unit).items()]
            filling.hexes("to", "In hex", options)
            is_shown = any(_placement(position, other).instruction == placement.instruction for other in upcoming)
            hints = [] if is_shown else [placement.instruction]
            fellows = tuple(other.location for other in position.units_of(unit.force) if other.on_map)
            marks = [Mark("hexes", fellows, "good")] if fellows else []
        return filling.form(hints=hints, marks=marks)

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        return dict.fromkeys(_placement(position, unit).hexes, 0) if unit.id in _offered(position, self) else {}

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        return Action("place", {"unit": (unit.id,), "to": (label,)}) if unit.id in _offered(position, self) else None

    def on_place(self, play: Play, picks: Picked) -> None:
        unit, label = play.now.unit(picks.one("unit")), picks.one("to")
        placement = _placement(play.now, unit)
        breaches = [] if label in placement.hexes else [placement.instruction]
        if not _has_room(play.now, unit, label).possibly:
            breaches.append(Note(hooks(play.now).stacking_case, f"Hex {label} has no room for it."))
        play.check(breaches)
        self.put(play, unit, label)
        if count := picks.number("count"):
            play.note(AT_ONCE, count)
            for _ in range(count - 1):
                self._follow(play, unit, label)

    def put(self, play: Play, unit: Unit, label: Hex) -> None:
        play.move(unit, label)
        play.log(f"{play.now.name(unit)} sets up in {label}.")

    def _alike(self, position: Position, unit: Unit) -> list[Unit]:
        others = (other for other in self.unplaced(position) if other.id != unit.id)
        return [other for other in others if other.force == unit.force and other.face == unit.face]

    def _follow(self, play: Play, leader: Unit, label: Hex) -> None:
        for unit in self._alike(play.now, leader)[:1]:
            if label in _placement(play.now, unit).hexes and _has_room(play.now, unit, label).possibly:
                self.put(play, unit, label)


@dataclass(frozen=True)
class Deploy(Placing, kind="deploy"):
    side: str

    def run(self, play: Play) -> None:
        if not self.units(play.now):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return (self.side,)

    def units(self, position: Position) -> list[Unit]:
        forces = position.scenario.forces_of(self.side)
        free = [force.id for force in forces if force.zone and (force.is_initial or force.pool)]
        units = [unit for unit in position.units_of(*free) if unit.on_map or unit.location == SET_UP]
        return sorted(units, key=lambda unit: free.index(unit.force))

    def describe(self, position: Position) -> Prompt:
        title = f"{position.side_name(self.side)} set-up"
        moves = _moves_before_the_game(position, self.units(position))
        if self.unplaced(position):
            return Prompt(title, self.next_instruction(position), notes=moves)
        faults = tuple(hooks(position).set_up_breaches(position, self.side))
        return Prompt(title, "Every unit is placed. You may still shift any of them.", notes=faults + moves)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        return self.place_form(position, draft), Form("ready", "Finish set-up")

    def on_ready(self, play: Play, picks: Picked) -> None:
        if unplaced := self.unplaced(play.now):
            case = _placement(play.now, unplaced[0]).instruction.case
            play.check([Note(case, f"Units that have not been placed: {len(unplaced)}.")])
        else:
            play.check(hooks(play.now).set_up_breaches(play.now, self.side))
        play.done()


def in_its_zone(position: Position, unit: Unit, verb: str = "Set up") -> Placement:
    force = position.scenario.listed(unit.force)
    hexes = zone_hexes(position, force.zone) if force.zone else {}
    return Placement(hexes, Note(force.case, f"{verb} the {force.name} {force.zone.text if force.zone else ''}."))


@remembered
def zone_hexes(position: Position, zone: Zone) -> dict[Hex, Maybe]:
    """The hexes that may be in a zone."""
    labels = [
        label
        for label in sorted(zone.on(position.board.grid))
        if not position.setting.prohibits(position.board.terrain(label))
    ]
    inside = {label: hooks(position).in_region(position, zone, label) if zone.region else YES for label in labels}
    return {label: within for label, within in inside.items() if within.possibly}


@remembered
def room_for(position: Position, unit: Unit) -> dict[Hex, Maybe]:
    """The hexes in which it may be put as the others now stand."""
    placement = _placement(position, unit)
    tight = placement.tight.union(position.stacks) if isinstance(placement, PlacementInStacks) else placement.hexes
    asked = {
        label: sure & _has_room(position, unit, label) for label, sure in placement.hexes.items() if label in tight
    }
    return {label: sure for label, sure in {**placement.hexes, **asked}.items() if sure.possibly}


def _moves_before_the_game(position: Position, units: list[Unit]) -> tuple[Note, ...]:
    forces = map(position.scenario.listed, dict.fromkeys(unit.force for unit in units))
    return tuple(
        Note(force.case, f"The {force.name} may go anywhere {force.zone.text}.")
        for force in forces
        if force.zone and force.zone.points
    )


@cache
def _option(label: Hex, is_sure: bool) -> Option:
    """A blank map offers thousands at every tap."""
    return Option(label, unchecked=not is_sure)


@remembered
def _offered(position: Position, step: Placing) -> frozenset[str]:
    return frozenset(unit.id for unit in step.units(position))


@remembered
def _placement(position: Position, unit: Unit) -> Placement:
    return hooks(position).placement(position, unit)


def _has_room(position: Position, unit: Unit, label: Hex) -> Maybe:
    return hooks(position).has_room(position, unit, label)
