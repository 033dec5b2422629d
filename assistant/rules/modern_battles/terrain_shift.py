"""7.4 How many columns the defender's terrain is worth."""

import math
from collections.abc import Callable
from dataclasses import replace

from assistant.engine.position import Position
from assistant.facts import OWNER, chart_key
from assistant.needs import chart_needs, terrain_need
from assistant.rules.modern_battles.combat import NO_SHIFT, Combat, Shift, adjacent
from assistant.rules.modern_battles.hooks import hooks
from assistant.setting import RIVER, Ground, Setting
from assistant.units import Unit
from protocol.prompts import Note


def terrain_shift(combat: Combat) -> Shift:
    """The one best benefit of the best-placed defender (7.43, 7.44), and whatever a game adds to that."""
    if combat.attack.shift is not None:
        return Shift(combat.attack.shift, (Note("7.42", f"The players gave the shift: {left(combat.attack.shift)}"),))
    rules, benefits = hooks(combat.position), []
    if why := rules.ignores_terrain(combat):
        return Shift(0, (why,))
    for defender in {unit.location: unit for unit in combat.defenders}.values():
        own = [hex_shift(combat.position, defender), hexside_shift(combat, defender, rules.hexside_kind)]
        benefits.append(_best(own, "7.43") + rules.added_shift(combat, defender))
    return _best(benefits, "7.44") + rules.attackers_shift(combat)


def _best(benefits: list[Shift], case: str) -> Shift:
    best = max(benefit.columns for benefit in benefits)
    needs = tuple(need for benefit in benefits if benefit.most > best for need in benefit.needs)
    reasons = [reason for benefit in benefits for reason in benefit.reasons]
    if not needs and sum(benefit.most > 0 for benefit in benefits) > 1:
        reasons.append(Note(case, f"Only the best counts: {left(best)}"))
    return Shift(best, tuple(reasons), needs, max(benefit.most for benefit in benefits) - best)


def hex_shift(position: Position, defender: Unit) -> Shift:
    setting, terrain = position.setting, position.board.terrain(defender.location)
    if special := hooks(position).hex_shift(position, defender):
        return special
    if terrain is None:
        need = terrain_need(setting.game, setting.facts, defender.location, "shift")
        return Shift(0, needs=(need,), doubt=max(_most(setting, name) for name in setting.game.terrains))
    return _from_chart(setting, terrain, "7.42", f"{terrain.capitalize()} in {defender.location}")


def hexside_shift(combat: Combat, defender: Unit, kind_of: Callable[[Ground], str | None], case: str = "8.62") -> Shift:
    """It counts only if every attacker but the guns comes across it (8.62)."""
    position, setting, end = combat.position, combat.position.setting, defender.location
    starts = {unit.location for unit in combat.attackers if not unit.is_gun and adjacent(position, unit, defender)}
    possible = [set(map(kind_of, setting.grounds(setting.crossing(start, end)))) for start in starts]
    if not possible or {None} in possible:
        return NO_SHIFT
    kinds = sorted(filter(None, set().union(*possible)))
    benefits = {kind: _from_chart(setting, kind, case, f"Across a {kind} into {end}") for kind in kinds}
    needs = [need for start in sorted(starts) for need in setting.needs(start, end, kind_of, "shift")]
    needs += [need for kind in kinds if {kind} in possible for need in benefits[kind].needs]
    if needs:
        return replace(NO_SHIFT, needs=tuple(needs), doubt=max(benefit.most for benefit in benefits.values()))
    return min(benefits.values(), key=lambda benefit: benefit.columns)


def _from_chart(setting: Setting, name: str, case: str, what: str) -> Shift:
    fact = setting.facts.get(chart_key(name, "shift"))
    if fact is None or not isinstance(fact.value, int):
        return Shift(0, needs=chart_needs(setting.facts, name, "shift"), doubt=_most(setting, name))
    source = f" ({OWNER})" if fact.source == OWNER else ""
    return Shift(fact.value, (Note(case, f"{what}: {left(fact.value)}{source}"),))


def _most(setting: Setting, name: str) -> float:
    shift = setting.value(chart_key(name, "shift"))
    if isinstance(shift, int):
        return shift
    # The example in 7.43 ranks rough before a river, and so before anything that a river is better than.
    return _most(setting, "rough") if name in (RIVER, "bridge", "stream") else math.inf


def left(columns: int) -> str:
    return {0: "no shift", 1: "1 column left"}.get(columns, f"{columns} columns left")
