"""16.3, 16.5, 16.13 The points for an eliminated unit, and where it goes."""

from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.games.budapest.armies import AMERICAN, ARMY, HUNGARIAN, REBEL, REBEL_POOL, SOVIET, is_headquarters
from assistant.games.budapest.rulings import ARMY_INTERVENTION
from assistant.rules.cold_war_battles.pools import return_to_pool
from assistant.rules.cold_war_battles.upkeep import award
from assistant.rules.common.untried import TurningOver, turn_over_known
from assistant.units import ELIMINATED, Unit
from protocol.prompts import Prompt

WORTH = {SOVIET: 2, REBEL: 1, ARMY: 1, AMERICAN: 3}
REAL_HEADQUARTERS = INTERVENING_ARMY = 2
UNSCORED = "unscored"
"""The mark of a headquarters that was lost before anyone saw whether it is real."""


def count_loss(play: Play, unit: Unit) -> None:
    if unit.nation == REBEL and is_headquarters(unit):
        _count_headquarters(play, unit)
        return
    points = INTERVENING_ARMY if unit.nation == ARMY and play.now.is_on(ARMY_INTERVENTION) else WORTH[unit.nation]
    side, case = (HUNGARIAN, "16.5") if unit.side == SOVIET else (SOVIET, "16.3")
    award(play, side, points, f"{play.now.name(unit)} eliminated", case)
    if unit.nation == REBEL:
        return_to_pool(play, unit, REBEL_POOL, "16.13")


def _count_headquarters(play: Play, unit: Unit) -> None:
    if unit.is_untried:
        play.mark([unit], UNSCORED)
        return
    play.unmark([unit], UNSCORED)
    if unit.strength.defense:
        award(play, SOVIET, REAL_HEADQUARTERS, "a real Rebel headquarters eliminated", "16.3")
    else:
        play.log("That headquarters was a dummy, and is worth no points.", "16.3")


@dataclass(frozen=True)
class ShowLostHeadquarters(TurningOver, kind="budapest.lost-headquarters"):
    def run(self, play: Play) -> None:
        turn_over_known(play, self.untried(play.now))
        for unit in _unscored(play.now):
            if not unit.is_untried:
                _count_headquarters(play, unit)
        if not self.untried(play.now):
            play.done()

    def describe(self, position: Position) -> Prompt:
        return Prompt("Turn over the lost headquarters", "A real one scores, and a dummy does not (16.3).")

    def untried(self, position: Position) -> list[Unit]:
        return [unit for unit in _unscored(position) if unit.is_untried]


def _unscored(position: Position) -> list[Unit]:
    return [unit for unit in position.units_in(ELIMINATED) if UNSCORED in unit.marks]
