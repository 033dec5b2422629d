"""The tabs that are only read: the log, supply, the turn record and the score."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from mobile import theme
from mobile.panels.parts import Part, group, part, words
from protocol.views import Entry, LogLine, Section, SideScore, View


@dataclass(frozen=True)
class Pointer:
    """The entry whose marks are on the map, and how to point at another."""

    entry: Entry | None
    point: Callable[[Entry], None]


def log(view: View, _: Pointer) -> Iterator[Part]:
    if not view.log:
        yield part("Explanation", text="Nothing has happened yet.")
    for turn, lines in groupby(reversed(view.log), key=lambda line: line.turn):
        yield part("Heading", text=f"Turn {turn}" if turn else "Set-up")
        yield from map(_log_line, lines)


def supply(view: View, pointer: Pointer) -> Iterator[Part]:
    yield part("Explanation", text="Tap a unit to see its supply path, or where it breaks.")
    yield from _sections(view.supply, pointer)


def turns(view: View, pointer: Pointer) -> Iterator[Part]:
    record = view.record
    title = turn_words(record.turn, record.turns)
    yield group("Lines", [part("Title", text=title), *words("Explanation", record.phase if record.turn else "")])
    track = range(1, record.turns + 1)
    yield group("Wrap", [part("TurnBox", text=str(n), past=n < record.turn, now=n == record.turn) for n in track])
    yield from _sections(record.sections, pointer)


def score(view: View, pointer: Pointer) -> Iterator[Part]:
    yield final_card(view) if view.score.final else group("Card", [*words("Body", view.score.verdict), _totals(view)])
    yield from _sections([Section(side.name, side.entries) for side in view.score.sides], pointer)


def final_card(view: View) -> Part:
    parts = [part("Laurel"), part("Centred", text="The game is over"), part("Verdict", text=view.score.verdict)]
    return group("Notice", [*parts, _totals(view)], key="final", edge=theme.ACCENT)


def turn_words(turn: int, turns: int) -> str:
    return "Set-up" if not turn else f"Turn {turn} of {turns}" if turns else f"Turn {turn}"


def _totals(view: View) -> Part:
    best = max((side.points or 0 for side in view.score.sides), default=0)
    return group("Stats", [_total(side, leads=bool(best) and side.points == best) for side in view.score.sides])


def _total(side: SideScore, *, leads: bool) -> Part:
    return part("Stat", text=side.name, value="?" if side.points is None else str(side.points), lit=leads)


def _sections(sections: Iterable[Section], pointer: Pointer) -> Iterator[Part]:
    for section in sections:
        if section.entries:
            yield part("Heading", text=section.title)
            yield group("Listing", [_entry(entry, pointer) for entry in section.entries])


def _entry(entry: Entry, pointer: Pointer) -> Part:
    return part(
        "EntryRow",
        text=entry.text,
        value=entry.value,
        case=entry.case,
        icon=theme.TONE_ICONS[entry.tone],
        tint=theme.INK if entry.tone == "info" else theme.TONES[entry.tone],
        selected=entry == pointer.entry,
        action=partial(pointer.point, entry) if entry.marks else None,
    )


def _log_line(line: LogLine) -> Part:
    # Keyed by its text, so that a new line at the top leaves the widgets below it as they are.
    return part("LogRow", line.text, text=line.text, case=line.case, pips=line.die or 0, undone=line.undone)
