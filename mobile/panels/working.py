"""How a combat comes out: the strengths, the odds, the table with its column lit, and each reason."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from mobile.panels.cases import prose
from mobile.panels.keypad import die_field
from mobile.panels.parts import Part, group, notes, part, words
from protocol.prompts import Prompt, Tone, Working


@dataclass(frozen=True)
class Segment:
    """One result in a bar of odds."""

    result: str
    percent: str
    share: float
    tone: Tone


def working_card(working: Working) -> Part:
    working = replace(working, columns=tuple(map(_short, working.columns)))
    parts = [*words("Heading", working.title), group("Stats", _stats(working)), *prose("Outcome", working.result)]
    parts += _odds(working)
    if working.columns and (working.column, working.unshifted) != (None, None):
        parts += [part("ResultsTable", working=working), *words("Small", _legend(working))]
    return group("Card", [*parts, *notes(working.reasons)], key="working")


def awaiting_die(prompt: Prompt) -> Working | None:
    """The prompt's combat, if it has a column and this seat has only to roll or to wait."""
    working = prompt.working
    picking = prompt.forms and not any(map(die_field, prompt.forms))
    return working if working and working.column is not None and working.die is None and not picking else None


def odds_bars(working: Working) -> list[Part]:
    return list(_odds(replace(working, outlook=())))


def without_odds(working: Working) -> Working:
    return replace(working, odds=())


def working_line(working: Working) -> str:
    """For beside the button that commits to it, since on a phone the card is out of sight."""
    if working.attack is None and working.defense is None:
        return ""
    column = _heading(working, working.column)
    return " · ".join(
        [*(f"{name} {value}" for name, value in _strengths(working)), *[f"Column {column}"] * bool(column)]
    )


def _strengths(working: Working) -> list[tuple[str, str]]:
    """A column that has been found without a defense owes nothing to it."""
    attack, defense = ("Attack", _known(working.attack)), ("Defense", _known(working.defense))
    return [attack] if working.defense is None and working.column is not None else [attack, defense]


def _stats(working: Working) -> list[Part]:
    column = _heading(working, working.column)
    stats = [
        *(part("Stat", text=name, value=value, lit=False) for name, value in _strengths(working)),
        part("Stat", text="Column", value=column or "?", lit=bool(column)),
    ]
    return stats if working.die is None else [*stats, part("DieStat", text="Die", pips=working.die)]


def _odds(working: Working) -> Iterator[Part]:
    for odds in working.odds:
        possible = [each for each in odds.chances if each.share > 0]
        if segments := tuple(Segment(each.result, _percent(each.share), each.share, each.tone) for each in possible):
            yield group("Lines", [part("Heading", text=odds.title), part("OddsBar", segments=segments)], odds.title)
    yield from prose("Small", " ".join(working.outlook))


def _percent(share: float) -> str:
    """Rounding must not make a result look impossible, or certain."""
    return "<1%" if share < 0.01 else ">99%" if 0.99 < share < 1 - 1e-9 else f"{share:.0%}"


def _legend(working: Working) -> str:
    before, after = _heading(working, working.unshifted), _heading(working, working.column)
    shift = f"shifted from {before} to {after}" if before and after and before != after else ""
    return " · ".join(filter(None, (working.table, shift)))


def _heading(working: Working, column: int | None) -> str:
    return working.columns[column] if column is not None and 0 <= column < len(working.columns) else ""


def _short(heading: str) -> str:
    """A phone has no room for "7-1, 8-1, 9-1"."""
    first, *others = heading.split(", ")
    return f"{first} to {others[-1]}" if len(others) > 1 else heading


def _known(strength: float | None) -> str:
    return "?" if strength is None else f"{strength:g}"
