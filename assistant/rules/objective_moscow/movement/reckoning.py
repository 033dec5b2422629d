"""The losses at the end of a phase: 8.0 overstacked units, and 11.93 lone ones."""

from collections.abc import Collection
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.maybe import Maybe
from assistant.rules.objective_moscow.chapter import eliminate
from assistant.rules.objective_moscow.movement import lone_units
from assistant.rules.objective_moscow.movement.forfeits import WAIVED, over_the_limit, roll_call
from assistant.rules.objective_moscow.movement.moving import Moving, movers
from assistant.rules.objective_moscow.movement.phases import moving_step
from assistant.rules.objective_moscow.movement.rulings import LONE_UNITS_SHUN_ZONES
from assistant.rules.objective_moscow.movement.stacking import counted_in, stacking_bar
from assistant.rules.objective_moscow.units import CRUISE_MISSILE
from assistant.units import Unit
from protocol.prompts import Action, Form, Mark, Note, Prompt

_GO_BACK = Form("go-back", "Go back and move")


@dataclass(frozen=True)
class CheckStacking(Step, kind="om.stacking"):
    side: str
    follows_the_table = True

    def run(self, play: Play) -> None:
        if not over_the_limit(play.now, self.side):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return (self.side,)

    def describe(self, position: Position) -> Prompt:
        label = over_the_limit(position, self.side)[0]
        marks = (Mark("hexes", (label,), "bad", "overstacked"),)
        return Prompt(f"Hex {label} is overstacked", "Its owner picks what is lost (8.0).", marks=marks)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "lose", "Eliminate the excess")
        filling.units("unit", "Unit to lose", self._own(position))
        losing = filling.form("Remove it", hints=self._breaches(position))
        return losing, Form("waive", "Let them stand"), *[_GO_BACK] * bool(_unfinished(position, side))

    def removing(self, position: Position, gone: Collection[str]) -> Action | None:
        lost = tuple(unit.id for unit in self._own(position) if unit.id in gone)
        return Action("lose", {"unit": lost[:1]}) if lost else None

    def on_lose(self, play: Play, picks: Picked) -> None:
        eliminate(play, play.now.unit(picks.one("unit")), "8.0", "it is overstacked")

    def on_waive(self, play: Play, picks: Picked) -> None:
        label = over_the_limit(play.now, self.side)[0]
        play.check([Note("8.0", f"Hex {label} is overstacked.")])
        play.note(WAIVED + label, roll_call(counted_in(play.now, self.side, label)))

    def on_go_back(self, play: Play, picks: Picked) -> None:
        play.push(*_unfinished(play.now, self.side))

    def _own(self, position: Position) -> list[Unit]:
        stack = counted_in(position, self.side, over_the_limit(position, self.side)[0])
        return [unit for unit in stack if unit.side == self.side]

    def _breaches(self, position: Position) -> list[Note]:
        label = over_the_limit(position, self.side)[0]
        return list(filter(None, [stacking_bar(position, label, counted_in(position, self.side, label))]))


@dataclass(frozen=True)
class CheckLoneUnits(Step, kind="om.lone-units"):
    def run(self, play: Play) -> None:
        if not (exposed := lone_units.exposed(play.now)):
            return play.done()
        unit, reached = exposed[0]
        if not play.require(reached.needs) or _unfinished(play.now, unit.side):
            return play.push(LoneUnit(unit.id))
        _lose(play, unit)
        return play.push()


@dataclass(frozen=True)
class LoneUnit(Step, kind="om.lone-unit"):
    """Its owner can still save it, or the map does not say whether the zone reaches it."""

    unit: str
    follows_the_table = True

    def run(self, play: Play) -> None:
        if self._reached(play.now) is None:
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return (position.unit(self.unit).side,)

    def describe(self, position: Position) -> Prompt:
        unit = position.unit(self.unit)
        text = "It is lost if an enemy Zone of Control reaches its hex."
        marks = (Mark("hexes", (unit.location,), "bad", "alone"),)
        return Prompt(
            f"The unit in {unit.location} is alone", notes=(Note(lone_units.case_of(unit), text),), marks=marks
        )

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        return (
            Form("lose", "Eliminate it"),
            Form("waive", "Let it stand"),
            *[_GO_BACK] * bool(_unfinished(position, side)),
        )

    def removing(self, position: Position, gone: Collection[str]) -> Action | None:
        return Action("lose") if self.unit in gone else None

    def on_lose(self, play: Play, picks: Picked) -> None:
        play.done()
        _lose(play, play.now.unit(self.unit))

    def on_waive(self, play: Play, picks: Picked) -> None:
        unit, reached = play.now.unit(self.unit), self._reached(play.now)
        case = lone_units.case_of(unit)
        if reached is not None and reached.surely:
            play.check([Note(case, f"The unit in {unit.location} is alone in an enemy Zone of Control.")])
        else:
            play.log(f"The players say that no enemy Zone of Control reaches {unit.location}.", case)
        lone_units.spare(play, unit)
        play.done()

    def on_go_back(self, play: Play, picks: Picked) -> None:
        side = play.now.unit(self.unit).side
        play.done(*_unfinished(play.now, side), CheckStacking(side))

    def _reached(self, position: Position) -> Maybe | None:
        return next((reached for unit, reached in lone_units.exposed(position) if unit.id == self.unit), None)


def _lose(play: Play, unit: Unit) -> None:
    was_overrun = unit.face.type == CRUISE_MISSILE or play.now.word(lone_units.PASSED + unit.id)
    play.cite(*[play.now.citing(LONE_UNITS_SHUN_ZONES)] * (not was_overrun))
    lone_units.lose(play, unit)


def _unfinished(position: Position, side: str) -> list[Moving]:
    """The side's part of this phase, if it has units that may still move in it."""
    step = moving_step(position, side)
    return [step] if step and movers(position, step) else []
