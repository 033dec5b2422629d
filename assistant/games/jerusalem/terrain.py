"""11.0, 12.1, 15.0, 19.0 and 20.0: who may go where, how many, and how far their zones reach."""

from collections.abc import Collection, Mapping

from assistant.engine.position import Position
from assistant.games.jerusalem.armies import (
    ISRAELI,
    JORDANIAN,
    is_city_garrison,
    is_company,
    is_garrison,
    is_home_defense,
    is_on_foot,
)
from assistant.games.jerusalem.places import AMMUNITION_HILL, CITY, ISRAEL, SCOPUS, TEL_AVIV, hexes_of
from assistant.hexes import Hex
from assistant.maybe import NO, Maybe
from assistant.rules.common.costs import river_kind, route_of
from assistant.rules.common.hooks import Way
from assistant.rules.common.marks import FOR_NOW
from assistant.rules.modern_battles.hooks.movement import FALLING_BACK
from assistant.setting import RIVER, Ground
from assistant.units import Unit
from protocol.prompts import Note

HILLS = ("rough", "mountain")
IN_CITY, RELIEF_ROUTE = "jerusalem", "relief-route"
RELIEF = f"{FOR_NOW}relief"
"""Set while the way to Mount Scopus is open (22.0)."""


def is_hard_going(ground: Ground) -> bool:
    return ground.terrain in HILLS and not route_of(ground)


def regions(position: Position, unit: Unit) -> Mapping[str, Collection[Hex]]:
    relief = (AMMUNITION_HILL, SCOPUS) if position.count(RELIEF) else ()
    hostile = {place: hexes_of(position, place) for place in (ISRAEL, TEL_AVIV) if unit.side == JORDANIAN}
    return {IN_CITY: CITY, RELIEF_ROUTE: relief, **hostile}


def step_bar(unit: Unit, ground: Ground, way: Way) -> Note | None:
    if is_garrison(unit) or is_home_defense(unit):
        return _garrison_bar(unit, ground, way)
    if unit.side == ISRAELI and river_kind(ground):
        return Note("12.15", "Israeli units never cross the Jordan.")
    if TEL_AVIV in ground.layers and way is not Way.ADVANCE:
        return Note("16.23", "Jordanian units enter Tel Aviv only by advancing after combat.")
    if is_on_foot(unit) or (way is Way.ADVANCE and RELIEF_ROUTE in ground.layers):
        return None
    if IN_CITY in ground.layers and not is_company(unit):
        return Note("19.22", "Only infantry, paratroops and the two companies may enter Jerusalem.")
    if is_hard_going(ground):
        case = "15.13" if way in FALLING_BACK else "15.12"
        return Note(case, "Armor, mechanized units and guns enter rough and mountains only by road or trail.")
    return None


def _garrison_bar(unit: Unit, ground: Ground, way: Way) -> Note | None:
    if way is Way.DISPLACEMENT:
        return Note("20.13", "A garrison is never displaced.")
    if not is_city_garrison(unit):
        return Note("20.12", "A garrison never leaves its hex.")
    return None if IN_CITY in ground.layers else Note("20.22", "The Jerusalem Brigade never leaves the city.")


def controls(position: Position, unit: Unit, label: Hex) -> Maybe:
    here, setting = unit.location, position.setting
    if here in CITY or label in CITY or is_garrison(unit) or is_home_defense(unit):
        return NO
    return setting.whether(here, label, _lets_zones_in) & setting.whether(label, here, _lets_zones_in)


def _lets_zones_in(ground: Ground) -> bool:
    return not is_hard_going(ground) and river_kind(ground) != RIVER


def stack_size(unit: Unit) -> int:
    """11.3, 20.21"""
    is_free = is_company(unit) or is_home_defense(unit) or (is_garrison(unit) and not is_city_garrison(unit))
    return 0 if is_free else 1


def stack_limit(unit: Unit, label: Hex, terrain: str) -> int:
    """11.1"""
    return 3 if label in CITY else (3 if unit.side == ISRAELI else 2) - (terrain in HILLS)
