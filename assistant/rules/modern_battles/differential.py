"""7.0 The differential, its column, and the result, with the working for each."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from assistant.engine.position import Position
from assistant.rules.common.differential import COLUMN_STARTS, VOID, Differential, Part, shifted
from assistant.rules.common.hooks import Results
from assistant.rules.common.shifts import Shift
from assistant.rules.modern_battles.combat import Combat
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.rulings import COLUMN_BEFORE_SHIFT
from assistant.rules.modern_battles.terrain_shift import terrain_shift
from assistant.switches import Topic
from assistant.units import Unit
from protocol.prompts import Note, Tone, Working

MEANINGS: dict[str, tuple[str, Tone]] = {
    "Ae": ("the attackers are eliminated", "bad"),
    "A1": ("the attackers retreat 1 hex", "bad"),
    "Br": ("both sides retreat 1 hex, the defender first", "info"),
    VOID: ("no effect", "info"),
    "Ex": ("the defenders are eliminated, and the attacker loses as much strength", "warn"),
    "Ax": ("the defenders retreat 1 hex, and the attacker loses as much strength as they have", "warn"),
    "D1": ("the defenders retreat 1 hex", "good"),
    "D2": ("the defenders retreat 2 hexes", "good"),
    "D3": ("the defenders retreat 3 hexes", "good"),
    "D4": ("the defenders retreat 4 hexes", "good"),
    "De": ("the defenders are eliminated", "good"),
}
HURT_BY_FIRE = ("D2", "D3", "D4", "De")
HURT_ATTACKERS = ("Ae", "A1", "Br")
RESULTS = Results(
    MEANINGS, {cell: MEANINGS[cell][0] for cell in HURT_BY_FIRE}, fire_meets_defense=True, nets_shifts=False
)


@dataclass(frozen=True)
class Reckoning(Differential):
    combat: Combat

    @cached_property
    def attacking(self) -> list[Part]:
        return list(_attack_parts(self.combat))

    @cached_property
    def defending(self) -> list[Part]:
        return list(_defense_parts(self.combat))

    @cached_property
    def shift(self) -> Shift:
        return terrain_shift(self.combat)

    @cached_property
    def bonus(self) -> Shift:
        return hooks(self.combat.position).bonus_shift(self.combat)

    def column(self, differential: int, shift: int | None = None) -> int:
        position, shift = self.combat.position, self.shift.columns if shift is None else shift
        if not position.is_on(COLUMN_BEFORE_SHIFT):
            shift -= max(differential - COLUMN_STARTS[-1], 0) // 3
        return shifted(differential, shift, self.bonus.columns, hooks(position).nets_shifts(position))

    def effect(self, cell: str) -> tuple[str, Note | None]:
        combat = self.combat
        if altered := hooks(combat.position).altered_result(combat, cell):
            return altered
        if not combat.by_fire_alone or cell in HURT_BY_FIRE:
            return cell, None
        why = Note("8.15", "Against artillery and Ground Support alone, only D2, D3, D4 and De hurt")
        return cell if combat.in_contact and cell in HURT_ATTACKERS else VOID, why

    def meaning(self, cell: str) -> str:
        result, why = self.effect(cell)
        return "only the adjacent guns retreat" if why and result == "Br" else MEANINGS[result][0]

    def untried(self) -> list[Unit]:
        return [unit for unit in self.combat.attackers + self.combat.defenders if unit.is_untried]

    def worth(self, tried: Unit) -> int:
        strength, _ = hooks(self.combat.position).strength(self.combat.position, tried)
        return strength.attack if tried.id in self.combat.attack.by else -strength.defense


def working(combat: Combat) -> Working:
    return Reckoning(combat).working


def deciding_rulings(combat: Combat) -> list[Note]:
    def gist(position: Position) -> object:
        other = Combat(position, combat.attack)
        return working(other).column, other.by_fire_alone

    return [*combat.position.deciding(Topic.ATTACK, gist), *hooks(combat.position).attack_rulings(combat)]


def _attack_parts(combat: Combat) -> Iterator[Part]:
    for unit in combat.attackers:
        case, verb = (
            ("8.31" if unit.is_gun else "7.0", "attacks") if unit in combat.in_contact else ("8.11", "barrages")
        )
        yield _unit_part(combat.position, unit, "attack", case, verb)
    yield from _air_parts(combat, combat.position.state.phasing, combat.attack.air, "attack")


def _defense_parts(combat: Combat) -> Iterator[Part]:
    for unit in combat.defenders:
        yield _unit_part(combat.position, unit, "defense", "8.5" if unit.is_gun else "7.0", "defends")
    for gun in combat.protectors:
        yield _unit_part(combat.position, gun, "fpf", "8.43", "gives final protective fire")
    yield from _air_parts(combat, combat.defending_sides[0], combat.attack.air_fpf, "defense")


def _unit_part(position: Position, unit: Unit, factor: str, case: str, verb: str) -> Part:
    name = position.name_at(unit)
    if unit.is_untried:
        return 0 if factor == "fpf" else None, Note("11.0", f"{name} {verb}, untried")
    strength, reason = hooks(position).strength(position, unit)
    points = getattr(strength, factor)
    if reason and points != getattr(unit.strength, factor):
        return points, Note(reason.case, f"{name} {verb} with {points}, {reason.text}")
    return points, Note(case, f"{name} {verb} with {points}")


def _air_parts(combat: Combat, side: str, points: int, role: str) -> Iterator[Part]:
    if points:
        worth, reasons = hooks(combat.position).air_strength(combat, side, points)
        yield from ((0, reason) for reason in reasons)
        yield worth, Note("9.11", f"Ground Support adds {worth} to the {role}")
