"""What must hold for a unit, or a stack, to go somewhere by one means."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING

from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.maybe import NO, Maybe
from assistant.rules.common.hooks import hooks
from assistant.rules.common.marks import MOVED
from assistant.rules.objective_moscow.air.conditions import Condition, holds
from assistant.rules.objective_moscow.chapter import party_bar
from assistant.rules.objective_moscow.movement.stacking import counted_in, stacking_bar
from assistant.units import Location, Unit
from protocol.prompts import Note, Option

if TYPE_CHECKING:
    from assistant.rules.objective_moscow.strategic.means import Means


@remembered
def places_for(position: Position, means: "Means", party: tuple[Unit, ...]) -> tuple[list[Option], list[Option]]:
    """The hexes and the boxes that they can all go to."""
    start = holds(condition for unit in party for condition in setting_out(position, means, unit))
    ends = dict(ends_for(position, means, party[0])) if start.possibly else {}
    for theirs in (ends_for(position, means, unit) for unit in party[1:]):
        ends = {end: theirs[end] if legal.value else legal for end, legal in ends.items() if end in theirs}
    for end in ends.keys() & position.stacks if party[1:] else ():
        ends[end] = holds(together(position, means, party, end))
    is_sure, board = start.surely, position.board.neighbours
    found = [_option(end, not (is_sure and legal.value)) for end, legal in ends.items() if legal.value is not False]
    return [each for each in found if each.value in board], [each for each in found if each.value not in board]


@cache
def _option(place: Location, unchecked: bool) -> Option:
    """A blank map has thousands."""
    return Option(place, unchecked=unchecked)


def together(position: Position, means: "Means", party: Sequence[Unit], place: Location) -> Iterator[Condition]:
    each = (condition for unit in party for condition in conditions(position, means, unit, place))
    if len(party) == 1:
        yield from each
        return
    # A headquarters among them makes room that a division would not find alone (8.11).
    yield from (condition for condition in each if condition.otherwise != no_room(place))
    yield from (limit.allows(position, len(party)) for limit in means.limits(position, party[0], place))
    there = [unit for unit in counted_in(position, party[0].side, place) if unit not in party]
    if place in position.board and (
        bar := stacking_bar(position, place, [*party, *there]) or party_bar(position, party, place)
    ):
        yield Condition(NO, bar)


@remembered
def ends_for(position: Position, means: "Means", unit: Unit) -> Mapping[Location, Maybe]:
    return means.ends(position, unit)


def setting_out(position: Position, means: "Means", unit: Unit) -> Iterator[Condition]:
    yield from means.starting(position, unit)
    if bar := hooks(position).mover_bar(position, unit):
        yield Condition(NO, bar)
    elif MOVED in unit.marks:
        yield Condition(NO, Note("4.2", f"{position.name_at(unit)} has moved in this phase."))


def conditions(position: Position, means: "Means", unit: Unit, place: Location) -> Iterator[Condition]:
    yield from setting_out(position, means, unit)
    yield from means.arriving(position, unit, place)
    if place == unit.location:
        yield Condition(NO, Note("9.0", "It is there already."))


def no_room(label: Hex) -> Note:
    return Note("8.0", f"{label} has no room for it.")
