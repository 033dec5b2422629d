"""A picture shows only the top of a stack. What is said here of the rest is a guess, and is flagged as one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.proposals import BENEATH, HQ_BOX, Remark, SeenMove
from assistant.units import Unit
from protocol.prompts import Action
from vision.pairing import cardboard

DEEP = 3
"""An army that stacks no higher than in pairs seldom hides a move, and a warning at every move would go unread."""
UNREAD = "Only the top of a stack can be seen. Check the marked stacks, and enter by hand any move that is not listed."


def carried_off(position: Position, absent: Iterable[Unit], paired: Mapping[Hex, Unit]) -> Iterator[SeenMove]:
    """Units whose hex is bare have most likely gone under the nearest of their stack that was seen elsewhere."""
    step, ends = position.step, {unit.id: label for label, unit in paired.items()}
    if step is None or step.follows_the_table:
        return  # there, a counter that has gone may be a loss
    for unit in absent:
        stack = cardboard(position)[unit.location]
        place = stack.index(unit)
        went = [ends[other.id] for other in (*stack[place:], *stack[:place][::-1]) if other.id in ends]
        if end := next((label for label in went if label in step.destinations(position, unit)), None):
            yield SeenMove(unit.id, unit.location, end, sure=False, guess=BENEATH)


def unread(position: Position, moves: Iterable[SeenMove]) -> Iterator[Remark]:
    """The movers' stacks after the moves. If every top agrees, any error leaves one of them a counter short."""
    ends = {move.unit: move.end for move in moves if position.unit(move.unit).on_map}
    sides = {position.unit(name).side for name in ends}
    stacks = [stack for stack in cardboard(position).values() if stack[-1].side in sides]
    heights = Counter(ends.get(unit.id, unit.location) for stack in stacks for unit in stack)
    labels = tuple(sorted(label for label, height in heights.items() if height > 1))
    if labels and any(len(stack) >= DEEP for stack in stacks):
        yield Remark(labels, UNREAD)


@remembered
def boxable(position: Position) -> set[str]:
    """The units that the rules would let lie in a headquarters' box."""
    form = position.rules.corrections[HQ_BOX][0](position, Action(HQ_BOX))
    return {option.value for option in form.fields[0].options}


def is_hq(unit: Unit) -> bool:
    return unit.face.type.endswith("-hq")
