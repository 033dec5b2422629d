"""4.2, 5.2, 6.31 How many Movement Points a unit has."""

from dataclasses import dataclass
from fractions import Fraction

from assistant.engine.position import Position
from assistant.engine.rules import UNSUPPLIED
from assistant.rules.objective_moscow.chapter import Factor, chapters
from assistant.rules.objective_moscow.marks import MECHANIZED, REACTION
from assistant.rules.objective_moscow.movement.rulings import HALF_POINTS_COUNT
from assistant.search import MOVEMENT_POINT, points_text
from assistant.units import Unit
from protocol.prompts import Note

BONUS = 3 * MOVEMENT_POINT
_HALF = Fraction(1, 2)
_HALVED = {
    MECHANIZED: Note("4.2", "Its allowance is halved in the Mechanized Movement Phase."),
    REACTION: Note("10.22", "Its allowance is halved in the Reaction Phase."),
}


@dataclass(frozen=True)
class Allowance:
    points: int
    bonus: int = 0
    """For a move that neither begins in an enemy Zone of Control nor enters one."""
    has_least_move: bool = False
    """5.13"""
    reasons: tuple[Note, ...] = ()

    def working(self) -> list[Note]:
        bonus = f", and {points_text(self.bonus)} more if it stays out of enemy Zones of Control" * bool(self.bonus)
        return [Note("5.2" if bonus else "5.13", f"It has {points_text(self.points)} MP{bonus}."), *self.reasons]


def allowance(position: Position, unit: Unit) -> Allowance:
    """In the phase in hand, or else as in its side's next Land Movement Phase."""
    halved, is_cut_off = _HALVED.get(position.state.phase), UNSUPPLIED in unit.marks
    factors = [Factor(_HALF, halved)] if halved else []
    factors += [Factor(_HALF, Note("6.31", "It is out of supply: halved, and rounded down."))] if is_cut_off else []
    factors += [factor for chapter in chapters(position) for factor in chapter.allowance_factors(position, unit)]
    points, reasons = Fraction(unit.allowance), [factor.why for factor in factors]
    for factor in factors:
        points *= factor.times
    if points.denominator > 1 and not is_cut_off:
        reasons.append(position.citing(HALF_POINTS_COUNT))
    if is_cut_off or not position.is_on(HALF_POINTS_COUNT):
        points = Fraction(int(points))
    is_in_full = not halved and unit.allowance > 0
    return Allowance(int(points * MOVEMENT_POINT), is_in_full * BONUS // (1 + is_cut_off), is_in_full, tuple(reasons))
