"""Where every counter goes, for putting the cardboard back: the map hex by hex, and then each box."""

from collections import Counter as Tally
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from mobile.board.stacks import is_cardboard, stacks
from mobile.panels.parts import Part, group, part
from mobile.panels.records import turn_words
from protocol.views import Counter, View

PAGE = 20
"""Hexes, or kinds of counter. Making a row for each of a thousand would take seconds."""


@dataclass(frozen=True)
class Line:
    counter: Counter
    place: str
    """Its hex, or in a box how many there are of it."""
    level: str = ""


@dataclass(frozen=True)
class Page:
    title: str
    lines: tuple[Line, ...]


def pages(view: View) -> list[Page]:
    on_map = sorted(filter(None, (_stack(view, units) for units in stacks(view).values())), key=lambda s: s[0].place)
    found = [
        Page(f"Hexes {some[0][0].place}–{some[-1][0].place}", tuple(line for stack in some for line in stack))
        for some in (on_map[start : start + PAGE] for start in range(0, len(on_map), PAGE))
    ]
    boxed = Tally(counter for counter in view.counters.values() if not counter.hex)
    lines = [Line(counter, f"×{boxed[counter]}") for counter in sorted(boxed, key=lambda each: (each.box, each.name))]
    for start in range(0, len(lines), PAGE):
        title = f"Off the map {start // PAGE + 1}" if len(lines) > PAGE else "Off the map"
        found.append(Page(title, tuple(lines[start : start + PAGE])))
    return found


def set_up(view: View, shown: int, turn_to: Callable[[int], None]) -> Iterator[Part]:
    record, found = view.record, pages(view)
    yield part("Explanation", text=" · ".join(dict.fromkeys((turn_words(record.turn, record.turns), record.phase))))
    chips = [
        part("Chip", text=page.title, selected=number == shown, action=partial(turn_to, number))
        for number, page in enumerate(found)
    ]
    yield group("Wrap", chips)
    for box, lines in groupby(found[shown].lines if found else (), key=lambda line: line.counter.box):
        yield part("Heading", text=box or "Stacks from the top down, the last to arrive on top")
        yield group("Listing", [_row(view, line) for line in lines])
    if shown + 1 < len(found):
        yield part("Push", text=f"Next: {found[shown + 1].title}", action=partial(turn_to, shown + 1))


def _stack(view: View, units: list[str]) -> list[Line]:
    counters = [view.counters[unit] for unit in reversed(units)]
    counters = [counter for counter in counters if is_cardboard(view.faces.get(counter.face))]
    if len(counters) == 1:
        return [Line(counters[0], counters[0].hex)]
    levels = ["on top", *(f"{depth} down" for depth in range(1, len(counters) - 1)), "at the bottom"]
    return [Line(counter, counter.hex, level) for counter, level in zip(counters, levels, strict=False)]


def _row(view: View, line: Line) -> Part:
    counter = line.counter
    detail = ", ".join(filter(None, (line.level, *counter.badges)))
    return part("CounterRow", place=line.place, drawing=view.faces.get(counter.face), text=counter.name, detail=detail)
