"""Who may take part in an attack, and in the fire against it (7.1, 7.2, 8.0, 9.0)."""

from collections.abc import Iterator, Sequence

from assistant.engine.position import Position, remembered
from assistant.engine.rules import SUPPRESSED
from assistant.maybe import Maybe
from assistant.rules.common.combat import adjacent, adjacent_enemies
from assistant.rules.common.marks import ADVANCED, ATTACKED, FOUGHT
from assistant.rules.modern_battles.combat import ACTIVE, Combat, in_range
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import DISPLACED, SHAKEN
from assistant.rules.modern_battles.rulings import BARRAGE_MEETS_DUTY, FIRE_ONCE
from assistant.units import Unit
from protocol.prompts import Note


def must_fight(position: Position, one: Unit, other: Unit) -> Maybe:
    """For two adjacent enemies, in either order."""
    attacker, defender = (one, other) if one.side == position.state.phasing else (other, one)
    return hooks(position).must_fight(position, attacker, defender)


@remembered
def opponents(position: Position, unit: Unit) -> list[Unit]:
    """The adjacent enemies that bind it to fight. One that has just advanced there binds nobody (7.96)."""
    around = [enemy for enemy in adjacent_enemies(position, unit) if ADVANCED not in enemy.marks]
    return [enemy for enemy in around if must_fight(position, unit, enemy).surely]


def attack_breaches(combat: Combat) -> list[Note]:
    position, defenders = combat.position, combat.defenders
    breaches = [breach for defender in defenders for breach in defender_breaches(position, defender)]
    breaches += [breach for unit in combat.attackers for breach in attacker_breaches(position, unit, defenders)]
    for label in sorted(combat.hexes):
        if any(unit not in defenders and not any(defender_breaches(position, unit)) for unit in position.stacks[label]):
            breaches.append(Note("7.22", f"An attack is on a whole hex, and more units are in {label}."))
    if len(combat.hexes) > 1 and not combat.in_contact:
        breaches.append(Note("8.13", "Barrage or Ground Support alone may attack only one hex."))
    if meets_a_duty_by_barrage(combat) and not position.is_on(BARRAGE_MEETS_DUTY):
        breaches.append(position.citing(BARRAGE_MEETS_DUTY))
    if combat.attack.table == ACTIVE:
        breaches += filter(None, [active_bar(combat)])
    return list(dict.fromkeys([*breaches, *hooks(position).attack_bars(combat)]))


def must_be_mobile(combat: Combat) -> bool:
    return combat.by_fire_alone and hooks(combat.position).fire_is_mobile(combat.position)


def active_bar(combat: Combat) -> Note | None:
    if must_be_mobile(combat):
        return Note("8.15", "Artillery and Ground Support alone always use the Mobile table.")
    return hooks(combat.position).active_bar(combat)


def meets_a_duty_by_barrage(combat: Combat) -> bool:
    around = [unit for defender in combat.defenders for unit in opponents(combat.position, defender)]
    return not combat.in_contact and any(unit.side == combat.position.state.phasing for unit in around)


def defender_breaches(position: Position, defender: Unit) -> Iterator[Note]:
    name = position.name_at(defender)
    if defender.side == position.state.phasing:
        yield Note("7.0", f"{name} is on the attacker's own side.")
    elif ADVANCED in defender.marks:
        yield Note("7.96", f"{name} has advanced, and may not be attacked in this phase.")
    elif ATTACKED in defender.marks:
        yield Note("7.14", f"{name} has already been attacked in this phase.")


def attacker_breaches(position: Position, unit: Unit, defenders: Sequence[Unit]) -> Iterator[Note]:
    name = position.name_at(unit)
    touching = [defender for defender in defenders if adjacent(position, unit, defender)]
    if unit.side != position.state.phasing:
        yield Note("7.0", f"{name} is not on the attacker's side.")
    elif FOUGHT in unit.marks:
        yield Note("7.14", f"{name} has already attacked in this phase.")
    elif unit.is_gun and DISPLACED in unit.marks:
        yield Note("7.82", f"{name} was displaced, and may not fire in this phase.")
    elif touching and len(touching) < len(defenders):
        yield Note("7.23", f"{name} is not adjacent to every defender.")
        if unit.is_gun:
            yield _only_adjacent(name)
    elif not touching and not unit.is_gun:
        yield Note("7.15", f"{name} is not adjacent to the defender.")
    elif barred := [] if touching else list(_barrage_breaches(position, unit, defenders)):
        yield from barred
    elif bar := hooks(position).attacker_bar(position, unit, defenders):
        yield bar


def _barrage_breaches(position: Position, gun: Unit, defenders: Sequence[Unit]) -> Iterator[Note]:
    name = position.name_at(gun)
    if opponents(position, gun):
        yield Note("8.31", f"{name} must attack an enemy that it is adjacent to.")
        yield _only_adjacent(name)
    elif not any(in_range(position, gun, defender) for defender in defenders):
        yield Note("8.11", f"{name} is out of range.")


def _only_adjacent(name: str) -> Note:
    return Note("8.32", f"{name} is in contact, and may not fire on a unit farther off.")


def fire_breaches(combat: Combat) -> list[Note]:
    """8.4 Final Protective Fire."""
    if combat.by_guns_alone and (combat.protectors or combat.attack.air_fpf):
        return [Note("8.45", "There is no final protective fire against artillery and Ground Support alone.")]
    bars = [protector_bar(combat, gun) for gun in combat.protectors]
    if combat.attack.air_fpf:
        bars.append(hooks(combat.position).air_fire_bar(combat.position, combat.defenders))
    return list(dict.fromkeys(filter(None, bars)))


def protector_bar(combat: Combat, gun: Unit) -> Note | None:
    position = combat.position
    name, own = position.name_at(gun), [unit for unit in combat.defenders if unit.side == gun.side]
    if reason := _why_silent(combat, gun):
        return Note("8.41", f"{name} {reason}, and gives no final protective fire.")
    if FOUGHT in gun.marks and position.is_on(FIRE_ONCE):
        return Note("8.41", f"{name} has already fired in this phase. {position.citing(FIRE_ONCE).text}")
    if bar := hooks(position).fire_bar(position, gun, own):
        return bar
    if not any(in_range(position, gun, defender) for defender in own):
        return Note("8.42", f"{name} is out of range of the unit that it would protect.")
    return None


def _why_silent(combat: Combat, gun: Unit) -> str:
    reasons = {
        "is not one of the defender's guns": not gun.is_gun or gun.side not in combat.defending_sides,
        "has been attacked in this phase": ATTACKED in gun.marks or gun.id in combat.attack.on,
        "is adjacent to an enemy": bool(adjacent_enemies(combat.position, gun)),
        "has been displaced": DISPLACED in gun.marks,
        "was driven back in its last Combat Phase": SHAKEN in gun.marks,
        "is suppressed": SUPPRESSED in gun.marks,
    }
    return next((reason for reason, holds in reasons.items() if holds), "")
