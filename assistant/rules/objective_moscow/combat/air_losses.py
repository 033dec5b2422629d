"""11.52 An exchange in the air, which is in air-to-air points."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.rules.objective_moscow.chapter import eliminate
from assistant.rules.objective_moscow.combat.air_stacks import air_to_air
from assistant.units import Unit, ids_of
from protocol.prompts import Action, Form, Note, Prompt

WHY = "an exchange"


def exchange(play: Play, attackers: list[Unit], defenders: list[Unit]) -> None:
    weaker, stronger = sorted((attackers, defenders), key=_points)
    play.push(AirLosses(stronger[0].side, ids_of(stronger), _points(weaker)))
    for unit in weaker:
        eliminate(play, unit, "11.52", WHY)


def _points(units: Iterable[Unit]) -> int:
    return sum(air_to_air(unit) or 0 for unit in units)


@dataclass(frozen=True)
class AirLosses(Step, kind="om.air-losses"):
    side: str
    units: tuple[str, ...]
    owed: int

    def run(self, play: Play) -> None:
        units = play.now.on_map(self.units)
        if not self.owed or all(_points(units) - _points([unit]) < self.owed for unit in units):
            self._lose(play, units if self.owed else [])

    def sides(self, position: Position) -> tuple[str, ...]:
        return (self.side,)

    def describe(self, position: Position) -> Prompt:
        text = f"Lose units with {self.owed} or more air-to-air points between them (11.52)."
        return Prompt("Exchange", text, working=position.state.last_combat)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling, units = Filling(position, draft, "lose", "Lose"), position.on_map(self.units)
        lost = filling.units("units", "Losses", units, proposed=self._cheapest(units), most=len(units))
        return (filling.form("Lose them", notes=self._shortfall(lost)),)

    def removing(self, position: Position, gone: Collection[str]) -> Action | None:
        lost = tuple(name for name in self.units if name in gone)
        return Action("lose", {"units": lost}) if lost else None

    def on_lose(self, play: Play, picks: Picked) -> None:
        lost = play.now.on_map(picks.all("units"))
        play.check(self._shortfall(lost))
        self._lose(play, lost)

    def _cheapest(self, units: list[Unit]) -> list[Unit]:
        ways: dict[int, list[Unit]] = {0: []}
        for unit in units:
            ways = {paid + _points([unit]): [*way, unit] for paid, way in ways.items() if paid < self.owed} | ways
        return ways[min(paid for paid in ways if paid >= self.owed)]

    def _shortfall(self, lost: list[Unit]) -> list[Note]:
        paid = _points(lost)
        return [Note("11.52", f"That is {paid} of the {self.owed} points owed.")] * (paid < self.owed)

    def _lose(self, play: Play, lost: list[Unit]) -> None:
        play.done()
        for unit in lost:
            eliminate(play, unit, "11.52", WHY)
