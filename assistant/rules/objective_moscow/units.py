"""3.3 The kinds of unit."""

from assistant.rules.objective_moscow.marks import AIRBORNE
from assistant.units import Unit

FIGHTER, FIGHTER_BOMBER, BOMBER = "fighter", "fighter-bomber", "bomber"
AIRCRAFT = frozenset({FIGHTER, FIGHTER_BOMBER, BOMBER})
CORPS_HQ, ARMY_HQ = "corps-hq", "army-hq"
NAVAL, HOVERCRAFT, CRUISE_MISSILE = "naval", "hovercraft", "cruise-missile"
_NOT_LAND = AIRCRAFT | {NAVAL}
MECHANIZED_ALLOWANCE = 5


def is_air(unit: Unit) -> bool:
    return unit.face.type in AIRCRAFT


def is_naval(unit: Unit) -> bool:
    return unit.face.type == NAVAL


def is_land(unit: Unit) -> bool:
    return unit.face.type not in _NOT_LAND


def is_on_the_ground(unit: Unit) -> bool:
    """A land unit that holds its hex, as one that is still being dropped does not."""
    return unit.face.type not in _NOT_LAND and unit.on_map and AIRBORNE not in unit.marks


def is_hq(unit: Unit) -> bool:
    return unit.face.type in (CORPS_HQ, ARMY_HQ)


def is_mechanized(unit: Unit) -> bool:
    """5.0"""
    return is_land(unit) and unit.allowance >= MECHANIZED_ALLOWANCE


def readiness(unit: Unit) -> str:
    """A Soviet division's class, "I" to "IV". Its `formation` adds -P for Peacetime or -W for Wartime."""
    return unit.face.formation.partition("-")[0] if unit.nation == "soviet" else ""
