"""15.1, 15.2, 16.2, 19.1 and 20.1: who has to attack, and who may."""

from collections.abc import Iterator, Sequence

from assistant.engine.position import Position
from assistant.games.jerusalem.armies import is_company, is_garrison, is_home_defense, is_mounted
from assistant.games.jerusalem.fire_plan import gun_bar
from assistant.games.jerusalem.places import CITY, TEL_AVIV, hexes_of
from assistant.games.jerusalem.rulings import COMPANIES_FIGHT_IN_TOWN, FREE_CHOICE_OF_TABLE, GUNS_GO_BY_ZONES
from assistant.games.jerusalem.terrain import HILLS, controls
from assistant.maybe import YES, Maybe, all_of, known
from assistant.rules.common.combat import adjacent_enemies
from assistant.rules.modern_battles.combat import ACTIVE, Combat
from assistant.units import Unit
from protocol.prompts import Note


def must_fight(position: Position, attacker: Unit, defender: Unit) -> Maybe:
    """15.15, 15.23, 16.25, 16.26, 19.12, 20.11"""
    tel_aviv = hexes_of(position, TEL_AVIV)
    if attacker.location in tel_aviv or defender.location in tel_aviv:
        return known(defender.location in tel_aviv and not is_home_defense(defender))
    if _is_gun_duty(attacker, defender) and not position.is_on(GUNS_GO_BY_ZONES):
        return YES
    return _in_each_others_zones(position, attacker, defender)


def can_get_at(position: Position, unit: Unit, defenders: Sequence[Unit]) -> Maybe:
    """15.14, 15.15"""
    if not is_mounted(unit) or (_is_street_fighter(unit, defenders) and position.is_on(COMPANIES_FIGHT_IN_TOWN)):
        return YES
    return all_of(controls(position, unit, defender.location) for defender in defenders)


def attacker_bar(position: Position, unit: Unit, defenders: Sequence[Unit]) -> Note | None:
    if is_home_defense(unit):
        return Note("16.21", "Tel Aviv's own strength only defends.")
    if unit.is_gun:
        return gun_bar(position, unit, defenders)
    if can_get_at(position, unit, defenders).possibly:
        return None
    if _is_street_fighter(unit, defenders):
        return position.citing(COMPANIES_FIGHT_IN_TOWN)
    in_hills = any(position.board.terrain(defender.location) in HILLS for defender in defenders)
    return Note("15.14" if in_hills else "15.15", f"{position.name_at(unit)} may attack only into its zone of control.")


def deciding_rulings(combat: Combat) -> Iterator[Note]:
    position = combat.position
    if any(_is_street_fighter(unit, combat.defenders) for unit in combat.attackers):
        yield position.citing(COMPANIES_FIGHT_IN_TOWN)
    duties = [(gun, enemy) for gun in combat.attackers for enemy in adjacent_enemies(position, gun)]
    if any(_is_gun_duty(*pair) and not _in_each_others_zones(position, *pair).possibly for pair in duties):
        yield position.citing(GUNS_GO_BY_ZONES)
    if combat.attack.table == ACTIVE or not (position.is_on(FREE_CHOICE_OF_TABLE) or combat.by_fire_alone):
        yield position.citing(FREE_CHOICE_OF_TABLE)


def _in_each_others_zones(position: Position, one: Unit, other: Unit) -> Maybe:
    return controls(position, one, other.location) & controls(position, other, one.location)


def _is_gun_duty(unit: Unit, enemy: Unit) -> bool:
    """8.31 by its letter. 15.0 excuses only armor, mechanized units and infantry; 19.12 and 20.11 excuse everyone."""
    return unit.is_gun and not (enemy.location in CITY or is_garrison(enemy) or is_home_defense(enemy))


def _is_street_fighter(unit: Unit, defenders: Sequence[Unit]) -> bool:
    return is_company(unit) and any(other.location in CITY for other in (unit, *defenders))
