"""What `hexsight ask` wants to know of an attack or a retreat."""

from dataclasses import replace
from itertools import pairwise

from assistant.engine.position import Position
from assistant.engine.rules import Attack, Judgement, Retreats
from assistant.errors import BadInput, Illegal
from assistant.facts import Need, insist
from assistant.rules.cold_war_battles.attacks import attack_breaches, fire_breaches, is_built_up, open_tables
from assistant.rules.cold_war_battles.combat import ASSAULT, Air, Combat, Mission
from assistant.rules.cold_war_battles.combat_phase import attack_needs
from assistant.rules.cold_war_battles.differential import Reckoning
from assistant.rules.cold_war_battles.going import going
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.obligations import obligations
from assistant.rules.cold_war_battles.retreat_routes import is_open, retreat_routes
from assistant.rules.common.combat import MOBILE
from assistant.rules.common.odds import with_odds
from assistant.units import Unit


def judge(position: Position, attack: Attack, die: int | None) -> Judgement:
    if attack.table not in ("", ASSAULT, MOBILE):
        raise BadInput(f"--table: unknown table {attack.table!r}; expected {ASSAULT}, {MOBILE}")
    combat = _with_kinds_of_air(Combat(position, attack if isinstance(attack, Mission) else Mission(**vars(attack))))
    if breaches := attack_breaches(combat) + fire_breaches(combat):
        raise Illegal(breaches)
    if not attack.table and len(open_tables(combat)) > 1:
        insist(is_built_up(combat).needs)
        raise BadInput(f"--table: there is a choice here; say {ASSAULT} or {MOBILE}")
    reckoning = Reckoning(combat := combat.but(table=attack.table or open_tables(combat)[0]))
    insist(Need(f"strength/{unit.id}", f"What is on the back of {unit.id}?", "mix") for unit in reckoning.untried())
    insist(attack_needs(combat))
    insist(reckoning.cell_needs(die) if die else ())
    result, shown = reckoning.rolled(die) if die else ("", with_odds(reckoning, [combat.attack.table], True))
    shown = replace(shown, reasons=(*shown.reasons, *reckoning.deciding_rulings()))
    return Judgement(combat.attack.table, shown, result, tuple(obligations(position).stranding(combat.attack)))


def retreats(position: Position, unit: Unit, length: int) -> Retreats:
    found = retreat_routes(position, unit, length)
    routes = () if found.fatal else found.routes
    insist(need for route in routes for need in is_open(position, unit, route).needs)
    insist(need for route in routes for step in pairwise(route) for need in going(position, unit).may(*step).needs)
    return Retreats(tuple(sorted({route[-1] for route in routes})), displaces=False)


def _with_kinds_of_air(combat: Combat) -> Combat:
    """Air points are TAC, unless only another kind could fly that mission and the side can have it (12.3, 12.5)."""
    position, rules, attack = combat.position, hooks(combat.position), combat.attack
    if combat.is_bombardment and attack.table == ASSAULT and Air.SAC in rules.air_kinds(position, combat.side):
        return combat.but(air=0, sac=attack.air + attack.sac)

    def are_gunships(side: str, points: int) -> bool:
        most = rules.most_gunships(position, side)
        return 0 < points <= (points if most is None else most) and not (
            combat.is_bombardment or rules.tac_supports(position, side)
        )

    if are_gunships(combat.side, attack.air):
        combat = combat.but(air=0, gunships=attack.air)
    if are_gunships(combat.defending_side, attack.air_fpf):
        combat = combat.but(air_fpf=0, gunships_fpf=attack.air_fpf)
    return combat
