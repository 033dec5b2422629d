"""The sides and their commands, and what one command may do with another (17.8, 17.16, 17.18, 17.30)."""

from collections.abc import Sequence

from assistant.engine.position import Position
from assistant.games.angola.rulings import UNITA_GUNS_NEED_UNITA
from assistant.rules.cold_war_battles.combat import Combat
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.units import SPECIAL_FORCES
from assistant.units import Unit
from protocol.prompts import Note

COMMUNIST, SOUTH_AFRICAN = "communist", "south-african"
MPLA, CUBAN, SOVIET, EAST_GERMAN, SADF, UNITA = "mpla", "cuban", "soviet", "east-german", "sadf", "unita"
ADVISERS = (SOVIET, EAST_GERMAN)
"""They belong to neither Communist command, and work with both."""
BASE, COMMUNICATIONS, LIGHT_INFANTRY = "base", "communications", "light-infantry"


def is_main_base(unit: Unit) -> bool:
    """The one that has a hex to go back to (17.32). A base out of the UNITA pool is placed like the rest of it."""
    return unit.face.type == BASE and unit.nation != UNITA


def maneuver_units(position: Position, units: Sequence[Unit], *nations: str) -> list[Unit]:
    return [unit for unit in units if unit.nation in nations and not hooks(position).is_artillery(unit)]


def stacking_bar(units: Sequence[Unit]) -> Note | None:
    commands = {unit.nation for unit in units if (unit.nation, unit.face.type) != (SADF, SPECIAL_FORCES)}
    if {MPLA, CUBAN} <= commands:
        return Note("17.8", "MPLA and Cuban units may not stack together.")
    if {SADF, UNITA} <= commands:
        return Note("17.18", "Of the SADF, only special forces may stack with UNITA units.")
    return None


def support_bar(position: Position, gun: Unit, supported: Sequence[Unit]) -> Note | None:
    if any(unit.nation in (gun.nation, *ADVISERS) for unit in supported):
        return None
    text = f"{position.name_at(gun)} supports only a combat that has a unit of its own command in it."
    if gun.nation in (MPLA, CUBAN):
        return Note("17.8", text)
    return Note("17.18", text) if gun.nation == UNITA and position.is_on(UNITA_GUNS_NEED_UNITA) else None


def guns_bar(guns: Sequence[Unit]) -> Note | None:
    is_barred = sum(gun.side == COMMUNIST for gun in guns) > 1
    return Note("17.8", "Only one Communist artillery unit may support a combat from afar.") if is_barred else None


def mobile_bar(combat: Combat) -> Note | None:
    position, attackers = combat.position, combat.attackers
    if combat.side == COMMUNIST and not maneuver_units(position, attackers, *ADVISERS):
        return Note("17.16", "Communists use the Mobile table only if a Soviet or East German unit joins the attack.")
    if any(unit.nation == UNITA for unit in attackers) and not maneuver_units(position, attackers, SADF):
        return Note("17.30", "UNITA uses the Mobile table only if an SADF maneuver unit joins the attack.")
    return None
