"""4.3, 10.22 The Reaction Phase."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.rules.common.marks import FOR_NOW
from assistant.rules.objective_moscow.alliances import SOVIET, friendly_sides
from assistant.rules.objective_moscow.movement.forfeits import at_stake
from assistant.rules.objective_moscow.movement.moving import Moving
from assistant.rules.objective_moscow.movement.ratings import (
    ALERTED,
    NEAR,
    army_headquarters,
    is_near_the_phasing_side,
    radius,
    rating,
)
from assistant.rules.objective_moscow.units import is_mechanized
from assistant.units import Unit
from protocol.prompts import Note, Prompt

REACTED = "reacted"
ORDERED = f"{FOR_NOW}ordered/"
"""With a side, the hex that each of its units has reacted from in this phase."""


def reacting_sides(position: Position) -> list[str]:
    return [side for side in position.all_sides if side not in friendly_sides(position, position.state.phasing)]


@dataclass(frozen=True)
class Reaction(Moving, kind="om.reaction"):
    side: str
    marks = (REACTED,)

    def run(self, play: Play) -> None:
        if not (_alerted(play.now, self.side) and any(self.each_mover(play.now))):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return (self.side,)

    def describe(self, position: Position) -> Prompt:
        text = "Each army HQ near the enemy may move as many mechanized units as its Rating, at half their allowance."
        return Prompt(f"{position.side_name(self.side)} reaction", text, notes=tuple(at_stake(position, self.side)))

    def hints(self, position: Position, side: str) -> list[Note]:
        alerted = _alerted(position, side)
        notes = [
            Note("10.24", f"{position.name_at(unit)} has a Rating of {rating(position, unit)}.") for unit in alerted
        ]
        return notes + [Note("10.23", "The radius has not been entered, so it is unchecked.")] * (
            radius(position, side) is None
        )

    def must_ride(self, unit: Unit) -> bool:
        return not is_mechanized(unit)

    def phase_bar(self, position: Position, unit: Unit) -> Note | None:
        if REACTED in unit.marks:
            return Note("4.3", f"{position.name_at(unit)} has already reacted in this Game-Turn.")
        if not _commanders(position, self.side, unit.location):
            return Note("10.23", f"Hex {unit.location} is within the radius of no army HQ that may react.")
        has_two_fronts = self.side == SOVIET and len(position.all_sides) > 2
        if has_two_fronts and not is_near_the_phasing_side(position, unit.location):
            phasing = position.side_name(position.state.phasing)
            return Note("4.3", f"Hex {unit.location} is more than {NEAR} hexes from any {phasing} unit.")
        return self.party_bar(position, [unit])

    def party_bar(self, position: Position, units: Sequence[Unit]) -> Note | None:
        earlier, more = tuple(position.word(ORDERED + self.side).split()), tuple(unit.location for unit in units)
        if _most_ordered(position, self.side, earlier + more) < _most_ordered(position, self.side, earlier) + len(more):
            return Note("10.24", "That is more units than the Reaction Ratings within reach allow.")
        return None

    def before_moving(self, play: Play, units: Sequence[Unit]) -> None:
        earlier = play.now.word(ORDERED + self.side).split()
        play.note(ORDERED + self.side, " ".join([*earlier, *(unit.location for unit in units)]))


@remembered
def _alerted(position: Position, side: str) -> dict[Unit, frozenset[Hex] | None]:
    """The headquarters that may react, each with the hexes in its radius if that is known."""
    reach, own = radius(position, side), (unit for unit in army_headquarters(position) if unit.side == side)
    starts = {unit: label for unit in own if (label := position.word(ALERTED + unit.id)) in position.board}
    return {
        unit: None if reach is None else position.board.grid.around([label], reach) for unit, label in starts.items()
    }


@remembered
def _commanders(position: Position, side: str, label: Hex) -> list[Unit]:
    return [unit for unit, hexes in _alerted(position, side).items() if hexes is None or label in hexes]


@remembered
def _most_ordered(position: Position, side: str, starts: tuple[Hex, ...]) -> int:
    """How many of the units in these hexes the Ratings can cover.

    Radii overlap, and nobody should have to say which headquarters moves which unit, so this finds the best matching.
    """
    given: dict[tuple[str, int], Hex] = {}

    def place(label: Hex, tried: set[tuple[str, int]]) -> bool:
        for unit in _commanders(position, side, label):
            for order in ((unit.id, number) for number in range(rating(position, unit) or 0)):
                if order not in tried:
                    tried.add(order)
                    if order not in given or place(given[order], tried):
                        given[order] = label
                        return True
        return False

    return sum(place(label, set()) for label in starts)
