"""Who is in supply."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.rules.objective_moscow.alliances import CHINESE, SOVIET, held_against
from assistant.rules.objective_moscow.marks import AIRBORNE, DROPPED
from assistant.rules.objective_moscow.supply import words
from assistant.rules.objective_moscow.supply.networks import Purpose
from assistant.rules.objective_moscow.supply.survey import Survey, survey
from assistant.supply import SupplyLine
from assistant.units import Unit
from protocol.prompts import Mark, Note, Tone

__all__ = ["Purpose", "cut_by_move", "cut_off", "is_supplied", "supply_line", "tally", "troubled", "would_be_supplied"]

MOST_HEXES_NAMED = 6
_HAVE_TWO_SUPPLIES = (SOVIET, CHINESE)
"""6.23 to 6.25. For the other sides, movement and combat are alike."""


def supply_line(position: Position, unit: Unit, purpose: Purpose) -> SupplyLine:
    """If the unit stands otherwise for the other purpose, the text gives both."""
    asked, other = _surveys(position, unit.side, purpose)
    line = asked.line(unit)
    if other and other.is_open(unit) != line.open:
        return words.with_the_other(line, purpose, other.line(unit), other.purpose)
    return line


def is_supplied(position: Position, unit: Unit, purpose: Purpose) -> bool:
    """As declared, or else as traced now. A unit is never out of supply for lack of data."""
    return _surveys(position, unit.side, purpose)[0].is_open(unit) is not False


def would_be_supplied(position: Position, unit: Unit, label: Hex, purpose: Purpose = Purpose.COMBAT) -> bool | None:
    """If it stood in that hex: for an airbase, a port or a replacement's city. None if that is not known."""
    there = replace(unit, location=label, marks=unit.marks - {AIRBORNE, DROPPED})
    return label not in held_against(position, unit.side) and _surveys(position, unit.side, purpose)[0].is_open(there)


def cut_by_move(
    position: Position, unit: Unit, end: Hex, company: Iterable[Unit] = ()
) -> tuple[list[Note], list[Mark]]:
    """Whose supply a move would cut or restore, on either side. Units are counted by hex, so no secret is told."""
    units = position.state.units | {each.id: replace(each, location=end) for each in (unit, *company)}
    after = replace(position, state=replace(position.state, units=units))
    notes, marks = [], []
    for side in position.all_sides:
        for (is_cut, purposes), changed in _changes(position, after, side).items():
            who = "this unit" if changed == [units[unit.id]] else tally(position, changed)
            text = (
                f"It would cut the {purposes}supply of {who}."
                if is_cut
                else f"It would restore {purposes}supply to {who}."
            )
            tone: Tone = "bad" if is_cut else "good"
            labels = tuple(sorted({each.location for each in changed}))
            notes.append(Note("6.0", text))
            marks.append(Mark("hexes", labels, tone, "cut off" if is_cut else "supplied"))
    return notes, marks


def tally(position: Position, units: Sequence[Unit]) -> str:
    """Some units of one side, in words that tell no more than where they are."""
    stacks = sorted(Counter(unit.location for unit in units).items())
    where = ", ".join(
        f"{label} ({count})" if count > 1 < len(stacks) else label for label, count in stacks[:MOST_HEXES_NAMED]
    )
    more = " and elsewhere" * (len(stacks) > MOST_HEXES_NAMED)
    return f"{len(units)} {position.side_name(units[0].side)} unit{'s' * (len(units) > 1)} in {where}{more}"


@remembered
def _surveys(position: Position, side: str, purpose: Purpose) -> tuple[Survey, Survey | None]:
    """For this purpose, and for the other if they can differ."""
    if side not in _HAVE_TWO_SUPPLIES:
        return survey(position, side, Purpose.COMBAT), None
    (other,) = set(Purpose) - {purpose}
    return survey(position, side, purpose), survey(position, side, other)


def _changes(before: Position, after: Position, side: str) -> dict[tuple[bool, str], list[Unit]]:
    """By whether they are cut off or restored, and for which purpose if not for both."""
    purposes: Iterable[Purpose] = Purpose if side in _HAVE_TWO_SUPPLIES else [Purpose.COMBAT]
    changed: dict[tuple[str, bool], list[Purpose]] = {}
    for purpose in purposes:
        now = cut_off(after, side, purpose)
        for name in sorted(now ^ cut_off(before, side, purpose)):
            changed.setdefault((name, name in now), []).append(purpose)
    found: dict[tuple[bool, str], list[Unit]] = {}
    for (name, is_cut), each in changed.items():
        which = f"{each[0]} " if len(each) == 1 and side in _HAVE_TWO_SUPPLIES else ""
        found.setdefault((is_cut, which), []).append(after.unit(name))
    return found


@remembered
def cut_off(position: Position, side: str, purpose: Purpose) -> frozenset[str]:
    """The ids of a side's units that are out of supply."""
    return frozenset(name for name, is_open in troubled(position, side, purpose).items() if is_open is False)


@remembered
def troubled(position: Position, side: str, purpose: Purpose) -> dict[str, bool | None]:
    """By id, those that are out of supply (False) or of which it is not known (None)."""
    return _surveys(position, side, purpose)[0].troubled()
