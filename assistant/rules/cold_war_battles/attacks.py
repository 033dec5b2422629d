"""Who may take part in an attack and in the fire against it, and on which table (9.0, 10.0, 12.0)."""

from collections.abc import Iterator, Mapping, Sequence

from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.maybe import NO, Maybe, any_of, known
from assistant.rules.cold_war_battles.air import strikes_bar
from assistant.rules.cold_war_battles.combat import ASSAULT, Air, Combat, reaches
from assistant.rules.cold_war_battles.fire_control import aim_bar
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.marks import RETREATED
from assistant.rules.cold_war_battles.rulings import SCREENING, TERRAIN_BEATS_SCREEN
from assistant.rules.cold_war_battles.units import ARMORED_CAVALRY, IRREGULARS, is_suppressed
from assistant.rules.cold_war_battles.zones import is_irregular
from assistant.rules.common.combat import MOBILE, adjacent, adjacent_enemies
from assistant.rules.common.marks import ADVANCED, ATTACKED, FOUGHT
from assistant.units import Unit
from protocol.prompts import Note

BUILT_UP = ("town", "airfield", "suburban", "urban")
NO_MOBILE_TABLE = Note("9.13", "The Mobile table is not used against a town, an airfield, a suburb or an urban hex.")


def attack_breaches(combat: Combat) -> list[Note]:
    position, defenders = combat.position, combat.defenders
    breaches = [defender_bar(position, unit) for unit in defenders]
    breaches += [attacker_bar(position, unit, defenders) for unit in combat.attackers]
    for label in sorted(combat.hexes):
        if any(unit not in defenders and not defender_bar(position, unit) for unit in position.stacks[label]):
            breaches.append(Note("9.10", f"An attack is on a whole hex, and more units are in {label}."))
    breaches += _bombardment_breaches(combat) if combat.is_bombardment else _close_support_breaches(combat)
    breaches.append(strikes_bar(position, combat.side, sum(combat.attack.strikes.values()), len(combat.hexes)))
    if combat.attack.table:
        breaches.append(table_bar(combat, combat.attack.table))
    return list(dict.fromkeys(filter(None, breaches)))


def defender_bar(position: Position, defender: Unit) -> Note | None:
    name = position.name_at(defender)
    if defender.side == position.state.phasing:
        return Note("9.1", f"{name} is on the attacker's own side.")
    if ADVANCED in defender.marks:
        return Note("9.21", f"{name} has advanced, and may not be attacked in this phase.")
    return Note("9.3", f"{name} has already been attacked in this phase.") if ATTACKED in defender.marks else None


def attacker_bar(position: Position, unit: Unit, defenders: list[Unit]) -> Note | None:
    name, touching = position.name_at(unit), [each for each in defenders if adjacent(position, unit, each)]
    if unit.side != position.state.phasing:
        return Note("9.1", f"{name} is not on the attacker's side.")
    if FOUGHT in unit.marks:
        return Note("9.3", f"{name} has already attacked in this phase.")
    if touching:
        return Note("9.5", f"{name} is not adjacent to every defender.") if len(touching) < len(defenders) else None
    if not hooks(position).is_artillery(unit):
        return Note("9.1", f"{name} is not adjacent to the defender.")
    if adjacent_enemies(position, unit):
        return Note("10.12", f"{name} is adjacent to an enemy, and may not fire on a unit farther off.")
    if is_suppressed(unit):
        return Note("11.3", f"{name} is suppressed, and may not fire from afar.")
    if not reaches(position, unit, defenders):
        return Note("10.3", f"{name} is out of range.")
    return aim_bar(position, unit, [each.location for each in defenders])


def shellable(position: Position, units: Sequence[Unit]) -> list[Unit]:
    """22.4 Those that a bombardment can touch."""
    return [unit for unit in units if not is_irregular(position, unit)]


def _bombardment_breaches(combat: Combat) -> Iterator[Note]:
    strikes = combat.attack.strikes
    if len(combat.hexes) > 1:
        yield Note("10.6", "A bombardment is on only one hex.")
    if not shellable(combat.position, combat.defenders):
        yield Note("22.4", "Bombardment never affects special forces and guerrillas.")
    if Air.GUNSHIP in strikes:
        yield Note("12.3", "Helicopter gunships give only close support and final protective fire.")
    if Air.SAC in strikes and len(strikes) > 1:
        yield Note("12.5", "SAC may not join other kinds of air points in an attack.")


