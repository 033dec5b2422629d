"""7.0 The differential, its column, and the result, with the working for each."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from assistant.engine.position import Position
from assistant.facts import cell_key
from assistant.rules.modern_battles.combat import MOBILE, Combat, Shift
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.rulings import COLUMN_BEFORE_SHIFT
from assistant.rules.modern_battles.terrain_shift import terrain_shift
from assistant.switches import Topic
from assistant.units import Unit
from protocol.prompts import Note, Working

COLUMN_STARTS = (-6, -4, -2, -1, 0, 1, 2, 4, 6, 9, 12)
"""The least differential of each column after the first."""

VOID = "none"
MEANINGS = {
    "Ae": "the attackers are eliminated",
    "A1": "the attackers retreat 1 hex",
    "Br": "both sides retreat 1 hex, the defender first",
    "Ex": "the defenders are eliminated, and the attacker loses as much strength",
    "Ax": "the defenders retreat 1 hex, and the attacker loses as much strength as they have",
    "D1": "the defenders retreat 1 hex",
    "D2": "the defenders retreat 2 hexes",
    "D3": "the defenders retreat 3 hexes",
    "D4": "the defenders retreat 4 hexes",
    "De": "the defenders are eliminated",
}
HURT_BY_FIRE = ("D2", "D3", "D4", "De")
HURT_ATTACKERS = ("Ae", "A1", "Br")

LAST_COLUMN = len(COLUMN_STARTS)

Part = tuple[int | None, Note]
"""Points, or None for an untried unit's, and the reason for them."""


@dataclass(frozen=True)
class Reckoning:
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
        """With the least shift that the terrain can give, unless another is named."""
        position, shift = self.combat.position, self.shift.columns if shift is None else shift
        column = bisect_right(COLUMN_STARTS, differential)
        if not position.is_on(COLUMN_BEFORE_SHIFT):
            column += max(differential - COLUMN_STARTS[-1], 0) // 3
        shifted = column - shift if hooks(position).nets_shifts(position) else max(column - shift, 0)
        return min(max(shifted + self.bonus.columns, 0), LAST_COLUMN)

    @cached_property
    def working(self) -> Working:
        attack, defense = _total(self.attacking), _total(self.defending)
        reasons = [note for _, note in self.attacking + self.defending]
        unshifted = column = None
        if attack is not None and defense is not None:
            unshifted = bisect_right(COLUMN_STARTS, attack - defense)
            reasons.append(Note("7.0", f"Differential: {attack} − {defense} = {attack - defense:+}"))
            column = self.column(attack - defense)
            if self.shift.needs and column != self.column(attack - defense, shift=2 * LAST_COLUMN):
                column = None
        reasons += self.shift.reasons + self.bonus.reasons
        if self.shift.needs:
            reasons.append(Note("7.42", "Terrain unchecked: not all of it has been entered"))
        shown = Working(f"Attack on {', '.join(self.combat.hexes)}", attack, defense, tuple(reasons))
        return on_table(
            self.combat.position, self.combat.attack.table, replace(shown, unshifted=unshifted, column=column)
        )


def working(combat: Combat) -> Working:
    return Reckoning(combat).working


def rolled(combat: Combat, die: int) -> tuple[str, Working]:
    """The result, which is `VOID` where the rules take away all its effect."""
    before = working(combat)
    cell = combat.position.setting.facts[cell_key(combat.attack.table, die, before.heading)]
    source = Note(combat.position.game.tables[combat.attack.table].case, f"This cell's source: {cell.source}")
    result, why = effect(combat, str(cell.value))
    meaning = "only the adjacent guns retreat" if why and result == "Br" else MEANINGS.get(result, "no effect")
    reasons = (*before.reasons, source, *filter(None, [why]))
    return result, replace(before, die=die, result=f"{cell.value}: {meaning}", reasons=reasons)


def effect(combat: Combat, cell: str) -> tuple[str, Note | None]:
    if altered := hooks(combat.position).altered_result(combat, cell):
        return altered
    if not combat.by_fire_alone or cell in HURT_BY_FIRE:
        return cell, None
    why = Note("8.15", "Against artillery and Ground Support alone, only D2, D3, D4 and De hurt")
    return cell if combat.in_contact and cell in HURT_ATTACKERS else VOID, why


def deciding_rulings(combat: Combat) -> list[Note]:
    def gist(position: Position) -> object:
        other = Combat(position, combat.attack)
        return working(other).column, other.by_fire_alone

    return [*combat.position.deciding(Topic.ATTACK, gist), *hooks(combat.position).attack_rulings(combat)]


def on_table(position: Position, table_id: str, so_far: Working) -> Working:
    """Both tables have the same columns, so those are shown before either is picked."""
    setting = position.setting
    table = setting.game.tables.get(table_id)
    if table is None:
        return replace(so_far, columns=setting.game.tables[MOBILE].columns)
    rows = tuple(
        tuple(str(setting.value(cell_key(table.id, die, column))) for column in table.columns) for die in range(1, 7)
    )
    return replace(so_far, table=table.title, columns=table.columns, rows=rows)


def _total(parts: list[Part]) -> int | None:
    points = [points for points, _ in parts if points is not None]
    return sum(points) if len(points) == len(parts) else None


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
