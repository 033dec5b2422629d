"""7.0 The differential, its column, and the result, with the working for each."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from assistant.facts import cell_key
from assistant.rules.modern_battles.attacks import Combat
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.terrain_shift import terrain_shift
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

Part = tuple[int | None, Note]


def working(combat: Combat) -> Working:
    attacking, defending = list(_attack_parts(combat)), list(_defense_parts(combat))
    attack, defense = _total(attacking), _total(defending)
    reasons = [note for _, note in attacking + defending]
    shift = terrain_shift(combat)
    unshifted = column = None
    if attack is not None and defense is not None:
        unshifted = bisect_right(COLUMN_STARTS, attack - defense)
        reasons.append(Note("7.0", f"Differential: {attack} − {defense} = {attack - defense:+}"))
        if not shift.needs or shift.columns >= unshifted:
            column = max(unshifted - shift.columns, 0)
    reasons += shift.reasons
    if shift.needs:
        reasons.append(Note("7.42", "Terrain unchecked: not all of it has been entered"))
    title = f"Attack on {', '.join(dict.fromkeys(unit.location for unit in combat.defenders))}"
    return _on_table(combat, Working(title, attack, defense, tuple(reasons), unshifted=unshifted, column=column))


def rolled(combat: Combat, die: int) -> tuple[str, Working]:
    """The result, which is `VOID` where 8.15 takes away all its effect."""
    before = working(combat)
    cell = combat.position.setting.facts[cell_key(combat.attack.table, die, before.heading)]
    result = str(cell.value)
    reasons = [Note(combat.position.game.tables[combat.attack.table].case, f"This cell's source: {cell.source}")]
    meaning = MEANINGS[result]
    if combat.by_fire_alone and result not in HURT_BY_FIRE:
        reasons.append(Note("8.15", "Against artillery and Ground Support alone, only D2, D3, D4 and De hurt"))
        if not combat.in_contact or result not in HURT_ATTACKERS:
            result, meaning = VOID, "no effect"
        elif result == "Br":
            meaning = "only the adjacent guns retreat"
    return result, replace(before, die=die, result=f"{cell.value}: {meaning}", reasons=(*before.reasons, *reasons))


def _on_table(combat: Combat, so_far: Working) -> Working:
    """Both tables have the same columns, so those are shown before either is picked."""
    setting = combat.position.setting
    table = setting.game.tables.get(combat.attack.table)
    if table is None:
        return replace(so_far, columns=setting.game.tables["mobile"].columns)
    rows = tuple(
        tuple(str(setting.value(cell_key(table.id, die, column))) for column in table.columns) for die in range(1, 7)
    )
    return replace(so_far, table=table.title, columns=table.columns, rows=rows)


def _total(parts: list[Part]) -> int | None:
    points = [points for points, _ in parts if points is not None]
    return sum(points) if len(points) == len(parts) else None


def _attack_parts(combat: Combat) -> Iterator[Part]:
    position = combat.position
    for unit in combat.attackers:
        name = position.name_at(unit)
        if unit.is_untried:
            yield None, Note("11.0", f"{name} attacks, untried")
            continue
        points, reason = hooks(position).attack_strength(position, unit)
        case, verb = ("7.0", "attacks") if not unit.is_gun else ("8.31", "attacks")
        if unit not in combat.in_contact:
            case, verb = "8.11", "barrages"
        text = f"{name} {verb} with {points}"
        yield points, Note(reason.case, f"{text}, {reason.text}") if reason else Note(case, text)
    if combat.attack.air:
        yield combat.attack.air, Note("9.11", f"Ground Support adds {combat.attack.air} to the attack")


def _defense_parts(combat: Combat) -> Iterator[Part]:
    name = combat.position.name_at
    for unit in combat.defenders:
        if unit.is_untried:
            yield None, Note("11.0", f"{name(unit)} defends, untried")
        else:
            points = unit.strength.defense
            yield points, Note("8.5" if unit.is_gun else "7.0", f"{name(unit)} defends with {points}")
    for gun in combat.protectors:
        points = gun.strength.fpf if gun.is_gun else 0
        yield points, Note("8.43", f"{name(gun)} adds {points} in final protective fire")
    if combat.attack.air_fpf:
        yield combat.attack.air_fpf, Note("9.11", f"Ground Support adds {combat.attack.air_fpf} to the defense")
