"""The tabs that keep the record: the log, supply, the turns and the score."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from mobile import theme
from mobile.panels.cases import prose
from mobile.panels.parts import Part, group, part, words
from protocol.views import Entry, LogLine, Score, Section, SideScore, TurnRecord, View

SCORE_TOOLS = ("correct-score",)
TURN_TOOLS = ("correct-turn", "correct-ledger")


@dataclass(frozen=True)
class Handles:
    """What can be done from these tabs."""

    pointed: Entry | None
    """The entry whose marks are on the map."""
    point: Callable[[Entry], None]
    use: Callable[[str], None]
    """Open the tool with this verb."""


@dataclass(frozen=True)
class Series:
    """A side's line on the chart: its figure at the end of each turn where that is known."""

    name: str
    points: tuple[tuple[int, int], ...]


def log(view: View, _: Handles) -> Iterator[Part]:
    if not view.log:
        yield part("Explanation", text="Nothing has happened yet.")
    for turn, lines in groupby(reversed(view.log), key=lambda line: line.turn):
        yield part("Heading", text=f"Turn {turn}" if turn else "Set-up")
        yield group("Notes", map(_log_line, lines), str(turn))


def supply(view: View, handles: Handles) -> Iterator[Part]:
    yield part("Explanation", text="Tap a unit to see its supply path, or where it breaks.")
    yield from listings(view.supply, handles)


def turns(view: View, handles: Handles) -> Iterator[Part]:
    record = view.record
    yield part("Title", text=turn_words(record.turn, record.turns))
    yield group("Wrap", [_turn_box(record, turn) for turn in range(1, record.turns + 1)])
    yield from words("Small", "A plus marks a turn with arrivals." * bool(record.arrivals))
    yield group("Card", _phases(record), "phases")
    yield from listings(record.sections, handles)
    yield from _tools(view, TURN_TOOLS, handles)


def score(view: View, handles: Handles) -> Iterator[Part]:
    standing = [*prose("Subtitle", view.score.verdict), _totals(view)]
    yield final_card(view) if view.score.final else group("Card", standing)
    yield from _tools(view, SCORE_TOOLS, handles)
    if view.score.history:
        title = part("Heading", text=f"{view.score.measure.capitalize()} at the end of each turn")
        yield group("Card", [title, part("ScoreChart", series=series(view.score), turns=view.record.turns)], "chart")
    yield from listings([Section(side.name, side.entries) for side in view.score.sides], handles)


def series(score: Score) -> tuple[Series, ...]:
    return tuple(
        Series(side.name, tuple((turn, n) for turn, figures in score.history if (n := figures[index]) is not None))
        for index, side in enumerate(score.sides)
    )


def entries(view: View) -> list[Entry]:
    scored = [entry for side in view.score.sides for entry in side.entries]
    sections = *view.supply, *view.record.sections, *view.sections
    return [entry for section in sections for entry in section.entries] + scored


def final_card(view: View) -> Part:
    parts = [part("Laurel"), part("Centred", text="The game is over"), *prose("Verdict", view.score.verdict)]
    return group("Notice", [*parts, _totals(view)], key="final", edge=theme.ACCENT)


def turn_words(turn: int, turns: int) -> str:
    return "Set-up" if not turn else f"Turn {turn} of {turns}" if turns else f"Turn {turn}"


def _turn_box(record: TurnRecord, turn: int) -> Part:
    return part(
        "TurnBox", text=str(turn), past=turn < record.turn, now=turn == record.turn, due=turn in record.arrivals
    )


def _phases(record: TurnRecord) -> Iterator[Part]:
    """Before, between and after the turns, the phase in hand is not one of a turn's."""
    phases = record.phases if record.phase in record.phases else (record.phase, *record.phases)
    now = phases.index(record.phase)
    for index, phase in enumerate(phases):
        yield part("PhaseRow", text=phase, icon="tick" if index < now else "next" if index == now else "dot")


def _tools(view: View, verbs: Iterable[str], handles: Handles) -> Iterator[Part]:
    for form in view.tools:
        if form.verb in verbs:
            yield part("Push", text=form.label, action=partial(handles.use, form.verb))


def _totals(view: View) -> Part:
    return group("Stats", map(_total, view.score.sides))


def _total(side: SideScore) -> Part:
    # The larger figure is not lit, since in some games it can lose. The verdict says who leads.
    return part("Stat", text=side.name, value="?" if side.points is None else str(side.points), lit=False)


def listings(sections: Iterable[Section], handles: Handles) -> Iterator[Part]:
    for section in sections:
        if section.entries:
            yield from prose("Heading", section.title)
            yield group("Listing", [_entry(entry, handles) for entry in section.entries])


def _entry(entry: Entry, handles: Handles) -> Part:
    return part(
        "EntryRow",
        text=entry.text,
        value=entry.value,
        case=entry.case,
        icon=theme.TONE_ICONS[entry.tone],
        tint=theme.INK if entry.tone == "info" else theme.TONES[entry.tone],
        selected=entry == handles.pointed,
        action=partial(handles.point, entry) if entry.marks else None,
    )


def _log_line(line: LogLine) -> Part:
    # Keyed by its text, so that a new line at the top leaves the widgets below it as they are.
    text = f"{line.text} (undone)" if line.undone else line.text
    return part("LogRow", line.text, text=text, case=line.case, pips=line.die or 0, undone=line.undone)
