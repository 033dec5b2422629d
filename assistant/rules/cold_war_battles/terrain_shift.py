"""9.11, 9.12, 18.1 How many columns the ground is worth."""

import math
from functools import partial

from assistant.engine.position import Position
from assistant.facts import OWNER, Need, chart_key, figure_key, following
from assistant.hexes import Hex
from assistant.maybe import any_of
from assistant.needs import figure_need, terrain_need
from assistant.rules.cold_war_battles.combat import Combat
from assistant.rules.cold_war_battles.going import water_of
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.units import is_mechanized
from assistant.rules.common.shifts import NO_SHIFT, Shift, across_hexsides, best_of, from_chart, left
from protocol.prompts import Note


def terrain_shift(combat: Combat) -> Shift:
    """The one best benefit of any defender, less a column for a gun on a hilltop."""
    if combat.attack.shift is not None:
        return Shift(combat.attack.shift, (Note("9.11", f"The players gave the shift: {left(combat.attack.shift)}"),))
    benefits = []
    for label in combat.hexes:
        benefits += [_hex_shift(combat, label, terrain) for terrain in _terrains(combat.position, label)]
        benefits.append(_hexside_shift(combat, label))
    return best_of(benefits, "9.11") + _high_ground(combat)


def mechanized_figure(terrain: str) -> str:
    """The chart's notes on mechanized defenders are cut off, so a game lists the terrains that may have one."""
    return f"{terrain}-shift-for-mechanized"


def _terrains(position: Position, label: Hex) -> list[str | None]:
    """A marker adds a terrain to a hex, and takes none away."""
    return list(dict.fromkeys((position.board.terrain(label), hooks(position).ground(position, label))))


def _hex_shift(combat: Combat, label: Hex, terrain: str | None) -> Shift:
    position, setting = combat.position, combat.position.setting
    if terrain is None:
        figures = {name: _figure_needs(combat, name) for name in setting.game.terrains}
        need = following(terrain_need(setting.game, setting.facts, label, "shift"), figures)
        return Shift(0, needs=(need,), doubt=max(_most(position, name) for name in setting.game.terrains))
    where, is_artillery = f"{terrain.capitalize()} in {label}", hooks(position).is_artillery
    if terrain == "savanna" and not all(is_mechanized(unit) or is_artillery(unit) for unit in combat.attackers):
        return Shift(0, (Note("18.1", f"{where}: no shift, since not every attacker is mechanized or artillery"),))
    if all(map(is_mechanized, combat.defenders)):
        if terrain == "suburban":
            return Shift(0, (Note("18.1", f"{where}: no shift, since every defender is mechanized"),))
        if isinstance(columns := setting.value(figure_key(mechanized_figure(terrain))), int):
            return Shift(columns, (Note("18.1", f"{where}, for mechanized defenders: {left(columns)} ({OWNER})"),))
    return from_chart(setting, terrain, "9.11", where)


def mechanized_needs(combat: Combat) -> list[Need]:
    terrains = {terrain for label in combat.hexes for terrain in _terrains(combat.position, label) if terrain}
    return [need for terrain in sorted(terrains) for need in _figure_needs(combat, terrain)]


def _figure_needs(combat: Combat, terrain: str) -> tuple[Need, ...]:
    """A bombardment is rolled for each unit alone (10.10)."""
    setting, name = combat.position.setting, mechanized_figure(terrain)
    is_missing = name in setting.game.figures and figure_key(name) not in setting.facts
    applies = (any if combat.is_bombardment else all)(map(is_mechanized, combat.defenders))
    return (figure_need(setting.game, name),) if is_missing and applies else ()


def _hexside_shift(combat: Combat, label: Hex) -> Shift:
    """Guns that fire from afar neither give it nor take it away (10.16)."""
    position = combat.position
    starts = {unit.location for unit in combat.in_contact if label in position.board.neighbours[unit.location]}

    def benefit(kind: str) -> Shift:
        return from_chart(position.setting, kind, "9.12", f"Across a {kind} into {label}")

    kind_of = partial(water_of, wet=hooks(position).is_wet(position))
    return across_hexsides(position.setting, starts, label, kind_of, benefit)


def _high_ground(combat: Combat) -> Shift:
    position = combat.position
    guns = [unit for unit in combat.attackers if hooks(position).is_artillery(unit)]
    is_high = any_of(position.setting.terrain_in(gun.location, ("hilltop",)) for gun in guns)
    if is_high.surely:
        return Shift(-1, (Note("18.1", "Artillery fires from a hilltop: 1 column right"),))
    return Shift(-1, needs=tuple(is_high.needs), doubt=1) if is_high.possibly else NO_SHIFT


def _most(position: Position, terrain: str) -> float:
    shift = position.setting.value(chart_key(terrain, "shift"))
    return shift if isinstance(shift, int) else math.inf
