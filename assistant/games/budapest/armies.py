"""Who is who: the sides, the nations and forces that the rules name, and how far NATO goes."""

from assistant.engine.position import Position
from assistant.games.budapest.rulings import COVERT_NATO, OVERT_NATO
from assistant.rules.cold_war_battles.units import HQ
from assistant.units import Unit

SOVIET, HUNGARIAN = "soviet", "hungarian"
REBEL, ARMY, AMERICAN = "hungarian-rebel", "hungarian-army", "american"

REBEL_POOL, ARMY_POOL = "rebels", "army"
SPECIAL_OPERATIONS, AIRBORNE = "special-operations", "airborne"


def is_hungarian(unit: Unit) -> bool:
    return unit.nation in (REBEL, ARMY)


def is_headquarters(unit: Unit) -> bool:
    return is_hungarian(unit) and unit.face.type == HQ


def is_overt(position: Position) -> bool:
    return position.is_on(OVERT_NATO)


def nato_intervenes(position: Position) -> bool:
    return is_overt(position) or position.is_on(COVERT_NATO)
