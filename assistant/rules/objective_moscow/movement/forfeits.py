"""What a side stands to lose when its movement phase ends: overstacked units (8.0), and lone ones (11.93)."""

from collections.abc import Sequence

from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.rules.common.marks import MOVED
from assistant.rules.objective_moscow.marks import LAND, MECHANIZED, REDEPLOYED
from assistant.rules.objective_moscow.movement import lone_units
from assistant.rules.objective_moscow.movement.stacking import counted_in, overstacked
from assistant.units import Unit
from protocol.prompts import Note

WAIVED = "waived/"
"""With a hex, the units that the players have let stand in it, so that they are not asked again."""


@remembered
def over_the_limit(position: Position, side: str) -> list[Hex]:
    """A stack that was set up or placed too tall counts only once its owner has had the chance to part it."""
    is_free = position.state.phase in (LAND, MECHANIZED)
    stacks = {label: counted_in(position, side, label) for label in overstacked(position, side)}
    return [
        label
        for label, stack in stacks.items()
        if (is_free or any(unit.marks & {MOVED, REDEPLOYED} for unit in stack))
        and position.word(WAIVED + label) != roll_call(stack)
    ]


def roll_call(stack: Sequence[Unit]) -> str:
    return " ".join(sorted(unit.id for unit in stack))


@remembered
def at_stake(position: Position, side: str) -> list[Note]:
    """Every side may read these, so they count units and name only one that stands alone."""
    crowded = over_the_limit(position, side)
    notes = [Note("8.0", f"Overstacked: {', '.join(crowded)}. The excess is lost when the phase ends.")] * bool(crowded)
    for unit, reached in lone_units.exposed(position):
        if unit.side == side:
            verb = "is" if reached.surely else "may be"
            text = (
                f"The unit in {unit.location} {verb} alone in an enemy Zone of Control, and lost when the phase ends."
            )
            notes.append(Note(lone_units.case_of(unit), text))
    return notes
