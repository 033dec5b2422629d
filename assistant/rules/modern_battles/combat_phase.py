"""The Combat Phase (4.1 B): declaring attacks."""

from dataclasses import dataclass, replace
from itertools import combinations

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.rules import Attack
from assistant.engine.state import Step
from assistant.rules.modern_battles.attacks import (
    ACTIVE,
    MOBILE,
    Combat,
    attack_breaches,
    attacker_breaches,
    defender_breaches,
    opponents,
)
from assistant.rules.modern_battles.differential import working
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import ATTACKED, ENGAGED, FOUGHT, TABLE
from assistant.rules.modern_battles.obligations import air_left, obligations, stranding, unmet
from assistant.rules.modern_battles.resolution import ProtectiveFire, spend_air
from assistant.rules.modern_battles.terrain_shift import terrain_shift
from assistant.rules.modern_battles.zones import adjacent
from assistant.units import Unit, ids_of
from protocol.prompts import Action, Form, Mark, Prompt

MOST_UNITS = 99


@dataclass(frozen=True)
class CombatPhase(Step, kind="mb.combat"):
    def describe(self, position: Position) -> Prompt:
        owed = obligations(position)
        marks = (
            Mark("hexes", tuple(unit.location for unit in owed.defenders), "bad", "must defend"),
            Mark("hexes", tuple(unit.location for unit in owed.attackers), "warn", "must attack"),
        )
        text = "Tap a defender. Adjacent enemies must fight (7.11, 7.12)." if unmet(position) else "No attack is owed."
        title = f"{position.side_name(position.state.phasing)} Combat Phase"
        return Prompt(title, text, marks=tuple(mark for mark in marks if mark.hexes))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        return _attack_form(position, draft), Form("end-phase", "End combat")

    def on_attack(self, play: Play, picks: Picked) -> None:
        attack = Attack(picks.all("by"), picks.all("on"), picks.number("air"), picks.one("table"))
        combat = _with_table(Combat(play.now, attack))
        play.check(attack_breaches(combat) or stranding(play.now, attack))
        if working(combat).column is None:  # defensive fire cannot lift an attack off the first column
            play.require(terrain_shift(combat).needs)
        attackers = [*map(play.now.name_at, combat.attackers), *[f"{attack.air} Ground Support"] * bool(attack.air)]
        defenders = ", ".join(map(play.now.name_at, combat.defenders))
        play.log(f"Attack on {defenders} by {', '.join(attackers)}.", "7.0")
        play.mark(combat.attackers, FOUGHT)
        play.mark(combat.defenders, ATTACKED)
        play.mark([enemy for unit in combat.attackers for enemy in opponents(play.now, unit)], ENGAGED)
        spend_air(play, play.state.phasing, attack.air)
        play.push(ProtectiveFire(combat.attack))

    def on_end_phase(self, play: Play, picks: Picked) -> None:
        play.check(unmet(play.now))
        play.done()


def _with_table(combat: Combat) -> Combat:
    table = MOBILE if combat.by_fire_alone else combat.attack.table or combat.position.word(TABLE)
    if not table and not hooks(combat.position).table_for_each_attack:
        table = MOBILE
    return Combat(combat.position, replace(combat.attack, table=table))


def _attack_form(position: Position, draft: Action) -> Form:
    side = position.state.phasing
    filling = Filling(position, draft, "attack", "Attack")
    defenders = filling.units("on", "Defender", _targets(position), among=position.enemies(side), most=MOST_UNITS)
    if not defenders:
        return filling.form()
    able, proposed = _able(position, defenders), _proposed_attackers(position, defenders)
    attackers = filling.units(
        "by", "Attackers", able, among=position.friends(side), proposed=proposed, most=MOST_UNITS, optional=True
    )
    air = filling.number("air", "Ground Support", 0, most, 0) if (most := air_left(position, side)) else 0
    attack = Attack(ids_of(attackers), ids_of(defenders), air or 0)
    combat = _with_table(Combat(position, attack))
    to_pick = not combat.attack.table
    if to_pick:
        filling.choose("table", "Attack on the table", (ACTIVE, MOBILE))
    return filling.form(
        "" if to_pick else "Attack",
        ready=bool(attackers or air),
        notes=attack_breaches(combat) or (stranding(position, attack) if attackers or air else ()),
        marks=[Mark("arrow", (unit.location, defenders[0].location), "bad") for unit in attackers],
        working=working(combat),
    )


@remembered
def _targets(position: Position) -> list[Unit]:
    side = position.state.phasing
    fresh = [unit for unit in position.enemies(side) if not any(defender_breaches(position, unit))]
    return fresh if air_left(position, side) else [unit for unit in fresh if _able(position, [unit])]


def _able(position: Position, defenders: list[Unit]) -> list[Unit]:
    return [unit for unit in obligations(position).fresh if not any(attacker_breaches(position, unit, defenders))]


def _proposed_attackers(position: Position, defenders: list[Unit]) -> list[Unit]:
    """As many of the adjacent units as can join in without stranding anyone."""
    near = [unit for unit in _able(position, defenders) if adjacent(position, unit, defenders[0])]
    most = 6  # more are adjacent only after overrides, and would make too many groups to try
    for count in range(len(near[:most]), 0, -1):
        for group in combinations(near[:most], count):
            if not stranding(position, Attack(ids_of(group), ids_of(defenders))):
                return list(group)
    return near
