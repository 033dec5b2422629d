"""What must be seen to at once, however the position came about: by a rule, a correction or the camera."""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.rules import COUNTED
from assistant.engine.state import Adjustment
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.common.sequence import WithErrands
from assistant.rules.common.untried import forget_back
from assistant.units import ELIMINATED, Unit


@dataclass(frozen=True)
class Phase(WithErrands):
    """The main business of a phase, to which play comes back after everything else."""

    def run(self, play: Play) -> None:
        keep_up(play)


def keep_up(play: Play) -> None:
    rules = hooks(play.now)
    for unit in [unit for unit in play.state.units.values() if COUNTED in unit.marks and unit.location != ELIMINATED]:
        play.unmark([unit], COUNTED)
        play.log(f"Any points for the loss of {play.now.name(unit)} stand, unless you adjust them.", "15.1", aside=True)
    for unit in play.now.units_in(ELIMINATED):
        if COUNTED not in unit.marks:
            play.mark([unit], COUNTED)
            forget_back(play, unit)
            rules.count_loss(play, play.now.unit(unit.id))
    rules.keep_up(play)


def eliminate(play: Play, units: Iterable[Unit], case: str, why: str = "") -> None:
    for unit in units:
        play.eliminate(unit, case, why)
    keep_up(play)


def award(play: Play, side: str, points: int, reason: str, case: str) -> None:
    """15.1 Points that are received immediately."""
    if points:
        play.change(adjustments=(*play.state.adjustments, Adjustment(side, points, reason, play.state.turn, case)))
        play.log(f"{play.now.side_name(side)} {points:+} VP: {reason}.", case)
