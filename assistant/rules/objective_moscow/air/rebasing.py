"""11.31, 11.65, 11.71 Aircraft that are forced to find another base."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.state import Step
from assistant.hexes import Hex
from assistant.maybe import Maybe, known
from assistant.rules.common.hooks import Way
from assistant.rules.objective_moscow.air import airfields
from assistant.rules.objective_moscow.air.conditions import Condition, breaches, holds, options, remarks
from assistant.rules.objective_moscow.air.routes import in_range
from assistant.rules.objective_moscow.chapter import eliminate
from assistant.rules.objective_moscow.marks import AIRBORNE
from assistant.rules.objective_moscow.movement.sight import public_name
from assistant.rules.objective_moscow.strategic import grid
from assistant.switches import Ruling
from assistant.units import Location, Unit
from protocol.prompts import Action, Form, Mark, Note, Option, Prompt

FLED = "forced-to-ferry"
STRANDED = "stranded"
"""It had nowhere to go, so its owner is not asked again in this Player-Turn."""

STAYS_PUT = Ruling(
    "stranded-aircraft-stay",
    "11.31",
    on="An aircraft that must ferry and has no base to go to stays, and is lost only if its own base falls.",
    off="An aircraft that must ferry and has no base to go to is eliminated.",
)


def relocation(position: Position, flight: Sequence[Unit], place: Location) -> Iterator[Condition]:
    """For aircraft to change their base to a hex or a box."""
    elsewhere = all(airfields.home(position, unit) != place for unit in flight)
    yield Condition(known(elsewhere), Note("9.4", "A ferry flight goes to another base."))
    yield from airfields.basing(position, flight, place) if place in position.board else grid.boxing(flight, place)


@dataclass(frozen=True)
class Rebase(Step, kind="om.rebase"):
    side: str
    leaving: tuple[tuple[str, Hex], ...]
    """Each aircraft with the hex that it must leave."""
    case: str
    within_range: bool

    def waiting(self, position: Position) -> list[Unit]:
        units = ((position.unit(unit_id), label) for unit_id, label in self.leaving)
        return [unit for unit, label in units if unit.location == label and not self._stays(unit)]

    def _stays(self, unit: Unit) -> bool:
        return STRANDED in unit.marks and not self.within_range

    def run(self, play: Play) -> None:
        position, waiting = play.now, self.waiting(play.now)
        if not waiting:
            play.done()
        elif airfields.are_entered(position):
            refuges = {unit.id: self._some_refuges(position, unit) for unit in waiting}
            only = {place for places in refuges.values() for place in places}
            if trapped := [unit for unit in waiting if not refuges[unit.id]]:
                play.push()
                self._strand(play, trapped)
            elif len(only) == 1 and holds(self._conditions(position, waiting, min(only))).surely:
                play.done()
                self._fly(play, waiting, min(only))

    def sides(self, position: Position) -> tuple[str, ...]:
        return (self.side,)

    def describe(self, position: Position) -> Prompt:
        hexes = tuple(dict.fromkeys(unit.location for unit in self.waiting(position)))
        where = "within their range" if self.within_range else "at any distance"
        return Prompt(
            f"{position.side_name(self.side)} aircraft must find another base",
            notes=(Note(self.case, f"Those in {', '.join(hexes)} fly to a Friendly airbase {where}."),),
            marks=(Mark("hexes", hexes, "warn"),),
        )

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        waiting, filling = self.waiting(position), Filling(position, draft, "rebase", "Fly to another base")
        together = waiting if any(self.each_base(position, waiting)) else waiting[:1]
        notes = []
        if flight := filling.units("units", "Aircraft", waiting, proposed=together, most=len(waiting)):
            boxes = [Option(box) for box in self._boxes(position, flight)]
            if place := grid.pick_place(filling, options(_bases(position, self, tuple(flight))), boxes):
                notes = remarks(self._conditions(position, flight, place))
        return filling.form("Fly", notes=notes), Form("no-base", "There is no base for them")

    def on_rebase(self, play: Play, picks: Picked) -> None:
        flight, place = [play.now.unit(unit_id) for unit_id in picks.all("units")], grid.picked_place(picks)
        play.check(breaches(self._conditions(play.now, flight, place)))
        self._fly(play, flight, place)

    def on_no_base(self, play: Play, picks: Picked) -> None:
        position, waiting = play.now, self.waiting(play.now)
        play.check(
            Note(self.case, f"{position.name_at(unit)} has a base to fly to.")
            for unit in waiting
            if self._boxes(position, [unit]) or any(legal.surely for _, legal in self.each_base(position, [unit]))
        )
        self._strand(play, waiting)

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        return dict.fromkeys(_bases(position, self, (unit,)), 0) if unit in self.waiting(position) else {}

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        return Action("rebase", {"units": (unit.id,), "to": (label,)}) if unit in self.waiting(position) else None

    def _conditions(self, position: Position, flight: Sequence[Unit], place: Location) -> Iterator[Condition]:
        for unit in flight if self.within_range else ():
            too_far = Note("11.65", f"{place} is beyond the range of {position.name(unit)}.")
            yield Condition(in_range(position, unit, unit.location, place), too_far)
        yield from relocation(position, flight, place)

    def each_base(self, position: Position, flight: Sequence[Unit]) -> Iterator[tuple[Hex, Maybe]]:
        labels = airfields.other_bases(position, flight) if flight else ()
        found = ((label, holds(self._conditions(position, flight, label))) for label in labels)
        return ((label, legal) for label, legal in found if legal.possibly)

    def _some_refuges(self, position: Position, unit: Unit) -> list[Location]:
        """Enough to tell whether it has a choice."""
        return [*dict(islice(self.each_base(position, [unit]), 2)), *self._boxes(position, [unit])]

    def _boxes(self, position: Position, flight: Sequence[Unit]) -> list[Location]:
        return [] if self.within_range else grid.open_boxes(position, flight)

    def _fly(self, play: Play, flight: Sequence[Unit], place: Location) -> None:
        airfields.remember_bases(play)
        play.unmark(flight, AIRBORNE)
        for unit in flight:
            play.log(f"{play.now.name_at(unit)} is forced to fly to {grid.title(play.now, place)}.", self.case)
            grid.arrive(play, unit, place, Way.FLIGHT, *(() if self.within_range else (FLED,)))

    def _strand(self, play: Play, units: Sequence[Unit]) -> None:
        if not self.within_range:
            play.cite(play.now.citing(STAYS_PUT))
        for unit in units:
            if self.within_range:
                eliminate(play, unit, "11.65", "it has no base within range")
            elif play.now.is_on(STAYS_PUT):
                play.log(f"{public_name(play.now, unit)} has no other base, and stays in {unit.location}.", self.case)
                play.move(unit, unit.location, FLED, STRANDED)
            else:
                eliminate(play, unit, self.case, "it has no other base to fly to")


@remembered
def _bases(position: Position, step: Rebase, flight: tuple[Unit, ...]) -> dict[Hex, Maybe]:
    return dict(step.each_base(position, flight))
