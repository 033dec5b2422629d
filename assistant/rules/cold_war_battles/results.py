"""9.14, 9.15 Carrying out a result."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from assistant.engine.forms import Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import SUPPRESSED
from assistant.engine.state import Step
from assistant.rules.cold_war_battles.combat import Combat, Mission
from assistant.rules.cold_war_battles.differential import KILLS, SUPPRESSES
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.retreat import Retreat, pursuit
from assistant.rules.cold_war_battles.rulings import SHELLED_IN_PLACE
from assistant.rules.cold_war_battles.units import is_suppressed
from assistant.rules.cold_war_battles.upkeep import eliminate
from assistant.rules.common.losses import Losses
from assistant.units import Unit, ids_of
from protocol.prompts import Action, Form, Mark, Prompt


def apply_result(play: Play, combat: Combat, result: str) -> None:
    attackers, defenders = combat.in_contact, combat.defenders
    following, sally = pursuit(play.now, attackers, defenders), pursuit(play.now, defenders, attackers)
    match result:
        case "AE":
            play.push(sally)
            eliminate(play, attackers, "9.14")
        case "A2":
            play.push(LoseOne(ids_of(attackers), 1), Retreat(ids_of(attackers), 2, may_fly=True), sally)
        case "A1":
            play.push(Retreat(ids_of(attackers), 1, may_fly=True), sally)
        case "BR":
            play.push(StandFast(combat.attack))
        case "EX":
            play.push(*_exchange(combat), following)
            eliminate(play, defenders, "9.14")
        case "AX":
            play.push(Retreat(ids_of(defenders), 1), *_exchange(combat), following)
        case "D1" | "D2" | "D3" | "D4":
            play.push(Retreat(ids_of(defenders), int(result[1]), may_fly=True), following)
        case "DE":
            play.push(following)
            eliminate(play, defenders, "9.14")


def apply_bombardment(play: Play, results: Mapping[str, str]) -> None:
    """One bombardment suppresses a unit only once."""
    units = play.now.on_map(results)
    dead = [unit for unit in units if results[unit.id] in KILLS]
    shaken = [unit for unit in units if unit not in dead and (dead or results[unit.id] in SUPPRESSES)]
    driven = [unit for unit in units if results[unit.id] == "D1"]
    if fixed := [unit for unit in driven if not unit.allowance]:
        play.cite(play.now.citing(SHELLED_IN_PLACE))
        driven = [unit for unit in driven if unit not in fixed or play.now.is_on(SHELLED_IN_PLACE)]
    driven += [unit for unit in shaken if is_suppressed(unit) and unit.allowance and unit not in driven]
    eliminate(play, dead, "9.15")
    suppress(play, shaken, "9.15")
    play.push(Retreat(ids_of(driven), 1))


def suppress(play: Play, units: list[Unit], case: str) -> None:
    for unit in units:
        if not is_suppressed(unit):
            play.log(f"{play.now.name_at(unit)} is suppressed. Put a marker on it.", case)
    play.mark(units, SUPPRESSED)


def _exchange(combat: Combat) -> tuple[Step, Step]:
    """By printed strengths, with no fire added (10.17)."""
    is_artillery = hooks(combat.position).is_artillery
    zeros = [unit for unit in combat.in_contact if not (unit.strength.attack or is_artillery(unit))]
    owed = sum(unit.strength.defense for unit in combat.defenders)
    return LoseZeros(ids_of(zeros)), Losses(ids_of(combat.in_contact), owed)


@dataclass(frozen=True)
class LoseZeros(Step, kind="cwb.lose-zeros"):
    units: tuple[str, ...]

    def run(self, play: Play) -> None:
        eliminate(play, play.now.on_map(self.units), "9.4", "it attacked with 0 in an exchange")
        play.done()


@dataclass(frozen=True)
class LoseOne(Losses, kind="cwb.lose-one"):
    how: ClassVar[str] = "the attacker's loss on an A2"

    def value(self, position: Position, unit: Unit) -> int:
        return 1

    def most(self) -> int:
        return 1

    def describe(self, position: Position) -> Prompt:
        return Prompt("Lose one attacker", "Any one of them. The rest then retreat 2 hexes (9.14).")


@dataclass(frozen=True)
class StandFast(Step, kind="cwb.stand-fast"):
    attack: Mission

    def run(self, play: Play) -> None:
        combat = Combat(play.now, self.attack)
        if not (combat.defenders and combat.in_contact) or any(
            unit.is_untried for unit in combat.defenders + combat.in_contact
        ):
            self.on_retreat(play, Picked({}))

    def sides(self, position: Position) -> tuple[str, ...]:
        return (Combat(position, self.attack).defending_side,)

    def describe(self, position: Position) -> Prompt:
        combat = Combat(position, self.attack)
        owed = sum(unit.strength.defense for unit in combat.defenders)
        text = f"Standing fast makes it EX: the defenders are eliminated, and the attacker loses {owed} or more (9.14)."
        return Prompt("Both retreat, or stand fast?", text, marks=(Mark("hexes", tuple(combat.hexes), "warn"),))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        return Form("retreat", "Both retreat"), Form("stand-fast", "Stand fast")

    def on_retreat(self, play: Play, picks: Picked) -> None:
        combat = Combat(play.now, self.attack)
        play.done(Retreat(ids_of(combat.defenders), 1), Retreat(ids_of(combat.in_contact), 1))

    def on_stand_fast(self, play: Play, picks: Picked) -> None:
        play.log("The defender stands fast, so the result is EX.", "9.14")
        play.done()
        apply_result(play, Combat(play.now, self.attack), "EX")
