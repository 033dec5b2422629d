"""11.32, 11.52 Air-to-air combat."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.hexes import Hex
from assistant.rules.common.marks import ATTACKED, FOR_NOW, FOUGHT
from assistant.rules.objective_moscow.air import bases
from assistant.rules.objective_moscow.chapter import eliminate
from assistant.rules.objective_moscow.combat.air_losses import exchange
from assistant.rules.objective_moscow.combat.air_stacks import air_to_air, aloft, raids, stack_notes
from assistant.rules.objective_moscow.combat.battle import Battle
from assistant.rules.objective_moscow.combat.chances import with_chances
from assistant.rules.objective_moscow.combat.reckoning import Share, weigh
from assistant.rules.objective_moscow.combat.resolution import Fight, TurnOver, call_off
from assistant.rules.objective_moscow.combat.strengths import Weight
from assistant.rules.objective_moscow.combat.tables import EVEN, Reading
from assistant.rules.objective_moscow.units import is_air
from assistant.units import Unit, ids_of
from protocol.prompts import Action, Form, Mark, Note, Option, Prompt

WHOLE_STACK = "stack"
SCREENED = FOR_NOW + "screened/"
"""With a hex: an aircraft there was attacked at under 1-1, so those beneath it are safe."""
ENGAGED = FOR_NOW + "engaged/"
"""With a side whose interceptors have attacked."""


def air_reading(position: Position, battle: Battle) -> Reading:
    def shares(units: list[Unit]) -> list[Share]:
        return [Share(position.name(u), air_to_air(u), Weight(), "11.32" if is_air(u) else "13.21") for u in units]

    attacking, defending = shares(battle.attackers(position)), shares(battle.defenders(position))
    return weigh(position, f"Interception over {battle.target}", attacking, defending, [])


def _unattacked(position: Position, label: Hex) -> list[Unit]:
    return [unit for unit in raids(position).get(label, ()) if ATTACKED not in unit.marks]


def _breaches(position: Position, battle: Battle) -> Iterator[Note]:
    left = ids_of(_unattacked(position, battle.target))
    if position.count(SCREENED + battle.target):
        yield Note("11.32", "An aircraft higher in the stack was attacked at under 1-1.")
    elif battle.on not in (left, left[:1]):
        yield Note("11.32", f"{position.name(position.unit(left[0]))} is on top, and must be attacked first.")


@dataclass(frozen=True)
class Engage(Step, kind="om.air-combat"):
    side: str
    is_phase = True

    def run(self, play: Play) -> None:
        """After a dogfight it waits, so that the result stays in view."""
        if not (self._hexes(play.now) or play.now.count(ENGAGED + self.side)):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return (self.side,)

    def describe(self, position: Position) -> Prompt:
        if not (hexes := self._hexes(position)):
            return Prompt("Air-to-air combat", "No attack is left to make.")
        text = "Attack a whole stack, or go down it one by one at 1-1 or better (11.32)."
        return Prompt("Air-to-air combat", text, notes=stack_notes(position, hexes), marks=(Mark("hexes", (*hexes,)),))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        if not (hexes := self._hexes(position)):
            return (Form("end-phase", "End interception"),)
        filling, done = Filling(position, draft, "attack", "Attack"), Form("end-phase", "Break off everywhere")
        for label in filling.hexes("target", "Over", map(Option, hexes), proposed=hexes[:1], anywhere=False):
            left, fighters = _unattacked(position, label), self._fighters(position, label)
            choices = {WHOLE_STACK: "All of them"} if len(left) > 1 else {}
            on = filling.choose("on", "Against", choices | {unit.id: position.name(unit) for unit in left}, left[0].id)
            by = filling.units("attackers", "Interceptors", fighters, proposed=fighters, most=len(fighters))
            if on and by:
                battle = _battle(position, label, ids_of(by), on)
                reading = air_reading(position, battle)
                shown = with_chances(reading) if reading.columns else reading.working
                return filling.form("Attack", notes=_breaches(position, battle), working=shown), done
        return filling.form("Attack"), done

    def on_attack(self, play: Play, picks: Picked) -> None:
        position = play.now
        battle = _battle(position, picks.one("target"), picks.all("attackers"), picks.one("on"))
        play.check(_breaches(position, battle))
        attackers, defenders = battle.attackers(position), battle.defenders(position)
        on, by = (", ".join(map(position.name, units)) for units in (defenders, attackers))
        play.log(f"Attack over {battle.target} on {on} by {by}.", "11.32")
        play.note(ENGAGED + self.side, 1)
        play.mark(attackers, FOUGHT)
        play.mark(defenders, ATTACKED)
        aircraft = Battle(battle.by, ids_of(filter(is_air, defenders)), battle.target)  # a division stays untried
        play.push(TurnOver(aircraft), Dogfight(battle))

    def on_end_phase(self, play: Play, picks: Picked) -> None:
        play.done()

    def _fighters(self, position: Position, label: Hex) -> list[Unit]:
        return [unit for unit in aloft(position, self.side).get(label, ()) if FOUGHT not in unit.marks]

    def _hexes(self, position: Position) -> list[Hex]:
        contested = (label for label in raids(position) if self._fighters(position, label))
        return [label for label in contested if _unattacked(position, label) and not position.count(SCREENED + label)]


def _battle(position: Position, label: Hex, by: Collection[str], on: str) -> Battle:
    return Battle(tuple(by), ids_of(_unattacked(position, label)) if on == WHOLE_STACK else (on,), label)


@dataclass(frozen=True)
class Dogfight(Fight, kind="om.air-roll"):
    def sides(self, position: Position) -> tuple[str, ...]:
        side = position.unit(self.battle.by[0]).side
        return (side,) if side in position.all_sides else position.all_sides

    def weighed(self, position: Position) -> Reading:
        return air_reading(position, self.battle)

    def is_over(self, play: Play) -> bool:
        if self.battle.attackers(play.now) and self.battle.defenders(play.now):
            return False
        call_off(play, Land(self.battle.by))
        return True

    def meaning(self, result: str) -> str:
        if not result[1].isdecimal():
            return ""
        return "the interceptors are driven off" if result[0] == "A" else "the defenders turn back"

    def follow(self, play: Play, result: str) -> None:
        attackers, defenders = self.battle.attackers(play.now), self.battle.defenders(play.now)
        if (self.reading(play.now).column or 0) < EVEN:
            play.note(SCREENED + self.battle.target, 1)
        play.push(Land(self.battle.by + self.battle.on * (result in ("D1", "D2", "D3"))))
        if result == "Ex":
            exchange(play, attackers, defenders)
        for unit in {"Ae": attackers, "De": defenders}.get(result, ()):
            eliminate(play, unit, "11.52")


@dataclass(frozen=True)
class Land(Step, kind="om.interceptors-return"):
    units: tuple[str, ...]

    def run(self, play: Play) -> None:
        play.done()
        bases.return_to_base(play, play.now.on_map(self.units))
