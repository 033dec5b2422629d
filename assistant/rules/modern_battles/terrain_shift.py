"""7.4 How many columns the defender's terrain is worth."""

import math
from dataclasses import dataclass

from assistant.facts import OWNER, Need, chart_key
from assistant.needs import chart_needs, terrain_need
from assistant.rules.modern_battles.attacks import Combat
from assistant.rules.modern_battles.hooks import river_kind
from assistant.rules.modern_battles.zones import adjacent
from assistant.setting import Setting
from assistant.units import Unit
from protocol.prompts import Note


@dataclass(frozen=True)
class Shift:
    columns: int
    """If there are `needs`, the least that it can be."""
    reasons: tuple[Note, ...] = ()
    needs: tuple[Need, ...] = ()
    most: float = 0
    """The most that a benefit could turn out to be, so that nobody is asked about one that cannot be the best."""


def terrain_shift(combat: Combat) -> Shift:
    """The one best benefit of any defender (7.43, 7.44)."""
    if combat.attack.shift is not None:
        return Shift(combat.attack.shift, (Note("7.42", f"The players gave the shift: {_left(combat.attack.shift)}"),))
    benefits = [_hex_benefit(combat.position.setting, unit) for unit in combat.defenders]
    benefits += [_hexside_benefit(combat, unit) for unit in combat.defenders]
    best = max(benefit.columns for benefit in benefits)
    needs = {need.fact: need for benefit in benefits if benefit.most > best for need in benefit.needs}
    reasons = [reason for benefit in benefits for reason in benefit.reasons]
    if not needs and sum(benefit.most > 0 for benefit in benefits) > 1:
        reasons.append(Note("7.43" if len(combat.defenders) == 1 else "7.44", f"Only the best counts: {_left(best)}"))
    return Shift(best, tuple(reasons), tuple(needs.values()))


def _hex_benefit(setting: Setting, defender: Unit) -> Shift:
    terrain = setting.board.terrain(defender.location)
    if terrain is None:
        need = terrain_need(setting.game, setting.facts, defender.location, "shift")
        return Shift(0, needs=(need,), most=max(_most(setting, name) for name in setting.game.terrains))
    return _from_chart(setting, terrain, "7.42", f"{terrain.capitalize()} in {defender.location}")


def _hexside_benefit(combat: Combat, defender: Unit) -> Shift:
    """It counts only if every attacker but the guns comes across it (8.62)."""
    position, setting, end = combat.position, combat.position.setting, defender.location
    starts = [unit.location for unit in combat.attackers if not unit.is_gun and adjacent(position, unit, defender)]
    possible = [set(map(river_kind, setting.grounds(setting.crossing(start, end)))) for start in starts]
    if not possible or {None} in possible:
        return Shift(0)
    kinds = sorted(filter(None, set().union(*possible)))
    benefits = {kind: _from_chart(setting, kind, "8.62", f"Across a {kind} into {end}") for kind in kinds}
    needs = [need for start in starts for need in setting.needs(start, end, river_kind, "shift")]
    needs += [need for kind in kinds if {kind} in possible for need in benefits[kind].needs]
    if needs:
        return Shift(0, needs=tuple(needs), most=max(benefit.most for benefit in benefits.values()))
    return min(benefits.values(), key=lambda benefit: benefit.columns)


def _from_chart(setting: Setting, name: str, case: str, what: str) -> Shift:
    fact = setting.facts.get(chart_key(name, "shift"))
    if fact is None or not isinstance(fact.value, int):
        return Shift(0, needs=chart_needs(setting.facts, name, "shift"), most=_most(setting, name))
    source = f" ({OWNER})" if fact.source == OWNER else ""
    return Shift(fact.value, (Note(case, f"{what}: {_left(fact.value)}{source}"),), most=fact.value)


def _most(setting: Setting, name: str) -> float:
    shift = setting.value(chart_key(name, "shift"))
    if isinstance(shift, int):
        return shift
    return _most(setting, "rough") if name == "river" else math.inf  # the example in 7.43 ranks rough first


def _left(columns: int) -> str:
    return {0: "no shift", 1: "1 column left"}.get(columns, f"{columns} columns left")
