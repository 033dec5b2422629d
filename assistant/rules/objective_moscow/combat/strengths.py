"""11.3, 11.4 What multiplies each unit's strength."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import prod

from assistant.engine.position import Position
from assistant.facts import Need, chart_key, following
from assistant.files.effects import effect_needs
from assistant.hexes import Hex
from assistant.needs import terrain_need
from assistant.rules.objective_moscow.chapter import Factor, chapters
from assistant.rules.objective_moscow.geography import BROKEN, MAJOR_RIVER, MINOR_RIVER, ROUGH, SEA, hexside_is
from assistant.rules.objective_moscow.supply import status
from assistant.rules.objective_moscow.units import is_land
from assistant.units import Unit
from protocol.prompts import Note

ONE, HALF = Fraction(1), Fraction(1, 2)
MOST_TIMES = Fraction(12)
"""As much as the question about a multiplier takes."""
MOUNTAINOUS = (ROUGH, BROKEN)
IN_THE_MOUNTAINS = Factor(Fraction(3), Note("13.9", "Mountain infantry"))
UNSUPPLIED = Factor(HALF, Note("6.31", "Out of supply"))


@dataclass(frozen=True)
class Weight:
    """The factors that are sure, and the least and the most that the unknown parts of the map add to them."""

    factors: tuple[Factor, ...] = ()
    doubt: tuple[Fraction, Fraction] = (ONE, ONE)
    needs: tuple[Need, ...] = ()

    @property
    def times(self) -> Fraction:
        return prod((factor.times for factor in self.factors), start=ONE)

    def also(self, factors: Iterable[Factor]) -> "Weight":
        return replace(self, factors=(*self.factors, *factors))


def attack_weight(position: Position, unit: Unit, target: Hex) -> Weight:
    """All but the halving of aircraft that attack alone."""
    weight = Weight()
    if is_land(unit) and target in position.board.neighbours[unit.location]:
        river = hexside_is(position, unit.location, target, MINOR_RIVER, MAJOR_RIVER)
        if river.surely:
            weight = Weight((Factor(HALF, Note("11.42", "Across a river")),))
        elif river.possibly:
            weight = Weight((), (HALF, ONE), tuple(river.needs))
    special = (factor for chapter in chapters(position) for factor in chapter.attack_factors(position, unit, target))
    is_dropping = unit.face.type == "airborne" and unit.location == target  # 13.23
    return weight.also([*([] if is_dropping else _supply(position, unit)), *special])


def defense_weight(position: Position, unit: Unit) -> Weight:
    if not is_land(unit):
        return Weight()
    possible = [_terrain_factor(position, unit, terrain) for terrain in terrains_of(position, unit.location)]
    times = [each for factor in possible for each in ([factor.times] if factor else [ONE, MOST_TIMES])]
    if len(possible) == 1 and possible[0]:
        weight = Weight((possible[0],) * (times != [ONE]))
    else:
        weight = Weight((), (min(times), max(times)), terrain_needs(position, unit.location, "defense"))
    return weight.also(_supply(position, unit))


def is_mountain_infantry(unit: Unit) -> bool:
    return unit.face.type == "mountain" or (unit.nation, unit.face.type) == ("chinese", "infantry")


def terrains_of(position: Position, label: Hex) -> list[str]:
    """Those that a hex with land units may have."""
    terrain = position.board.terrain(label)
    return [terrain] if terrain else [name for name in position.game.terrains if name != SEA]


def terrain_needs(position: Position, label: Hex, column: str) -> tuple[Need, ...]:
    """The hex's terrain, and that terrain's entry in a column of the chart."""
    game, facts = position.game, position.setting.facts
    entries = {name: effect_needs(game.legend, facts, name, column) for name in terrains_of(position, label)}
    terrain = position.board.terrain(label)
    return entries[terrain] if terrain else (following(terrain_need(game, facts, label), entries),)


def chart_entry(position: Position, terrain: str, column: str, at_sea: int) -> int | None:
    """The sea has no row, and only a correction can leave a land unit there."""
    entry = position.setting.value(chart_key(terrain, column))
    return entry if isinstance(entry, int) else at_sea if terrain == SEA else None


def _terrain_factor(position: Position, unit: Unit, terrain: str) -> Factor | None:
    """None if the chart's entry is missing."""
    overruling = (chapter.terrain_factor(position, unit, terrain) for chapter in chapters(position))
    if special := next(filter(None, overruling), None):
        return special
    if terrain in MOUNTAINOUS and is_mountain_infantry(unit):
        return IN_THE_MOUNTAINS
    times = chart_entry(position, terrain, "defense", at_sea=1)
    return None if times is None else Factor(Fraction(times), Note("11.41", terrain.replace("-", " ").capitalize()))


def _supply(position: Position, unit: Unit) -> list[Factor]:
    return [UNSUPPLIED] if is_land(unit) and not status.is_supplied(position, unit, status.Purpose.COMBAT) else []
