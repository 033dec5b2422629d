"""What the three phases in which land units move have in common."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from assistant.engine.forms import Filling, Picked, Submitted
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.errors import Impossible
from assistant.hexes import Hex
from assistant.rules.common.hooks import hooks
from assistant.rules.common.marks import MOVED
from assistant.rules.objective_moscow.alliances import on_the_ground
from assistant.rules.objective_moscow.chapter import party_bar, warnings
from assistant.rules.objective_moscow.movement import transport
from assistant.rules.objective_moscow.movement.errands import Placing
from assistant.rules.objective_moscow.movement.forfeits import at_stake
from assistant.rules.objective_moscow.movement.march import March, carry_out
from assistant.rules.objective_moscow.movement.party import Party
from assistant.rules.objective_moscow.movement.reach import reach
from assistant.rules.objective_moscow.movement.stacking import counted_in, stacking_bar
from assistant.rules.objective_moscow.phase import Phase
from assistant.rules.objective_moscow.supply import status
from assistant.rules.objective_moscow.units import is_hq, is_on_the_ground
from assistant.units import HELD, Unit
from protocol.prompts import Action, Form, Mark, Note

VERBS = ("move", "move-by-path")
LONGEST_PATH, TALLEST_STACK = 30, 12
FARTHEST = 16
"""In hexes, for a headquarters with its bonus on a road."""


@dataclass(frozen=True)
class Moving(Phase):
    marks: ClassVar[tuple[str, ...]] = ()
    """What it puts on a unit that moves, besides `MOVED`."""

    def phase_bar(self, position: Position, unit: Unit) -> Note | None:
        """Why a unit that is free to move may not in this kind of phase."""
        return None

    def party_bar(self, position: Position, units: Sequence[Unit]) -> Note | None:
        """Why units that could each move may not all."""
        return None

    def must_ride(self, unit: Unit) -> bool:
        """Whether it may move only if a headquarters carries it."""
        return False

    def ending(self, position: Position) -> Form:
        (side,) = self.sides(position)
        losses = at_stake(position, side)
        return Form("end-phase", "End movement, and lose units" if losses else "End movement", hints=tuple(losses))

    def mover_bar(self, position: Position, unit: Unit) -> Note | None:
        if unit.side not in self.sides(position) or not is_on_the_ground(unit):
            return Note("5.11", f"Only {position.side_name(self.sides(position)[0])} land units on the map move now.")
        if MOVED in unit.marks:
            return Note("5.13", f"{position.name_at(unit)} has already moved.")
        if self.must_ride(unit) and not self._has_transport(position, unit):
            return Note("5.0", f"{position.name_at(unit)} is not mechanized, and no headquarters can carry it.")
        return self.phase_bar(position, unit) or hooks(position).mover_bar(position, unit)

    def each_mover(self, position: Position) -> Iterator[Unit]:
        (side,) = self.sides(position)
        own = (unit for unit in position.state.units.values() if unit.side == side and MOVED not in unit.marks)
        return (
            unit for unit in own if unit.allowance and is_on_the_ground(unit) and not self.mover_bar(position, unit)
        )

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        move, by_path = (self._form(position, draft, verb) for verb in VERBS)
        errands = self.errand_forms(position, draft)
        if movers(position, self):
            return move, self.ending(position), *errands, by_path
        return *errands[:1], *[move] * (not errands), self.ending(position), *errands[1:], *[move] * bool(errands)

    def forms_with(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        if draft.verb == "move" or (draft.verb in VERBS and movers(position, self)):
            return (self._form(position, draft, draft.verb),)
        return self.forms(position, side, draft)

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        found = {} if self.mover_bar(position, unit) else self._party(position, [unit]).destinations(unit)
        for errand in _placings(position):
            found = {**errand.destinations(position, unit), **found}
        return found

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        by_land = Action("move", {"unit": (unit.id,), "to": (label,)}) if is_on_the_ground(unit) else None
        if by_land and not self.mover_bar(position, unit) and label in self._party(position, [unit]).destinations(unit):
            return by_land
        return next(filter(None, (each.carrying(position, unit, label) for each in _placings(position))), by_land)

    def on_move(self, play: Play, picks: Picked) -> None:
        position, taps = play.now, picks.all("to")
        units = [position.unit(unit_id) for unit_id in (*picks.all("unit"), *picks.all("with"))]
        if not is_on_the_ground(units[0]):
            raise Impossible(f"{position.name(units[0])} is not a land unit on the map.")
        if taps[-1] == units[0].location:
            raise Impossible(f"{position.name(units[0])} is already in {taps[-1]}.")
        marches = self._party(position, units).marches(taps)
        play.check(self._breaches(position, marches))
        self.before_moving(play, units)
        held = [unit for unit in units if HELD in unit.marks] if any(map(is_hq, units)) else []
        play.unmark(held, HELD)  # so that they are not seen to part on the way (10.3)
        carry_out(play, marches, *self.marks)
        play.mark(play.now.on_map(unit.id for unit in held), HELD)

    def on_move_by_path(self, play: Play, picks: Picked) -> None:
        self.on_move(play, picks)

    def before_moving(self, play: Play, units: Sequence[Unit]) -> None:
        return

    def hints(self, position: Position, side: str) -> list[Note]:
        """For the side's eyes, before it has picked a unit."""
        return []

    def _party(self, position: Position, units: Sequence[Unit]) -> Party:
        return Party(position, tuple(units), frozenset(unit.id for unit in units if self.must_ride(unit)))

    def _has_transport(self, position: Position, unit: Unit) -> bool:
        carriers = filter(transport.seats, on_the_ground(position)[unit.location])
        return transport.is_passenger(unit) and (
            bool(transport.rides(position, unit)) or any(not self.mover_bar(position, each) for each in carriers)
        )

    def _breaches(self, position: Position, marches: Sequence[March]) -> list[Note]:
        found = [self.mover_bar(position, each.unit) or self._march_bar(each) for each in marches]
        if not any(found):
            units, end = [each.unit for each in marches], marches[0].path[-1]
            found = [
                self.party_bar(position, units),
                party_bar(position, units, end),
                self._room_bar(position, units, end),
            ]
        return list(dict.fromkeys(filter(None, found)))

    def _room_bar(self, position: Position, units: Sequence[Unit], end: Hex) -> Note | None:
        """Stacking counts when the phase ends. Until then friends can make way, or a headquarters join them."""
        staying = [
            *units,
            *(each for each in counted_in(position, units[0].side, end) if self.mover_bar(position, each)),
        ]
        if not (bar := stacking_bar(position, end, staying)):
            return None
        headquarters = [each for each in movers(position, self) if is_hq(each) and each not in units]
        if not headquarters or stacking_bar(position, end, [*staying, headquarters[0]]):
            return bar
        near = (each for each in headquarters if position.board.distance(each.location, end) <= FARTHEST)
        return None if any(end in reach(position, each).hopeful.costs for each in near) else bar

    def _march_bar(self, march: March) -> Note | None:
        if self.must_ride(march.unit) and not march.carrier:
            name = march.position.name_at(march.unit)
            return Note("10.21", f"{name} moves now only if carried, to a hex that its headquarters enters.")
        return march.breach()

    def _form(self, position: Position, draft: Action, verb: str) -> Form:
        is_plain, is_seen = verb == "move", not isinstance(draft, Submitted)
        filling = Filling(position, draft, verb, "Move" if is_plain else "Move along a path")
        listed = movers(position, self) if is_seen and (is_plain or draft.verb == verb) else []
        units = filling.units("unit", "Unit", listed, among=position.state.units.values())
        if not units:
            return filling.form("" if is_plain else "Move", hints=self.hints(position, self.sides(position)[0]))
        if bar := self.mover_bar(position, units[0]):
            filling.hexes("to", "To")
            return filling.form(notes=[bar])
        units += self._companions(filling, units[0])
        options = self._party(position, units).options() if is_seen else []
        if is_plain:
            taps = filling.hexes("to", "To", options)
        else:
            taps = filling.path("to", "Hexes on the way, and the last", options, LONGEST_PATH)
        hints = reach(position, units[0]).working()
        if not (taps and is_seen) or taps[-1] == units[0].location:
            return filling.form("" if is_plain else "Move", hints=hints)
        marches = self._party(position, units).marches(taps)
        notes, marks = _consequences(position, marches)
        # A move that changes more than the unit's place waits for a second tap, so that its warnings are read first.
        submit = "Move" if notes or not is_plain else ""
        cost = Note("5.31", f"It goes to {taps[-1]}{marches[0].cost_words()}.")
        return filling.form(submit, notes=self._breaches(position, marches), marks=marks, hints=[*notes, cost, *hints])

    def _companions(self, filling: Filling, unit: Unit) -> list[Unit]:
        position = filling.position
        stack = [each for each in on_the_ground(position)[unit.location] if each.id != unit.id]
        if not (free := [each for each in stack if not self.mover_bar(position, each)]):
            return []
        held = [each for each in free if HELD in each.marks] if is_hq(unit) else []
        held += [each for each in free if transport.seats(each)][:1] if self.must_ride(unit) else []
        return filling.units("with", "Together with", free, proposed=held, most=TALLEST_STACK, optional=True)


@remembered
def movers(position: Position, step: Moving) -> list[Unit]:
    return list(step.each_mover(position))


@remembered
def _placings(position: Position) -> list[Placing]:
    return [errand for errand in hooks(position).errands if isinstance(errand, Placing)]


def _consequences(position: Position, marches: Sequence[March]) -> tuple[list[Note], list[Mark]]:
    unit, end = marches[0].unit, marches[0].path[-1]
    notes = [note for each in marches for note in warnings(position, each.unit, each.path[1:])]
    cuts, marks = status.cut_by_move(position, unit, end, [each.unit for each in marches[1:]])
    if bar := stacking_bar(position, end, [*(each.unit for each in marches), *counted_in(position, unit.side, end)]):
        notes.append(Note(bar.case, f"{bar.text} Any more are lost when the phase ends."))
    arrows = [Mark("arrow", path) for path in dict.fromkeys(each.path for each in marches)]
    return list(dict.fromkeys([*notes, *cuts])), [*arrows, *marks]
