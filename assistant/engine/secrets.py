"""Keeping the units that a side may not examine out of its log."""

from dataclasses import replace

from assistant.engine.play import Outcome
from assistant.engine.position import Position, remembered
from assistant.engine.state import Line
from assistant.units import Unit

ONLOOKER = ""
UNSEEN = "A hidden unit"


@remembered
def hidden_from(position: Position, side: str) -> frozenset[str]:
    """The ids of the units of which a side, or an `ONLOOKER`, may know only where they are."""
    return frozenset() if position.state.verdict else position.rules.hidden_from(position, side)


def veiled(before: Position, outcome: Outcome) -> Outcome:
    """A unit that an action takes from one hiding place to another is named only to those who may look at it."""
    after, were = outcome.position, before.state.units
    hidden = (after.unit(name) for name in sorted(hidden_from(after, ONLOOKER)))
    touched = [unit for unit in hidden if unit is not were.get(unit.id) and not _was_seen(before, unit.id)]
    lines = outcome.lines
    for unit in touched:
        readers = tuple(side for side in after.all_sides if unit.id not in hidden_from(after, side))
        lines = tuple(_veiled(line, after, unit, readers) for line in lines)
    return replace(outcome, lines=lines)


def _was_seen(position: Position, unit_id: str) -> bool:
    unit = position.state.units.get(unit_id)
    return unit is not None and unit.on_map and unit_id not in hidden_from(position, ONLOOKER)


def _veiled(line: Line, position: Position, unit: Unit, readers: tuple[str, ...]) -> Line:
    name, public = position.name(unit), line.cover if line.audience else line.text
    if name not in public:
        return line
    cover = public.replace(name, UNSEEN.lower()).replace(f" now {unit.face.factors} ", " now ")
    return replace(line, audience=readers, cover=cover[0].upper() + cover[1:])
