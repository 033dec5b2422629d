"""7.65 Carrying out a result."""

from collections.abc import Collection
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.rules.modern_battles.advance import Advance
from assistant.rules.modern_battles.attacks import Combat
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import SHAKEN
from assistant.rules.modern_battles.retreat import Retreat
from assistant.units import Unit
from protocol.prompts import Action, Form, Note, Prompt


def apply_result(play: Play, combat: Combat, result: str) -> None:
    attackers = tuple(unit.id for unit in combat.in_contact)
    defenders = tuple(unit.id for unit in combat.defenders)
    owed = sum(hooks(play.now).exchange_value(unit.strength.defense) for unit in combat.defenders)
    pursuit, sally = _following(attackers, combat.defenders), _following(defenders, combat.in_contact)
    if result in ("A1", "Br"):
        play.mark([unit for unit in combat.in_contact if unit.is_gun], SHAKEN)
    match result:
        case "Ae":
            play.push(sally)
            _eliminate(play, combat.in_contact)
        case "A1":
            play.push(Retreat(attackers, 1), sally)
        case "Br":
            play.push(Retreat(() if combat.by_fire_alone else defenders, 1), Retreat(attackers, 1))
        case "Ex":
            play.push(Losses(attackers, owed), pursuit)
            _eliminate(play, combat.defenders)
        case "Ax":
            play.push(Retreat(defenders, 1), Losses(attackers, owed), pursuit)
        case "D1" | "D2" | "D3" | "D4":
            play.push(Retreat(defenders, int(result[1])), pursuit)
        case "De":
            play.push(pursuit)
            _eliminate(play, combat.defenders)


def _following(victors: tuple[str, ...], beaten: list[Unit]) -> Advance:
    """A beaten unit's own hex is on the path however it leaves, even by a correction."""
    return Advance(victors, tuple((unit.location,) for unit in beaten))


def _eliminate(play: Play, units: list[Unit]) -> None:
    for unit in units:
        play.eliminate(unit, "7.65")


@dataclass(frozen=True)
class Losses(Step, kind="mb.losses"):
    """The attacker's half of an exchange, in printed strengths."""

    follows_the_table = True

    units: tuple[str, ...]
    owed: int

    def run(self, play: Play) -> None:
        units = play.now.on_map(self.units)
        values = [_value(play.now, unit) for unit in units]
        if not self.owed or not units:
            play.done()
        elif sum(values) - min(values) < self.owed:
            self._lose(play, units)

    def describe(self, position: Position) -> Prompt:
        return Prompt("Take the exchange losses", f"Lose units with a printed attack of {self.owed} or more (7.65).")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "lose", "Losses")
        units = filling.units("units", "Units to lose", position.on_map(self.units), most=len(self.units))
        return (filling.form("Remove them", notes=self._shortfall(position, units) if units else ()),)

    def removing(self, position: Position, gone: Collection[str]) -> Action | None:
        lost = tuple(unit for unit in self.units if unit in gone)
        return Action("lose", {"units": lost}) if lost else None

    def on_lose(self, play: Play, picks: Picked) -> None:
        units = play.now.on_map(picks.all("units"))
        play.check(self._shortfall(play.now, units))
        self._lose(play, units)

    def _shortfall(self, position: Position, units: list[Unit]) -> list[Note]:
        paid = sum(_value(position, unit) for unit in units)
        return [Note("7.65", f"That is {paid} of the {self.owed} points owed.")] if paid < self.owed else []

    def _lose(self, play: Play, units: list[Unit]) -> None:
        for unit in units:
            play.eliminate(unit, "7.65", "lost in the exchange")
        play.done()


def _value(position: Position, unit: Unit) -> int:
    return hooks(position).exchange_value(0 if unit.is_untried else unit.strength.attack)
