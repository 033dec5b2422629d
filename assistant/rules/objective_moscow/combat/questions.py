"""An attack, for `hexsight ask`."""

from dataclasses import replace

from assistant.engine.position import Position
from assistant.engine.rules import DECLARED, UNSUPPLIED, Attack, Judgement
from assistant.errors import BadInput, Illegal
from assistant.facts import insist
from assistant.files.section import one_of
from assistant.rules.objective_moscow.alliances import on_the_ground
from assistant.rules.objective_moscow.combat import attacks, nuclear
from assistant.rules.objective_moscow.combat.battle import Battle, is_missile, is_troops
from assistant.rules.objective_moscow.combat.dogfights import air_reading
from assistant.rules.objective_moscow.combat.reckoning import Reckoning
from assistant.rules.objective_moscow.combat.rulings import NUCLEAR_WEAPONS
from assistant.rules.objective_moscow.combat.tables import CONVENTIONAL, NUCLEAR, Reading
from assistant.rules.objective_moscow.marks import INTERCEPTION
from assistant.rules.objective_moscow.units import is_air
from protocol.prompts import Note


def judge(position: Position, attack: Attack, die: int | None) -> Judgement:
    """In the Interception Phase, an attack by aircraft is air-to-air."""
    if attack.air or attack.air_fpf or attack.fpf:
        raise BadInput("this game has no air points and no final protective fire; name aircraft in --by")
    table = one_of(attack.table or CONVENTIONAL, (CONVENTIONAL, NUCLEAR), "table")
    battle, warnings = Battle(attack.by, attack.on, position.unit(attack.on[0]).location), []
    if table == NUCLEAR:
        battle = replace(battle, points=sum(map(nuclear.capability, battle.attackers(position))) or 1)
        _refuse(nuclear.breaches(position, battle) + _grounded(position, battle))
        reading = nuclear.reading(position, battle)
        warnings = [position.citing(NUCLEAR_WEAPONS)] * (not position.is_on(NUCLEAR_WEAPONS))
    elif position.state.phase == INTERCEPTION and all(map(is_air, battle.attackers(position))):
        reading = air_reading(position, battle)
    else:
        reading = _conventional(position, battle)
    if not reading.columns:
        raise BadInput("an untried unit has no strength yet; give its factors")
    insist([*attacks.barriers(position, battle).needs, *reading.needs, *(reading.cell_needs(die) if die else ())])
    result = reading.result(die) if die else ""
    return Judgement(table, reading.outcome(die, result) if die else reading.working, result, tuple(warnings))


def _conventional(position: Position, battle: Battle) -> Reading:
    """The shift of any cruise missiles that are stacked with the attackers is taken."""
    _refuse(attacks.breaches(position, battle) + _grounded(position, battle))
    manned = dict.fromkeys(unit.location for unit in battle.attackers(position) if is_troops(unit))
    beside = (unit for label in manned for unit in on_the_ground(position).get(label, ()) if is_missile(unit))
    own = (unit for unit in beside if unit.side == position.state.phasing and unit.id not in battle.by)
    missiles = tuple(unit.id for unit in own if not attacks.bar(position, unit, battle.target))
    return Reckoning(position, replace(battle, by=battle.by + missiles)).reading


def _grounded(position: Position, battle: Battle) -> list[Note]:
    """In a game, an aircraft's supply is checked as it takes off."""
    aircraft = filter(is_air, battle.attackers(position))
    cut_off = (unit for unit in aircraft if {DECLARED, UNSUPPLIED} <= unit.marks)
    return [Note("6.32", f"{position.name_at(unit)} is out of supply.") for unit in cut_off]


def _refuse(breaches: list[Note]) -> None:
    if breaches:
        raise Illegal(breaches)
