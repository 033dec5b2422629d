"""Turning over untried units outside an attack."""

from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.rules.common.untried import TurningOver, turn_over_known
from assistant.rules.objective_moscow.results.seats import owners
from assistant.units import Unit
from protocol.prompts import Mark, Prompt


@dataclass(frozen=True)
class ShowBacks(TurningOver, kind="om.show-backs"):
    units: tuple[str, ...]
    why: str

    def run(self, play: Play) -> None:
        turn_over_known(play, self.untried(play.now))
        if not self.untried(play.now):
            play.done()

    def untried(self, position: Position) -> list[Unit]:
        units = map(position.unit, self.units)
        return [unit for unit in units if unit.is_untried and unit.side in position.all_sides]

    def sides(self, position: Position) -> tuple[str, ...]:
        return owners(position, self.untried(position))

    def describe(self, position: Position) -> Prompt:
        labels = tuple(dict.fromkeys(unit.location for unit in self.untried(position) if unit.on_map))
        return Prompt("Turn over the untried units", self.why, marks=(Mark("hexes", labels, "warn"),))
