"""The Combat Phase (4.3 C): declaring attacks."""

from dataclasses import dataclass

from assistant.engine.forms import Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.facts import Need
from assistant.rules.cold_war_battles.air import air_words
from assistant.rules.cold_war_battles.attack_form import attack_form, commit, mission_of
from assistant.rules.cold_war_battles.attacks import attack_breaches, is_built_up
from assistant.rules.cold_war_battles.combat import ASSAULT, Combat
from assistant.rules.cold_war_battles.commitment import PickTable
from assistant.rules.cold_war_battles.differential import Reckoning
from assistant.rules.cold_war_battles.fire_control import aims, commit_air
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.obligations import obligations, owes
from assistant.rules.cold_war_battles.terrain_shift import mechanized_needs
from assistant.rules.cold_war_battles.upkeep import Phase
from assistant.rules.common.marks import ATTACKED, ENGAGED
from protocol.prompts import Action, Form, Prompt


@dataclass(frozen=True)
class CombatPhase(Phase, kind="cwb.combat"):
    def describe(self, position: Position) -> Prompt:
        owed = obligations(position)
        text = "Tap a defender. Units in a zone of control must fight (9.3)." if owed.unmet() else "No attack is owed."
        notes = tuple(hooks(position).reminders(position))
        return Prompt(position.phase_name, text, notes=notes, marks=(*owed.marks(), *aims(position)))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        return attack_form(position, draft), Form("end-phase", "End combat"), *self.errand_forms(position, draft)

    def on_attack(self, play: Play, picks: Picked) -> None:
        position, owed = play.now, obligations(play.now)
        combat = mission_of(position, picks)
        attack = combat.attack
        play.check(attack_breaches(combat) or owed.stranding(attack))
        play.require([*attack_needs(combat), *mechanized_needs(combat)])
        by = ", ".join(filter(None, [*map(position.name_at, combat.attackers), air_words(attack.strikes)]))
        kind, case = ("Bombardment of", "10.8") if combat.is_bombardment else ("Attack on", "9.2")
        play.log(f"{kind} {', '.join(map(position.name_at, combat.defenders))} by {by}.", case)
        around = [(unit, enemy) for unit in combat.in_contact for enemy in owed.opponents(unit)]
        play.mark([enemy for unit, enemy in around if owes(position, unit, enemy)], ENGAGED)
        play.mark(combat.defenders, ATTACKED)
        commit(play, combat.attackers, attack.shares)
        commit_air(play, combat.side, attack.strikes, combat.hexes)
        play.push(PickTable(attack, combat.is_bombardment))

    def on_end_phase(self, play: Play, picks: Picked) -> None:
        play.check([*obligations(play.now).unmet(), *hooks(play.now).left_undone(play.now)])
        play.done()


def attack_needs(combat: Combat) -> list[Need]:
    """Defensive fire cannot lift an attack off the first column, so there the terrain is of no interest."""
    reckoning = Reckoning(combat)
    terrain = reckoning.shift.needs if reckoning.working.column is None else ()
    table = () if combat.attack.table == ASSAULT else is_built_up(combat).needs
    return [*terrain, *table, *hooks(combat.position).attack_needs(combat)]
