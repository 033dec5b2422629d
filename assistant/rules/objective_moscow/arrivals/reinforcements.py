"""15.2 Reinforcements, which come in their side's Replacement Phase."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from assistant.engine.forms import Picked
from assistant.engine.muster import Muster, is_mustered_at_the_start
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import State, Step
from assistant.game import Force, Scenario
from assistant.hexes import Hex
from assistant.plurals import counted
from assistant.rules.common.hooks import Way, hooks
from assistant.rules.common.marks import FOR_NOW
from assistant.rules.common.set_up import Placing, room_for
from assistant.rules.objective_moscow.arrivals.schedule import due_units
from assistant.rules.objective_moscow.chapter import Chapter, travel
from assistant.rules.objective_moscow.marks import REPLACEMENT
from assistant.rules.objective_moscow.units import is_land
from assistant.switches import Ruling, Switch
from assistant.units import Unit
from protocol.prompts import Action, Form, Note, Prompt
from protocol.views import Entry

BY_RAIL = 10
CAME_BY_RAIL = FOR_NOW + "came-by-rail"
CALLED_UP = "called-up/"
"""With a force, that the owner has been asked for its counters."""
TEN_BY_RAIL = Ruling(
    "ten-by-rail",
    "19.25",
    on="Any number of Chinese reinforcements arrive. The limit of ten is that on rail movement.",
    off="No more than ten Chinese land units arrive in a Game-Turn.",
)


@dataclass(frozen=True)
class CallUp(Step, kind="om.call-up"):
    """Unlisted counters are asked for once: before the set-up, or when the first instalment is due (20.32)."""

    before_the_game: str = ""
    """The side that is mustered then."""

    def run(self, play: Play) -> None:
        position, side = play.now, self.before_the_game or play.state.phasing
        due = (force for force in position.scenario.forces_of(side) if self._is_due(play.state, force))
        unlisted = tuple(force.id for force in due if force.rosters and not position.count(CALLED_UP + force.id))
        for force in unlisted:
            play.note(CALLED_UP + force, 1)
        play.done(Muster(side, unlisted))

    def _is_due(self, state: State, force: Force) -> bool:
        if self.before_the_game:
            return is_mustered_at_the_start(state, force)
        return bool(force.turns) and force.turn <= state.turn


@dataclass(frozen=True)
class FillBoxes(Step, kind="om.fill-boxes"):
    """20.33 There is nothing to choose about a unit that arrives off the map."""

    def run(self, play: Play) -> None:
        position = play.now
        for force in position.scenario.all_forces:
            if force.box and (units := [unit for unit in due_units(position) if unit.force == force.id]):
                for unit in units:
                    play.move(unit, force.box)
                name = f"{position.game.nations[force.nation].name} {force.name}"
                box = position.game.own_boxes[force.box]
                play.log(f"The {name} arrive in the {box}: {counted(len(units), 'unit')}.", force.case)
        play.done()


@dataclass(frozen=True)
class Reinforce(Placing, kind="om.reinforce"):
    def run(self, play: Play) -> None:
        if not self.units(play.now):
            play.done()

    def units(self, position: Position) -> list[Unit]:
        units = [unit for unit in due_units(position) if position.scenario.listed(unit.force).zone]
        is_full = not position.is_on(TEN_BY_RAIL) and (position.count(CAME_BY_RAIL) or 0) >= BY_RAIL
        return [unit for unit in units if not (is_full and _comes_by_rail(unit))]

    def describe(self, position: Position) -> Prompt:
        notes = [position.citing(TEN_BY_RAIL)] * (sum(map(_comes_by_rail, self.units(position))) > BY_RAIL)
        notes.append(Note("15.2", "They may come into an Enemy Zone of Control, or wait for a later turn."))
        title = f"{position.side_name(position.state.phasing)} reinforcements"
        return Prompt(title, self.next_instruction(position), notes=tuple(notes))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        forms = [self.place_form(position, draft), Form("end-phase", "Hold the rest back")]
        if len(fixed := self._with_one_hex(position)) > 1:
            forms.append(Form("place-fixed", f"Bring on the {len(fixed)} that have only one hex"))
        return tuple(forms)

    def put(self, play: Play, unit: Unit, label: Hex) -> None:
        play.log(f"{play.now.name(unit)} arrives in {label}.", "15.2", path=(label,))
        if _comes_by_rail(unit):
            play.note(CAME_BY_RAIL, (play.now.count(CAME_BY_RAIL) or 0) + 1)
        travel(play, unit, [label], Way.MOVE)

    def on_place_fixed(self, play: Play, picks: Picked) -> None:
        for unit in self._with_one_hex(play.now):
            for label in room_for(play.now, unit):
                self.put(play, unit, label)

    def on_end_phase(self, play: Play, picks: Picked) -> None:
        play.log(f"Reinforcements held back: {len(self.units(play.now))}.", "15.2")
        play.done()

    def _with_one_hex(self, position: Position) -> list[Unit]:
        """As the Norwegians have."""
        rules, scenario = hooks(position), position.scenario
        named = (unit for unit in self.units(position) if scenario.listed(unit.force).has_hexes)
        return [unit for unit in named if len(rules.placement(position, unit).hexes) == 1 and room_for(position, unit)]


def _comes_by_rail(unit: Unit) -> bool:
    return unit.nation == "chinese" and is_land(unit)


class Reinforcements(Chapter):
    switches = (TEN_BY_RAIL,)

    def switches_in(self, scenario: Scenario) -> Iterable[Switch]:
        forces = scenario.forces if scenario.sides_with("chinese") else ()  # they are read only when asked for
        return self.switches if any(force.turn and force.nation == "chinese" for force in forces) else ()

    def main_steps(self, position: Position) -> Iterable[Step]:
        return (CallUp(), FillBoxes(), Reinforce()) if position.state.phase == REPLACEMENT else ()

    def to_do(self, position: Position) -> Iterator[Entry]:
        if position.state.phase == REPLACEMENT and (units := Reinforce().units(position)):
            yield Entry("Reinforcements that may come on", str(len(units)), "15.2")
