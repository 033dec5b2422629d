"""Each side's supply, as a list to read and to tap."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from assistant.engine.position import Position, remembered
from assistant.engine.rules import UNSUPPLIED
from assistant.engine.secrets import hidden_from
from assistant.hexes import Hex
from assistant.overlays import supply_marks
from assistant.plurals import counted
from assistant.supply import SupplyLine
from assistant.units import Unit
from protocol.prompts import Mark, Tone
from protocol.views import Entry, Section

MOST_LINES = 40
"""A longer list would be sent again after every move, and nobody would read it. The overlay shows any unit's path."""

Traced = tuple[Unit, SupplyLine]


def supply_sections(position: Position, reader: str) -> tuple[Section, ...]:
    hidden = hidden_from(position, reader)
    sections = (_section(position, side, hidden.intersection(_states(position, side))) for side in position.all_sides)
    return tuple(section for section in sections if section.entries)


@remembered
def _line(position: Position, unit_id: str) -> SupplyLine | None:
    return position.rules.supply_line(position, position.unit(unit_id))


def _traced(position: Position, units: Iterable[Unit]) -> list[Traced]:
    return [(unit, line) for unit in units if (line := _line(position, unit.id))]


@remembered
def _states(position: Position, side: str) -> dict[str, bool | None]:
    """For each unit that has a line, whether it is open."""
    if (troubled := position.rules.troubled_lines(position, side)) is None:
        return {unit.id: line.open for unit, line in _traced(position, position.friends(side))}
    return {unit.id: troubled.get(unit.id, True) for unit in position.friends(side)}


@remembered
def _section(position: Position, side: str, hidden: frozenset[str]) -> Section:
    states = _states(position, side)
    units = [unit for unit in position.friends(side) if unit.id in states and unit.id not in hidden]
    if len(units) > MOST_LINES:
        return Section(position.side_name(side), tuple(_summary(position, units, states)))
    traced = _traced(position, units)
    entries = [_entry(position, unit, line) for unit, line in traced]
    if len(entries) > 1 and len({(line, UNSUPPLIED in unit.marks) for unit, line in traced}) == 1:
        entries = [_for_the_whole_side(position, traced[0][0], entries)]
    return Section(position.side_name(side), tuple(sorted(entries, key=lambda entry: entry.tone == "good")))


def _summary(position: Position, units: Sequence[Unit], states: Mapping[str, bool | None]) -> Iterator[Entry]:
    """A line for each stack that is cut off or in doubt, as far as there is room, and a count of the rest."""
    kinds: tuple[tuple[bool | None, int, str, Tone], ...] = (
        (False, MOST_LINES, "Out of supply", "bad"),
        (None, MOST_LINES // 8, "Unknown", "warn"),
        (True, 0, "In supply", "good"),
    )
    for is_open, room, words, tone in kinds:
        alike = [unit for unit in units if states[unit.id] is is_open]
        stacks = _first_stacks(position, alike, room)
        yield from (_stack_entry(position, stack) for stack in stacks)
        listed = {name for stack in stacks for name in stack}
        if rest := [unit.location for unit in alike if unit.id not in listed]:
            count = counted(len(rest), "more unit" if room else "unit")
            text = f"{count}. For the line of any one, show the supply overlay and tap it"
            yield Entry(
                text, words, position.rules.supply_case, tone, (Mark("hexes", tuple(dict.fromkeys(rest)), tone),)
            )


def _first_stacks(position: Position, units: Sequence[Unit], room: int) -> list[tuple[str, ...]]:
    """The ids of units that stand together and have the same line. No others are traced."""
    labels = set(islice(dict.fromkeys([unit.location for unit in units]), room))
    stacks = defaultdict(list)
    for unit, line in _traced(position, [unit for unit in units if unit.location in labels]):
        stacks[unit.location, line.text].append(unit.id)
    return list(map(tuple, stacks.values()))[:room]


@remembered
def _stack_entry(position: Position, stack: tuple[str, ...]) -> Entry:
    ((first, line),) = _traced(position, [position.unit(stack[0])])
    entry = _entry(position, first, line)
    if len(stack) == 1:
        return entry
    return replace(entry, text=entry.text.replace(position.name(first), f"A stack of {len(stack)}", 1))


def _for_the_whole_side(position: Position, first: Unit, entries: list[Entry]) -> Entry:
    marks = tuple(dict.fromkeys(mark for entry in entries for mark in entry.marks))
    return replace(entries[0], text=entries[0].text.replace(position.name_at(first), "Every unit"), marks=marks)


def _entry(position: Position, unit: Unit, line: SupplyLine) -> Entry:
    supplied = UNSUPPLIED not in unit.marks
    return _worded(position.name_at(unit), unit.location, supplied, line, position.rules.supply_case)


@lru_cache(maxsize=1024)  # an entry that is the very one that a device has is not sent again
def _worded(name: str, label: Hex, supplied: bool, line: SupplyLine, case: str) -> Entry:
    """The line as it runs now, beside the status that holds for this phase."""
    tone: Tone = "warn" if line.open != supplied else "good" if supplied else "bad"
    later = ", which counts from the next phase" * (line.open == (not supplied))
    status = "Unknown" if line.open is None and supplied else "In supply" if supplied else "Out of supply"
    return Entry(f"{name} {line.text}{later}", status, case, tone, tuple(supply_marks(label, line, tone)))
