"""Each side's supply, as a list to read and to tap."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistant.engine.position import Position, remembered
from assistant.engine.rules import UNSUPPLIED
from assistant.engine.secrets import hidden_from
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
    sections = (_section(position, side, hidden.intersection(_ids(position, side))) for side in position.all_sides)
    return tuple(section for section in sections if section.entries)


@remembered
def _traced(position: Position, side: str) -> list[Traced]:
    lines = ((unit, position.rules.supply_line(position, unit)) for unit in position.friends(side))
    return [(unit, line) for unit, line in lines if line]


@remembered
def _ids(position: Position, side: str) -> list[str]:
    return [unit.id for unit, _ in _traced(position, side)]


@remembered
def _section(position: Position, side: str, hidden: frozenset[str]) -> Section:
    traced = [(unit, line) for unit, line in _traced(position, side) if unit.id not in hidden]
    if len(traced) > MOST_LINES:
        return Section(position.side_name(side), tuple(_summary(position, traced)))
    entries = [_entry(position, unit, line) for unit, line in traced]
    if len(entries) > 1 and len({(line, UNSUPPLIED in unit.marks) for unit, line in traced}) == 1:
        entries = [_for_the_whole_side(position, traced[0][0], entries)]
    return Section(position.side_name(side), tuple(sorted(entries, key=lambda entry: entry.tone == "good")))


def _summary(position: Position, traced: Sequence[Traced]) -> Iterator[Entry]:
    """A line for each stack that is cut off or in doubt, as far as there is room, and a count of the rest."""
    stacks: dict[bool | None, dict[tuple[str, str], list[Traced]]] = defaultdict(lambda: defaultdict(list))
    for unit, line in traced:
        stacks[line.open][unit.location, "" if line.open else line.text].append((unit, line))
    kinds: tuple[tuple[bool | None, int, str, Tone], ...] = (
        (False, MOST_LINES, "Out of supply", "bad"),
        (None, MOST_LINES // 8, "Unknown", "warn"),
        (True, 0, "In supply", "good"),
    )
    for is_open, room, words, tone in kinds:
        groups = list(stacks[is_open].values())
        yield from (_stack_entry(position, group) for group in groups[:room])
        if rest := groups[room:]:
            units = counted(sum(map(len, rest)), "more unit" if room else "unit")
            mark = Mark("hexes", tuple(dict.fromkeys(group[0][0].location for group in rest)), tone)
            text = f"{units}. For the line of any one, show the supply overlay and tap it"
            yield Entry(text, words, position.rules.supply_case, tone, (mark,))


def _stack_entry(position: Position, stack: Sequence[Traced]) -> Entry:
    first, entry = stack[0][0], _entry(position, *stack[0])
    if len(stack) == 1:
        return entry
    return replace(entry, text=entry.text.replace(position.name(first), f"A stack of {len(stack)}", 1))


def _for_the_whole_side(position: Position, first: Unit, entries: list[Entry]) -> Entry:
    marks = tuple(dict.fromkeys(mark for entry in entries for mark in entry.marks))
    return replace(entries[0], text=entries[0].text.replace(position.name_at(first), "Every unit"), marks=marks)


def _entry(position: Position, unit: Unit, line: SupplyLine) -> Entry:
    """The line as it runs now, beside the status that holds for this phase."""
    supplied = UNSUPPLIED not in unit.marks
    tone: Tone = "warn" if line.open != supplied else "good" if supplied else "bad"
    later = ", which counts from the next phase" * (line.open == (not supplied))
    status = "Unknown" if line.open is None and supplied else "In supply" if supplied else "Out of supply"
    text, marks = f"{position.name_at(unit)} {line.text}{later}", tuple(supply_marks(unit, line, tone))
    return Entry(text, status, position.rules.supply_case, tone, marks)
