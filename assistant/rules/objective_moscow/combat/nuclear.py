"""12.1, 12.5 Who may make a nuclear attack, with how many points, and on which column."""

from collections.abc import Iterator
from fractions import Fraction

from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.rules.objective_moscow.alliances import CHINESE, SOVIET, US, alliance, on_the_ground
from assistant.rules.objective_moscow.combat import attacks, rulings
from assistant.rules.objective_moscow.combat.battle import Battle
from assistant.rules.objective_moscow.combat.strengths import chart_entry, terrain_needs, terrains_of
from assistant.rules.objective_moscow.combat.tables import (
    MOST_POINTS,
    NUCLEAR,
    OFF,
    Reading,
    columns_words,
    nuclear_column,
)
from assistant.rules.objective_moscow.marks import AIRBORNE, REBEL
from assistant.rules.objective_moscow.supply import status
from assistant.rules.objective_moscow.terms import terms
from assistant.rules.objective_moscow.units import ARMY_HQ, BOMBER, CORPS_HQ, FIGHTER_BOMBER, is_air, is_hq, is_land
from assistant.units import Unit
from protocol.prompts import Note

STOCKPILES = {SOVIET: 303, US: 472, CHINESE: 10}
SPENT = "nuclear-points-spent/"
"""With a side."""
NATO = frozenset(
    {"american", "british", "french", "west-german", "belgian", "dutch", "danish", "norwegian", "italian"}
    | {"spanish", "turkish", "canadian", "nato"}
)
BY_CLASS = {"I": 2, "II-W": 2, "II-P": 1, "III-W": 1}
BY_TYPE = {
    "soviet": {BOMBER: 1, ARMY_HQ: 2},
    "american": {CORPS_HQ: 2, ARMY_HQ: 2},
    "british": {CORPS_HQ: 1, BOMBER: 1},
    "french": {CORPS_HQ: 1, ARMY_HQ: 1, BOMBER: 1},
    "chinese": {BOMBER: 1},
}
B_52S = {82: 3, 55: 2, 27: 1}
US_DIVISION, STRIKE_AIRCRAFT = 3, 21


def is_allowed(position: Position) -> bool:
    return position.is_on(rulings.NUCLEAR_WEAPONS) and not terms(position).is_future


def stockpile(position: Position, side: str) -> int:
    return max(STOCKPILES.get(alliance(side), 0) - (position.count(SPENT + side) or 0), 0)


def capability(unit: Unit) -> int:
    nation, kind = unit.nation, unit.face.type
    strength = 0 if unit.is_untried else unit.strength.attack
    if REBEL in unit.marks:
        return 0
    if kind == FIGHTER_BOMBER:
        return int(nation in NATO and strength >= STRIKE_AIRCRAFT)
    if (nation, kind) == ("american", BOMBER):
        return B_52S.get(strength, 0)
    if is_hq(unit) or not is_land(unit):
        return BY_TYPE.get(nation, {}).get(kind, 0)
    return {"american": US_DIVISION, "soviet": BY_CLASS.get(unit.face.formation, 0)}.get(nation, 0)


def bar(position: Position, unit: Unit, target: Hex) -> Note | None:
    return attacks.bar(position, unit, target, is_nuclear=True) or _unarmed(position, unit)


def breaches(position: Position, battle: Battle) -> list[Note]:
    found = attacks.breaches(position, battle)
    found += [Note("12.32", "There are no nuclear attacks in 1998.")] * terms(position).is_future
    found += filter(None, (_unarmed(position, unit) for unit in battle.attackers(position)))
    if battle.points > (left := stockpile(position, position.state.phasing)):
        found.append(Note("12.5", f"That takes {battle.points} Nuclear Points, and the stockpile has {left}."))
    return found


def _unarmed(position: Position, unit: Unit) -> Note | None:
    name = position.name_at(unit)
    if not capability(unit):
        return Note("12.5", f"{name} has no nuclear weapons.")
    if is_land(unit) and AIRBORNE not in unit.marks and not _is_supplied(position, unit):
        return Note("12.13", f"{name} is out of supply.")
    if unit.nation != "soviet" or (is_air(unit) and not position.is_on(rulings.BOMBERS_NEED_A_HEADQUARTERS)):
        return None
    if not (staffs := list(_headquarters(position, unit))):
        return Note("12.11", f"{name} is neither with nor next to a Soviet headquarters.")
    if not any(_is_supplied(position, staff) for staff in staffs):
        return Note("12.13", f"The headquarters of {name} is out of supply.")
    return None


def _headquarters(position: Position, unit: Unit) -> Iterator[Unit]:
    for label in (unit.location, *position.board.neighbours[unit.location]):
        stack = on_the_ground(position).get(label, ())
        yield from (other for other in stack if is_hq(other) and (other.nation, other.side) == ("soviet", unit.side))


def _is_supplied(position: Position, unit: Unit) -> bool:
    return status.is_supplied(position, unit, status.Purpose.COMBAT)


def reading(position: Position, battle: Battle) -> Reading:
    """Points are lost with a unit that turns out to have no strength."""
    armed = {unit: capability(unit) for unit in battle.attackers(position)}
    reasons = [Note("12.5", f"{position.name_at(unit)} has {points}") for unit, points in armed.items()]
    points = min(battle.points, sum(armed.values()) or battle.points)
    terrains = terrains_of(position, battle.target)
    found = on_terrain(position, f"Nuclear attack on {battle.target}", points, terrains, reasons)
    return found if found.column is not None else found.needing(terrain_needs(position, battle.target, "nuclear"))


def on_terrain(position: Position, title: str, points: int, terrains: list[str], reasons: list[Note]) -> Reading:
    entries = [chart_entry(position, terrain, "nuclear", at_sea=0) for terrain in terrains]
    shifts = [shift for entry in entries for shift in ([0, MOST_POINTS] if entry is None else [entry])]
    columns = range(nuclear_column(position, points, max(shifts)), nuclear_column(position, points, min(shifts)) + 1)
    reasons = [*reasons, Note("12.4", f"Nuclear Points expended: {points}")]
    if len(shifts) == 1:
        name = terrains[0].replace("-", " ").capitalize()
        reasons.append(Note("12.12", f"{name}: {columns_words(shifts[0], 'left')}"))
        reasons += [position.citing(rulings.SHIFTED_OFF_THE_TABLE)] * (min(points, MOST_POINTS) - 1 - shifts[0] <= OFF)
    else:
        reasons.append(Note("12.12", "Terrain unchecked: not all of it has been entered"))
    unshifted = nuclear_column(position, points)
    return Reading(position, NUCLEAR, title, Fraction(points), None, tuple(reasons), unshifted, columns)
