"""18.1, 18.2 What the set-up has besides each side's own deployment."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from assistant.engine.forms import Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import SET_UP_PHASE, Step
from assistant.game import NEUTRAL, Scenario
from assistant.rules.common.hooks import Placement
from assistant.rules.common.set_up import Placing, room_for
from assistant.rules.objective_moscow.alliances import CHINESE, NORTH_KOREA, SOVIET, US
from assistant.rules.objective_moscow.arrivals.regions import area_of, check_region
from assistant.rules.objective_moscow.arrivals.schedule import ADDITIONAL_FORCES, FollowOptions, add_optional_forces
from assistant.rules.objective_moscow.chapter import Chapter, Closure
from assistant.switches import Switch
from assistant.units import SET_UP, Unit
from protocol.prompts import Action, Form, Note, Prompt


@dataclass(frozen=True)
class PlaceNeutrals(Placing, kind="om.place-neutrals"):
    """19.23, 19.33 The Soviet player and the Neutral's other neighbour take turns, a unit each."""

    force: str

    def run(self, play: Play) -> None:
        if not self.units(play.now):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        neighbour = CHINESE if position.scenario.listed(self.force).nation == NORTH_KOREA else US
        side = (SOVIET, neighbour)[sum(unit.on_map for unit in position.units_of(self.force)) % 2]
        return (side,) if side in position.all_sides else position.all_sides

    def units(self, position: Position) -> list[Unit]:
        return [unit for unit in position.units_of(self.force) if unit.location == SET_UP]

    def most_at_once(self, placement: Placement) -> int:
        return 1

    def describe(self, position: Position) -> Prompt:
        player = " or ".join(map(position.side_name, self.sides(position)))
        return Prompt("Neutral set-up", f"The {player} player places one unit. {self.next_instruction(position)}")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        return self.place_form(position, draft), Form("leave-off", "Leave the rest off the map")

    def on_leave_off(self, play: Play, picks: Picked) -> None:
        units, case = self.units(play.now), play.now.scenario.listed(self.force).case
        if any(room_for(play.now, unit) for unit in units):
            play.check([Note(case, f"Units that have not been placed: {len(units)}.")])
        play.log(f"Neutral units left off the map: {len(units)}.", case)
        play.done()


class SetUp(Chapter):
    switches = (ADDITIONAL_FORCES,)

    def switches_in(self, scenario: Scenario) -> Iterable[Switch]:
        return self.switches if any(force.option == ADDITIONAL_FORCES.id for force in scenario.optional_forces) else ()

    def before_set_up(self, position: Position) -> Iterable[Step]:
        for force in position.scenario.all_forces:
            if force.zone:
                check_region(position.game, force.zone)
        return (FollowOptions(),)

    def after_set_up(self, position: Position) -> Iterable[Step]:
        forces = position.scenario.forces_of(NEUTRAL)
        return [PlaceNeutrals(force.id) for force in forces if force.zone and force.is_initial]

    def closures(self, position: Position, unit: Unit) -> Iterator[Closure]:
        if position.state.phase == SET_UP_PHASE and unit.side == CHINESE:
            abroad = area_of(position, "not-china").sure
            yield Closure(abroad, Note("19.22", "A move before the game stays in China."))

    def keep_in_step(self, play: Play) -> None:
        add_optional_forces(play)
