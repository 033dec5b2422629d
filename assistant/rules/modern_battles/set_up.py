"""3.0 Setting Up the Game."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.muster import Muster
from assistant.engine.options import ChooseOptions
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.game import Force
from assistant.hexes import Hex
from assistant.maybe import Maybe
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.reinforcements import zone_hexes
from assistant.rules.modern_battles.stacking import has_room
from assistant.rules.modern_battles.untried import ShowStrengths
from assistant.units import SET_UP, Unit
from protocol.prompts import Action, Form, Mark, Note, Option, Prompt


def preparations(position: Position) -> Iterator[Step]:
    """What a game needs even if its set-up is skipped. None of these is done twice."""
    yield ChooseOptions()
    yield from hooks(position).before_set_up(position)
    yield from map(Muster, position.scenario.set_up)


def set_up_steps(position: Position) -> Iterator[Step]:
    scenario, rules = position.scenario, hooks(position)
    yield from preparations(position)
    yield LayOut()
    for side in scenario.set_up:
        yield from rules.before_deploying(position, side)
        yield Deploy(side)
    yield ShowStrengths()


@dataclass(frozen=True)
class LayOut(Step, kind="mb.lay-out"):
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
class Deploy(Step, kind="mb.deploy"):
    """A side places its units in any order, and may shift them until it is done."""

    side: str

    def run(self, play: Play) -> None:
        if not self._units(play.now):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return (self.side,)

    def describe(self, position: Position) -> Prompt:
        title, unplaced = f"{position.side_name(self.side)} set-up", self._unplaced(position)
        if not unplaced:
            faults = tuple(hooks(position).set_up_breaches(position, self.side))
            return Prompt(title, "Every unit is placed. You may still shift any of them.", notes=faults)
        return Prompt(
            title, f"{_instruction(position.scenario.listed(unplaced[0].force))} Units left: {len(unplaced)}."
        )

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "place", "Place")
        hints, marks = [], []
        for unit in filling.units("unit", "Unit", self._units(position), proposed=self._unplaced(position)[:1]):
            open_hexes = {
                label: sure & has_room(position, unit, label) for label, sure in _zone(position, unit).items()
            }
            options = [Option(label, unchecked=not sure.surely) for label, sure in open_hexes.items() if sure.possibly]
            filling.hexes("to", "In hex", options)
            is_next = unit.force in [other.force for other in self._unplaced(position)[:1]]
            hints = [] if is_next else [_instruction(position.scenario.listed(unit.force))]
            fellows = tuple(other.location for other in position.units_of(unit.force) if other.on_map)
            marks = [Mark("hexes", fellows, "good")] if fellows else []
        return filling.form(hints=hints, marks=marks), Form("ready", "Finish set-up")

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        return dict.fromkeys(_zone(position, unit), 0) if unit in self._units(position) else {}

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        return Action("place", {"unit": (unit.id,), "to": (label,)}) if unit in self._units(position) else None

    def on_place(self, play: Play, picks: Picked) -> None:
        unit, label = play.now.unit(picks.one("unit")), picks.one("to")
        breaches = [] if label in _zone(play.now, unit) else [_instruction(play.now.scenario.listed(unit.force))]
        if not has_room(play.now, unit, label).possibly:
            breaches.append(Note(hooks(play.now).stacking_case, f"Hex {label} has no room for it."))
        play.check(breaches)
        play.move(unit, label)
        play.log(f"{play.now.name(unit)} sets up in {label}.")

    def on_ready(self, play: Play, picks: Picked) -> None:
        if unplaced := self._unplaced(play.now):
            case = play.now.scenario.listed(unplaced[0].force).case
            play.check([Note(case, f"Units that have not been placed: {len(unplaced)}.")])
        else:
            play.check(hooks(play.now).set_up_breaches(play.now, self.side))
        play.done()

    def _units(self, position: Position) -> list[Unit]:
        forces = [force.id for force in position.scenario.forces_of(self.side) if force.is_initial and force.zone]
        return sorted(position.units_of(*forces), key=lambda unit: forces.index(unit.force))

    def _unplaced(self, position: Position) -> list[Unit]:
        return [unit for unit in self._units(position) if unit.location == SET_UP]


def _zone(position: Position, unit: Unit) -> dict[Hex, Maybe]:
    zone = position.scenario.listed(unit.force).zone
    return zone_hexes(position, zone) if zone else {}


def _instruction(force: Force) -> Note:
    return Note(force.case, f"Set up the {force.name} {force.zone.text if force.zone else ''}.")
