"""The Combat Phase (4.1 B): declaring attacks."""

from dataclasses import dataclass

from assistant.engine.forms import Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Attack
from assistant.engine.state import Step
from assistant.rules.common.combat import adjacent_enemies
from assistant.rules.common.marks import ATTACKED, ENGAGED, FOUGHT
from assistant.rules.modern_battles.air import spend_air
from assistant.rules.modern_battles.attack_form import attack_form, breaches_of
from assistant.rules.modern_battles.attacks import meets_a_duty_by_barrage, must_fight, opponents
from assistant.rules.modern_battles.combat import Combat
from assistant.rules.modern_battles.differential import Reckoning
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import RECOILED
from assistant.rules.modern_battles.obligations import obligations
from assistant.rules.modern_battles.resolution import ProtectiveFire
from assistant.rules.modern_battles.rulings import BARRAGE_MEETS_DUTY
from assistant.rules.modern_battles.tables import open_tables
from protocol.prompts import Action, Form, Prompt


@dataclass(frozen=True)
class FindContacts(Step, kind="mb.find-contacts"):
    """Where terrain decides who must fight, it has to be known before the first attack."""

    def run(self, play: Play) -> None:
        position = play.now
        pairs = [
            (unit, enemy) for unit in position.friends(play.state.phasing) for enemy in adjacent_enemies(position, unit)
        ]
        if not play.require(need for pair in pairs for need in must_fight(position, *pair).needs):
            play.log("Where the terrain is not entered, the players see for themselves who must attack.", "7.11")
        play.done()


@dataclass(frozen=True)
class CombatPhase(Step, kind="mb.combat"):
    def describe(self, position: Position) -> Prompt:
        owed, rules = obligations(position), hooks(position)
        undone = tuple(rules.left_undone(position))
        text = (
            "Tap a defender. Adjacent enemies must fight (7.11, 7.12)."
            if obligations(position).unmet()
            else "No attack is owed."
        )
        text = "Tap a defender." if undone and not obligations(position).unmet() else text
        notes = (*undone, *rules.reminders(position))
        return Prompt(position.phase_name, text, notes=notes, marks=owed.marks())

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        return attack_form(position, draft), Form("end-phase", "End combat")

    def on_attack(self, play: Play, picks: Picked) -> None:
        combat = Combat(play.now, Attack(picks.all("by"), picks.all("on"), picks.number("air")))
        combat = combat.but(table=picks.one("table") or open_tables(combat)[0])
        attack, reckoning = combat.attack, Reckoning(combat)
        play.check(breaches_of(play.now, attack))
        # Defensive fire cannot lift an attack off the first column, so there the terrain is of no interest.
        terrain = reckoning.shift.needs if reckoning.working.column is None else ()
        play.require([*terrain, *hooks(play.now).attack_needs(combat)])
        attackers = [*map(play.now.name_at, combat.attackers), *[f"{attack.air} Ground Support"] * bool(attack.air)]
        play.log(f"Attack on {', '.join(map(play.now.name_at, combat.defenders))} by {', '.join(attackers)}.", "7.0")
        play.cite(*[play.now.citing(BARRAGE_MEETS_DUTY)] * meets_a_duty_by_barrage(combat))
        play.mark([enemy for unit in combat.attackers for enemy in opponents(play.now, unit)], ENGAGED)
        play.unmark(play.state.units.values(), RECOILED)
        play.mark(combat.attackers, FOUGHT)
        play.mark(combat.defenders, ATTACKED)
        spend_air(play, play.state.phasing, attack.air)
        play.push(ProtectiveFire(attack))

    def on_end_phase(self, play: Play, picks: Picked) -> None:
        play.check([*obligations(play.now).unmet(), *hooks(play.now).left_undone(play.now)])
        play.done()
