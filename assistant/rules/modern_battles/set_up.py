"""3.0 Setting Up the Game."""

from collections.abc import Mapping
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.game import Force, Scenario
from assistant.hexes import Hex
from assistant.rules.modern_battles.movement import crowded_hexes, stacking_breach
from assistant.units import SET_UP, Unit
from protocol.prompts import Action, Form, Note, Option, Prompt


def set_up_steps(scenario: Scenario) -> tuple[Step, ...]:
    initial = [force for force in scenario.forces if not force.turn and not force.paradrop]
    fixed = [LayOut()] if any(label for force in initial for _, label in force.counters) else []
    return (*fixed, *(Deploy(force.id) for force in initial if force.zone))


@dataclass(frozen=True)
class LayOut(Step, kind="mb.lay-out"):
    def sides(self, position: Position) -> tuple[str, ...]:
        return position.all_sides

    def describe(self, position: Position) -> Prompt:
        return Prompt("Set up", "If you play with cardboard, put the counters on the map as shown, untried side up.")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        return (Form("ready", "Start"),)

    def on_ready(self, play: Play, picks: Picked) -> None:
        play.done()


@dataclass(frozen=True)
class Deploy(Step, kind="mb.deploy"):
    force: str

    def sides(self, position: Position) -> tuple[str, ...]:
        return (position.scenario.side_of(self._force(position).nation).id,)

    def describe(self, position: Position) -> Prompt:
        force = self._force(position)
        where = f"Set up {self._where(position)} ({force.case})."
        return Prompt(f"Set up the {force.name}", f"{where} Units left to place: {len(self._unplaced(position))}.")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "place", "Place")
        filling.units("unit", "Unit", self._units(position), proposed=self._unplaced(position)[:1])
        filling.hexes("to", "In hex", map(Option, sorted(self._zone(position) - position.stacks.keys())))
        return filling.form(), Form("ready", "Finish set-up")

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        return dict.fromkeys(self._zone(position), 0) if unit.force == self.force else {}

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        return Action("place", {"unit": (unit.id,), "to": (label,)}) if unit.force == self.force else None

    def on_place(self, play: Play, picks: Picked) -> None:
        unit, label = play.now.unit(picks.one("unit")), picks.one("to")
        breaches = []
        if label not in self._zone(play.now):
            breaches.append(Note(self._force(play.now).case, f"These units set up {self._where(play.now)}."))
        if any(other.id != unit.id for other in play.now.stacks.get(label, ())):
            breaches.append(Note("5.31", f"Hex {label} already holds a unit."))
        play.check(breaches)
        play.move(unit, label)
        play.log(f"{play.now.name(unit)} sets up in {label}.")

    def on_ready(self, play: Play, picks: Picked) -> None:
        left = len(self._unplaced(play.now))
        unplaced = [Note(self._force(play.now).case, f"Units that have not been placed: {left}.")] if left else []
        play.check([*unplaced, *map(stacking_breach, crowded_hexes(play.now, play.side))])
        play.done()

    def _force(self, position: Position) -> Force:
        force = position.scenario.force(self.force)
        assert force is not None
        return force

    def _where(self, position: Position) -> str:
        zone = self._force(position).zone
        return "anywhere" if zone is None else zone.text if zone.outside else f"in {zone.text}"

    def _zone(self, position: Position) -> frozenset[Hex]:
        zone, board = self._force(position).zone, position.board
        labels = zone.on(board.grid) if zone else board.neighbours
        return frozenset(label for label in labels if not position.setting.prohibits(board.terrain(label)))

    def _units(self, position: Position) -> list[Unit]:
        return [unit for unit in position.state.units.values() if unit.force == self.force]

    def _unplaced(self, position: Position) -> list[Unit]:
        return [unit for unit in self._units(position) if unit.location == SET_UP]
