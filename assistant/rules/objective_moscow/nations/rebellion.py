"""16.52 The worst result of a revolt: the reserve divisions of the south change sides."""

from collections.abc import Collection
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.plurals import counted
from assistant.rules.objective_moscow.alliances import SOVIET, US
from assistant.rules.objective_moscow.chapter import eliminate
from assistant.rules.objective_moscow.marks import MOBILIZING, REBEL
from assistant.rules.objective_moscow.nations.changing_sides import go_over, settling
from assistant.rules.objective_moscow.units import is_air, readiness
from assistant.units import Unit
from protocol.prompts import Action, Form, Note, Prompt


def is_in_the_south(unit: Unit) -> bool:
    return unit.location.startswith("SW")


def may_revolt(unit: Unit) -> bool:
    return unit.side == SOVIET and is_in_the_south(unit) and readiness(unit) in ("II", "III")


def _southern_aircraft(position: Position) -> list[Unit]:
    return [
        unit for unit in position.friends(SOVIET) if unit.nation == "soviet" and is_air(unit) and is_in_the_south(unit)
    ]


@dataclass(frozen=True)
class Rebel(Step, kind="om.rebel"):
    def run(self, play: Play) -> None:
        rebels = list(filter(may_revolt, play.state.units.values()))
        play.log(f"Going over to the US side, never to be in supply: {counted(len(rebels), 'division')}.", "16.52")
        go_over(play, rebels, US)
        play.mark(rebels, REBEL)
        play.unmark(rebels, MOBILIZING)
        play.done(LoseAircraft(len(_southern_aircraft(play.now)) // 2), *settling(play.now))


@dataclass(frozen=True)
class LoseAircraft(Step, kind="om.lose-aircraft-to-rebels"):
    count: int

    def _due(self, position: Position) -> int:
        return min(self.count, len(_southern_aircraft(position)))

    def run(self, play: Play) -> None:
        if not self._due(play.now):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return (SOVIET,)

    def describe(self, position: Position) -> Prompt:
        note = Note("16.52", "Half of the Soviet air units on the SW map are lost to the rebellion.")
        return Prompt("Rebellion", f"Eliminate {counted(self._due(position), 'air unit')}.", notes=(note,))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "eliminate", "Eliminate")
        filling.units("units", "Air units", _southern_aircraft(position), most=self._due(position))
        return (filling.form("Eliminate"),)

    def removing(self, position: Position, gone: Collection[str]) -> Action | None:
        fits = 0 < len(gone) <= self.count and {unit.id for unit in _southern_aircraft(position)}.issuperset(gone)
        return Action("eliminate", {"units": tuple(gone)}) if fits else None

    def on_eliminate(self, play: Play, picks: Picked) -> None:
        for unit in play.now.on_map(picks.all("units")):
            eliminate(play, unit, "16.52", "it is lost to the rebellion")
        play.done(LoseAircraft(self.count - len(picks.all("units"))))
