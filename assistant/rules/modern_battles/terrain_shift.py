"""7.4 How many columns the defender's terrain is worth."""

import math
from collections.abc import Callable

from assistant.engine.position import Position
from assistant.facts import chart_key
from assistant.needs import terrain_need
from assistant.rules.common.combat import adjacent
from assistant.rules.common.shifts import Shift, across_hexsides, best_of, from_chart, left
from assistant.rules.modern_battles.combat import Combat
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
        benefits.append(best_of(own, "7.43") + rules.added_shift(combat, defender))
    return best_of(benefits, "7.44") + rules.attackers_shift(combat)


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
    position, end = combat.position, defender.location
    starts = {unit.location for unit in combat.attackers if not unit.is_gun and adjacent(position, unit, defender)}

    def benefit(kind: str) -> Shift:
        return _from_chart(position.setting, kind, case, f"Across a {kind} into {end}")

    return across_hexsides(position.setting, starts, end, kind_of, benefit)


def _from_chart(setting: Setting, name: str, case: str, what: str) -> Shift:
    return from_chart(setting, name, case, what, _most(setting, name))


def _most(setting: Setting, name: str) -> float:
    shift = setting.value(chart_key(name, "shift"))
    if isinstance(shift, int):
        return shift
    # The example in 7.43 ranks rough before a river, and so before anything that a river is better than.
    return _most(setting, "rough") if name in (RIVER, "bridge", "stream") else math.inf
