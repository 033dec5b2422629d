"""How a combat comes out: the strengths, the table with its column lit, and each reason."""

from mobile.panels.parts import Part, group, note_line, part, words
from protocol.prompts import Working


def working_card(working: Working) -> Part:
    parts = [*words("Heading", working.title), group("Stats", _stats(working)), *words("Outcome", working.result)]
    if working.columns and (working.column, working.unshifted) != (None, None):
        parts += [part("ResultsTable", working=working), *words("Small", _legend(working))]
    return group("Card", [*parts, *map(note_line, working.reasons)], key="working")


def working_line(working: Working) -> str:
    """For beside the button that commits to it, since on a phone the card is out of sight."""
    if working.attack is None and working.defense is None:
        return ""
    strengths = f"Attack {_known(working.attack)} · Defense {_known(working.defense)}"
    return f"{strengths} · Column {column}" if (column := _heading(working, working.column)) else strengths


def _stats(working: Working) -> list[Part]:
    column = _heading(working, working.column)
    stats = [
        part("Stat", text="Attack", value=_known(working.attack), lit=False),
        part("Stat", text="Defense", value=_known(working.defense), lit=False),
        part("Stat", text="Column", value=column or "?", lit=bool(column)),
    ]
    return stats if working.die is None else [*stats, part("DieStat", text="Die", pips=working.die)]


def _legend(working: Working) -> str:
    before, after = _heading(working, working.unshifted), _heading(working, working.column)
    shift = f"shifted from {before} to {after}" if before and after and before != after else ""
    return " · ".join(filter(None, (working.table, shift)))


def _heading(working: Working, column: int | None) -> str:
    return working.columns[column] if column is not None and 0 <= column < len(working.columns) else ""


def _known(strength: int | None) -> str:
    return "?" if strength is None else str(strength)
