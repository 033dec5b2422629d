"""11.1, 11.2 Who may attack whom. Nothing here names a defender, since it may be camouflaged."""

from collections.abc import Iterator

from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.maybe import NO, Maybe, any_of
from assistant.rules.common.marks import ADVANCED, ATTACKED, FOUGHT
from assistant.rules.objective_moscow import chapter
from assistant.rules.objective_moscow.alliances import friendly_sides
from assistant.rules.objective_moscow.combat.battle import Battle, has_punch, is_missile, is_troops, only_defends
from assistant.rules.objective_moscow.combat.rulings import HOVERCRAFT_IGNORE_BLOCKS
from assistant.rules.objective_moscow.geography import ALL_SEA, BLOCKED, hexside_is
from assistant.rules.objective_moscow.marks import AIRBORNE, DROPPED, REDEPLOYED
from assistant.rules.objective_moscow.units import FIGHTER, HOVERCRAFT, is_air, is_land, is_naval, is_on_the_ground
from assistant.units import Unit
from protocol.prompts import Note


def targets(position: Position, unit: Unit) -> list[Hex]:
    """The hexes that it may still attack in this Player-Turn, from where it is."""
    if not (unit.on_map and has_punch(unit)):
        return []
    enemies = enemy_stacks(position, unit.side)
    near = (label for label in (unit.location, *position.board.neighbours[unit.location]) if label in enemies)
    return [label for label in near if open_to_attack(position, unit.side, label) and not bar(position, unit, label)]


@remembered
def enemy_stacks(position: Position, side: str) -> dict[Hex, list[Unit]]:
    """What would defend each hex against a side: its land units, or else its naval units."""
    friendly, found = friendly_sides(position, side), dict[Hex, list[Unit]]()
    for label, stack in position.stacks.items():
        if others := [unit for unit in stack if unit.side not in friendly]:
            found[label] = list(filter(is_on_the_ground, others)) or list(filter(is_naval, others))
    return {label: stack for label, stack in found.items() if stack}


def open_to_attack(position: Position, side: str, label: Hex) -> list[Unit]:
    """Ships may be attacked one by one, and land units only all together (8.21, 8.23)."""
    stack = enemy_stacks(position, side).get(label, [])
    fresh = [unit for unit in stack if not unit.marks & {ATTACKED, ADVANCED}]
    return fresh if len(fresh) == len(stack) or is_naval(stack[0]) else []


def near(position: Position, side: str, label: Hex) -> Iterator[Unit]:
    """A side's units over a hex, and its land units beside it."""
    for place in (label, *position.board.neighbours[label]):
        for unit in position.stacks.get(place, ()):
            if unit.side == side and (place == label or is_on_the_ground(unit)):
                yield unit


@remembered
def open_hexes(position: Position) -> list[Hex]:
    """Those that the phasing side may yet attack."""
    side = position.state.phasing
    return [
        label
        for label in enemy_stacks(position, side)
        if any(has_punch(unit) and not bar(position, unit, label) for unit in near(position, side, label))
        and open_to_attack(position, side, label)
    ]


def barrier(position: Position, unit: Unit, target: Hex) -> Maybe:
    """Whether the hexside between them stops an attack."""
    if target not in position.board.neighbours[unit.location]:
        return NO
    glides = unit.face.type == HOVERCRAFT and position.is_on(HOVERCRAFT_IGNORE_BLOCKS)
    return hexside_is(position, unit.location, target, ALL_SEA, *[BLOCKED] * (not glides))


def barriers(position: Position, battle: Battle) -> Maybe:
    return any_of(barrier(position, unit, battle.target) for unit in battle.attackers(position))


def bar(position: Position, unit: Unit, target: Hex, is_nuclear: bool = False) -> Note | None:
    """Why one unit may not join an attack on a hex."""
    if fault := _unfit(unit, is_nuclear) or _out_of_place(position, unit, target):
        return Note(fault[0], f"{position.name_at(unit)} {fault[1]}.")
    return chapter.attack_bar(position, unit, target)


def _unfit(unit: Unit, is_nuclear: bool) -> tuple[str, str] | None:
    if ADVANCED in unit.marks:
        return "11.85", "has advanced in this phase"
    if FOUGHT in unit.marks:
        return "11.14", "has attacked in this phase"
    if REDEPLOYED in unit.marks:
        return "9.0", "has used strategic movement in this Player-Turn"
    if is_naval(unit):
        return "11.11", "cannot attack: only land and air units do"
    if is_air(unit) and (unit.face.type == FIGHTER or not has_punch(unit)):
        return "11.15", "has no Ground Attack Strength"
    if only_defends(unit) and not is_nuclear:
        return "11.92", "has no Attack Strength"
    return None


def _out_of_place(position: Position, unit: Unit, target: Hex) -> tuple[str, str] | None:
    if is_air(unit):
        return None if unit.location == target else ("11.11", f"is not over {target}")
    if any(map(is_naval, enemy_stacks(position, unit.side).get(target, ()))):
        return "13.13", "cannot attack naval units: only aircraft do"
    if unit.location == target:
        return None
    if unit.marks & {AIRBORNE, DROPPED}:
        return "13.22", "may attack only the hex that it drops on"
    if target not in position.board.neighbours[unit.location]:
        return "11.11", f"is not next to {target}"
    if barrier(position, unit, target).surely:
        return "13.53" if unit.face.type == HOVERCRAFT else "5.4", f"cannot attack across the hexside to {target}"
    return None


def breaches(position: Position, battle: Battle) -> list[Note]:
    side, attackers = position.state.phasing, battle.attackers(position)
    found = [
        Note("11.11", f"{position.name_at(unit)} is not the phasing side's.") for unit in attackers if unit.side != side
    ]
    found += _defender_breaches(position, battle)
    found += filter(None, (bar(position, unit, battle.target, bool(battle.points)) for unit in attackers))
    return list(dict.fromkeys([*found, *_missile_breaches(position, attackers)]))


def _defender_breaches(position: Position, battle: Battle) -> Iterator[Note]:
    side, named = position.state.phasing, position.on_map(battle.on)
    if any(unit.side in friendly_sides(position, side) for unit in named):
        yield Note("11.0", "Friendly units may not attack each other.")
    if any(map(is_air, named)):
        by_land = any(map(is_land, battle.attackers(position)))
        yield Note("11.31" if by_land else "11.15", "Aircraft are attacked only by interceptors.")
    if len(hexes := sorted({unit.location for unit in named})) > 1:
        yield Note("11.23", f"An attack is on one hex, and this is on {' and '.join(hexes)}.")
    if any(is_land(unit) and unit.id not in battle.on for unit in enemy_stacks(position, side).get(battle.target, ())):
        yield Note("11.21", f"All the land units in {battle.target} defend together.")
    if any(ADVANCED in unit.marks for unit in named):
        yield Note("11.85", f"A unit in {battle.target} has advanced in this phase, and may not be attacked.")
    elif any(ATTACKED in unit.marks for unit in named):
        yield Note("11.14", f"A unit in {battle.target} has been attacked in this phase.")


def _missile_breaches(position: Position, attackers: list[Unit]) -> Iterator[Note]:
    """With aircraft alone a brigade does no good, but breaks no rule."""
    manned = {unit.location for unit in attackers if is_troops(unit)}
    for unit in filter(is_missile, attackers):
        if unit.location not in manned and (manned or not any(map(is_air, attackers))):
            yield Note("13.63", f"{position.name_at(unit)} is not stacked with a land unit in this attack.")
