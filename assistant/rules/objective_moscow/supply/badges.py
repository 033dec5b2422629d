"""6.0 The mark of a unit that is out of supply.

A side that is moving keeps the marks of its movement supply from the start of the phase. On every other unit, the mark
follows combat supply as it stands.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import UNSUPPLIED
from assistant.engine.state import SET_UP_PHASE, Step
from assistant.rules.objective_moscow import marks
from assistant.rules.objective_moscow.alliances import US, friendly_sides
from assistant.rules.objective_moscow.supply.status import Purpose, cut_off, is_supplied, tally
from assistant.rules.objective_moscow.supply.survey import DRAWING, survey
from assistant.units import Unit


def moving_sides(position: Position) -> tuple[str, ...]:
    phase, phasing = position.state.phase, position.state.phasing
    if phase == marks.REACTION:
        return tuple(side for side in position.all_sides if side not in friendly_sides(position, phasing))
    return (phasing,) if phase in (marks.STRATEGIC, marks.LAND, marks.MECHANIZED) else ()


def purpose_shown(position: Position, side: str) -> Purpose:
    """What a side's marks stand for just now."""
    return Purpose.MOVEMENT if side in moving_sides(position) else Purpose.COMBAT


@dataclass(frozen=True)
class JudgeSupply(Step, kind="om.judge-supply"):
    """A typed position starts here, with no phase having begun."""

    def run(self, play: Play) -> None:
        judge(play)
        for side in moving_sides(play.now):
            if cut := [unit for unit in play.now.friends(side) if UNSUPPLIED in unit.marks]:
                play.log(f"Out of supply for movement: {tally(play.now, cut)}.", "6.31")
        play.done()


def judge(play: Play) -> None:
    position = play.now
    places = survey(position, US, Purpose.COMBAT).allotment.places if US in position.all_sides else {}
    mark(play, position.state.units.values())
    if (drawing := " ".join(places)) != position.word(DRAWING):
        play.note(DRAWING, drawing)


def follow(play: Play) -> None:
    """After anything that may have opened or cut a line."""
    if play.state.phase != SET_UP_PHASE:
        moving = moving_sides(play.now)
        mark(play, (unit for unit in play.state.units.values() if unit.side not in moving))


def mark(play: Play, units: Iterable[Unit]) -> None:
    position, units = play.now, list(units)
    cut = {side: cut_off(position, side, purpose_shown(position, side)) for side in {unit.side for unit in units}}
    wrong = (unit for unit in units if (unit.id in cut[unit.side]) != (UNSUPPLIED in unit.marks))
    play.put(*(replace(unit, marks=unit.marks ^ {UNSUPPLIED}) for unit in wrong))


def mark_changes(play: Play, before: Position) -> None:
    """What the players have just decided counts at once, even for a side that is moving."""

    def has_changed(unit: Unit) -> bool:
        purpose = purpose_shown(before, unit.side)
        return is_supplied(before, before.unit(unit.id), purpose) != is_supplied(play.now, unit, purpose)

    mark(play, list(filter(has_changed, play.state.units.values())))
