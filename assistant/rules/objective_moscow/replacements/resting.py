"""15.14 A reduced unit is rebuilt only after a whole Game-Turn in one city, in supply."""

from collections.abc import Sequence

from assistant.engine.play import Play
from assistant.hexes import Hex
from assistant.rules.common.hooks import Way
from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.marks import LAND, REDUCED, REPLACEMENT
from assistant.rules.objective_moscow.replacements.points import depleted
from assistant.rules.objective_moscow.results.reduced import disturb
from assistant.rules.objective_moscow.supply.status import Purpose, is_supplied
from assistant.units import Unit


class Resting(Chapter):
    def phase_begins(self, play: Play) -> None:
        position = play.now
        for unit in depleted(position, play.state.phasing) if play.state.phase in (LAND, REPLACEMENT) else ():
            if not is_supplied(position, unit, Purpose.MOVEMENT):
                disturb(play, unit)

    def entered(self, play: Play, unit: Unit, path: Sequence[Hex], way: Way) -> None:
        if REDUCED in unit.marks:
            disturb(play, unit)
