"""17.19, 17.24 The UNITA pool."""

from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.rules.cold_war_battles.pools import Draw
from assistant.units import POOL, SET_UP, WAITING, Location

UNITA_POOL = "unita"
AT_THE_START = 16
RECRUITED = "unita-pick"
"""The ledger of the last turn that has had its pick."""


def draws(position: Position, count: int, box: Location, case: str) -> list[Step]:
    """A player's own scenario may have no pool."""
    return [Draw(UNITA_POOL, count, box, case)] if position.scenario.force(UNITA_POOL) else []


def first_draws(position: Position) -> list[Step]:
    """A set-up may be taken up half done."""
    drawn = sum(unit.location != POOL for unit in position.units_of(UNITA_POOL))
    return draws(position, AT_THE_START - drawn, SET_UP, "17.19")


@dataclass(frozen=True)
class Recruit(Step, kind="angola.recruit"):
    def run(self, play: Play) -> None:
        is_done = play.now.count(RECRUITED) == play.state.turn
        play.note(RECRUITED, play.state.turn)
        play.done(*draws(play.now, int(not is_done), WAITING, "17.24"))
