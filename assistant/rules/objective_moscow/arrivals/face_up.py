"""23.11 By mail, no unit stays untried."""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.engine.forms import Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.game import NEUTRAL
from assistant.rules.common.untried import MOST_ON_A_SCREEN, ShowStrengths, draw_back, require_mixes, tried
from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.marks import REPLACEMENT
from assistant.rules.objective_moscow.terms import PLAY_BY_MAIL
from assistant.units import Unit


@dataclass(frozen=True)
class ShowAll(ShowStrengths, kind="om.show-all"):
    """The phasing player turns over a Neutral's, since it has no seat."""

    def untried(self, position: Position) -> list[Unit]:
        units = position.state.units.values() if position.is_on(PLAY_BY_MAIL) else ()
        return [unit for unit in units if unit.on_map and unit.is_untried]

    def sides(self, position: Position) -> tuple[str, ...]:
        return tuple(dict.fromkeys(_seat(position, unit) for unit in self.untried(position)))

    def on_draw(self, play: Play, picks: Picked) -> None:
        units = self._of(play.now, play.side)
        require_mixes(play, units)
        for unit in units:
            if back := draw_back(play, unit):
                play.tells = True
                play.log(f"{play.now.name_at(unit)} is drawn from the mix: {tried(unit, back).face.factors}.", "23.11")
                play.put(tried(unit, back))
            else:
                play.log(f"No counter is left to draw for {play.now.name_at(unit)}: give its strength.", "23.11")

    def _next(self, position: Position, side: str) -> list[Unit]:
        return self._of(position, side)[:MOST_ON_A_SCREEN]

    def _of(self, position: Position, side: str) -> list[Unit]:
        return [unit for unit in self.untried(position) if _seat(position, unit) == side]


def _seat(position: Position, unit: Unit) -> str:
    return position.state.phasing if unit.side == NEUTRAL else unit.side


class FaceUp(Chapter):
    def after_set_up(self, position: Position) -> Iterable[Step]:
        return (ShowAll(),)

    def closing_steps(self, position: Position) -> Iterable[Step]:
        return [ShowAll()] * (position.state.phase == REPLACEMENT and position.is_on(PLAY_BY_MAIL))