def _close_support_breaches(combat: Combat) -> Iterator[Note | None]:
    position, rules = combat.position, hooks(combat.position)
    yield from (rules.support_bar(position, gun, combat.in_contact) for gun in combat.firing)
    yield rules.guns_bar(position, combat.firing)
    yield from _air_support_breaches(position, combat.side, combat.attack.strikes, combat.in_contact)


def _air_support_breaches(
    position: Position, side: str, points: Mapping[Air, int], supported: list[Unit]
) -> Iterator[Note | None]:
    if Air.SAC in points:
        yield Note("12.3", "SAC only bombards.")
    if Air.TAC in points and not hooks(position).tac_supports(position, side):
        yield Note("12.3", f"{position.side_name(side)} TAC only bombards.")
    if points:
        yield hooks(position).air_support_bar(position, supported)


def is_built_up(combat: Combat) -> Maybe:
    """By the map as printed, so that rubble opens no table."""
    position = combat.position

    def is_so(label: Hex) -> Maybe:
        terrain = position.known.board.terrain(label) or hooks(position).ground(position, label)
        return known(terrain in BUILT_UP) if terrain else position.known.terrain_in(label, BUILT_UP)

    return NO if combat.is_bombardment else any_of(map(is_so, combat.hexes))


def is_screened(combat: Combat) -> bool:
    """21.1 Whether the defender picks the table."""
    screens = all(unit.face.type in (*ARMORED_CAVALRY, *IRREGULARS) for unit in combat.defenders)
    return screens and not combat.is_bombardment and combat.position.is_on(SCREENING)


def table_bar(combat: Combat, table: str) -> Note | None:
    if combat.is_bombardment:
        if combat.attack.sac:
            return None if table == ASSAULT else Note("12.5", "SAC bombards on the Assault table.")
        return None if table == MOBILE else Note("10.9", "A bombardment uses the Mobile table.")
    if table == ASSAULT:
        return None
    screened = is_screened(combat)
    if is_built_up(combat).surely and (not screened or combat.position.is_on(TERRAIN_BEATS_SCREEN)):
        return NO_MOBILE_TABLE
    return None if screened else hooks(combat.position).mobile_bar(combat)


def open_tables(combat: Combat) -> list[str]:
    return [table for table in (ASSAULT, MOBILE) if not table_bar(combat, table)]


def fire_breaches(combat: Combat) -> list[Note]:
    """10.13 Final Protective Fire."""
    position, cover = combat.position, combat.attack.cover
    if combat.is_bombardment and (combat.protectors or cover):
        return [Note("10.14", "There is no final protective fire against a bombardment.")]
    bars = [
        *(protector_bar(combat, gun) for gun in combat.protectors),
        hooks(position).guns_bar(position, combat.protectors),
    ]
    bars += _air_support_breaches(position, combat.defending_side, cover, combat.defenders)
    return list(dict.fromkeys(filter(None, bars)))


def protector_bar(combat: Combat, gun: Unit) -> Note | None:
    position, rules = combat.position, hooks(combat.position)
    reasons = (
        ("10.13", "is not one of the defender's guns", not rules.is_artillery(gun) or gun.side == combat.side),
        ("10.15", "is itself under attack", gun in combat.defenders),
        ("10.14", "is adjacent to an enemy", adjacent_enemies(position, gun)),
        ("10.14", "has retreated in this phase", RETREATED in gun.marks),
        ("11.3", "is suppressed", is_suppressed(gun)),
        ("10.1", "has already fired in this phase", FOUGHT in gun.marks),
        ("10.14", "is out of range", not reaches(position, gun, combat.defenders)),
    )
    for case, reason, holds in reasons:
        if holds:
            return Note(case, f"{position.name_at(gun)} {reason}, and gives no final protective fire.")
    return rules.support_bar(position, gun, combat.defenders) or aim_bar(position, gun, combat.hexes)
