"""The units whose supply is not traced, because a rule or the players settle it."""

from assistant.engine.position import Position, remembered_while, the_units
from assistant.engine.rules import DECLARED, UNSUPPLIED
from assistant.engine.state import INTERPHASE
from assistant.hexes import Hex
from assistant.maybe import Maybe, known
from assistant.rules.objective_moscow import marks
from assistant.rules.objective_moscow.alliances import CHINESE, KOREA, SOUTH_KOREA, held_against
from assistant.rules.objective_moscow.geography import EASTERN_SHEETS, is_coastal, is_in, sheet_of
from assistant.rules.objective_moscow.supply.networks import Purpose
from assistant.rules.objective_moscow.supply.rulings import SPACE_MARINES_TURN
from assistant.rules.objective_moscow.supply.words import ruled, unknown
from assistant.rules.objective_moscow.units import AIRCRAFT, HOVERCRAFT, NAVAL, is_land
from assistant.supply import SupplyLine
from assistant.units import Unit

IN, OUT, TRACED = "in", "out", "traced"
STANDING = {IN: "declared-in-supply", OUT: "declared-out-of-supply", TRACED: "supply-traced"}
"""The marks for what the players have said of one unit. The last excepts it from what they have said of its side."""
SIDE_DECLARED = "supply-declared/"
"""With a side, `IN` or `OUT`."""
LANDED = "landed/"
MARINE, SPACE_MARINE = "marine", "space-marine"
CHINESE_FOOT = 2
KOREAN_STOCKS_RUN_OUT = 4

_SAID = {IN: ruled(True, "is in supply, the players say"), OUT: ruled(False, "is out of supply, the players say")}
SPECIAL_MARKS = frozenset({DECLARED, STANDING[IN], STANDING[OUT], marks.REBEL, marks.AIRBORNE, marks.DROPPED})
_TYPES = AIRCRAFT | {NAVAL, MARINE, SPACE_MARINE, HOVERCRAFT}
_BY_SEA = {MARINE: ("american",), HOVERCRAFT: ("american", "canadian", "japanese")}
_AFTER_COMBAT = (marks.REACTION, marks.MECHANIZED, marks.REPLACEMENT)


def exemption(position: Position, unit: Unit, purpose: Purpose) -> SupplyLine | None:
    """One that is neither open nor cut turns on a part of the map that is missing, so the unit traces too."""
    line = None if SPECIAL_MARKS.isdisjoint(unit.marks) else _by_its_marks(position, unit)
    line = line or _by_its_side(position, unit, purpose)
    if not line and unit.face.type in _TYPES:
        line = _by_its_type(position, unit)
    if (line is None or line.open is None) and (said := position.state.ledger.get(SIDE_DECLARED + unit.side)):
        return line if STANDING[TRACED] in unit.marks else _SAID.get(str(said), line)
    return line


def is_ordinary(position: Position, unit: Unit, purpose: Purpose) -> bool:
    """Whether every unit like it on the map has to trace, unless it has one of `SPECIAL_MARKS`."""
    is_spoken_for = position.word(SIDE_DECLARED + unit.side) or _by_its_side(position, unit, purpose)
    return not is_spoken_for and unit.face.type not in _TYPES


def _by_its_marks(position: Position, unit: Unit) -> SupplyLine | None:
    if DECLARED in unit.marks:
        return _SAID[OUT if UNSUPPLIED in unit.marks else IN]
    if said := next((word for word in _SAID if STANDING[word] in unit.marks), None):
        return _SAID[said]
    if marks.REBEL in unit.marks:
        return ruled(False, "has rebelled, and is out of supply for good (16.52)")
    if marks.DROPPED in unit.marks and position.state.phase not in _AFTER_COMBAT:
        return ruled(True, "is supplied for the Combat Phase of its drop (13.23)")
    return _flying() if marks.AIRBORNE in unit.marks else None


def _by_its_side(position: Position, unit: Unit, purpose: Purpose) -> SupplyLine | None:
    if not unit.on_map:
        return ruled(True, "is off the map, where every unit is in supply (9.24)")
    if unit.side == CHINESE and purpose is Purpose.MOVEMENT and unit.allowance == CHINESE_FOOT and is_land(unit):
        return ruled(True, "needs no supply to move (6.25)")
    if unit.side == SOUTH_KOREA == unit.nation == position.word(marks.FIRST_TO_ATTACK):
        is_late = position.state.turn >= KOREAN_STOCKS_RUN_OUT
        return ruled(False, "is out of supply, because South Korea attacked first (21.4)") if is_late else None
    return None


def _by_its_type(position: Position, unit: Unit) -> SupplyLine | None:
    kind, label = unit.face.type, unit.location
    if kind == NAVAL:
        return ruled(True, "is always in supply (6.33)")
    if kind in AIRCRAFT:
        return _of_aircraft(position, unit)
    if kind == SPACE_MARINE:
        return ruled(True, "has the supplies that it landed with (13.73)") if _has_just_landed(position, unit) else None
    if unit.nation not in _BY_SEA[kind] or not (is_east := _is_in_the_east(position, label)).possibly:
        return None
    text = f"is supplied from the sea ({'13.82' if kind == MARINE else '13.54'})"
    return _if(is_east & is_coastal(position, label), text, f"enter the coast around {label}")


def _of_aircraft(position: Position, unit: Unit) -> SupplyLine | None:
    if (unit.side, unit.location) in _carriers(position):
        return ruled(True, "flies from a naval unit, and is always in supply (6.33)")
    if unit.location in held_against(position, unit.side):
        return _flying()
    if unit.side == SOUTH_KOREA and unit.nation == "american":
        return _if(is_in(position, unit.location, "japan"), "flies from Japan (21.3)", "enter the hexes of Japan")
    return None


def _flying() -> SupplyLine:
    return ruled(True, "is in the air, and had its supply judged at its airbase (6.41)")


def _if(condition: Maybe, text: str, task: str) -> SupplyLine | None:
    return ruled(True, text) if condition.surely else unknown(task) if condition.possibly else None


def _is_in_the_east(position: Position, label: Hex) -> Maybe:
    """13.54, 13.83. On a sheet with no name, the country tells."""
    sheet = sheet_of(label)
    return known(sheet in EASTERN_SHEETS) if sheet else is_in(position, label, *KOREA, "japan", "china", "alaska")


def _has_just_landed(position: Position, unit: Unit) -> bool:
    state, landed, sides = position.state, position.count(LANDED + unit.id), position.all_sides
    if landed is None or state.turn != landed + 1:
        return landed == state.turn
    is_yet_to_move = state.phase == INTERPHASE or unit.side in sides[sides.index(state.phasing) + 1 :]
    return is_yet_to_move or not position.is_on(SPACE_MARINES_TURN)


@remembered_while(the_units)
def _carriers(position: Position) -> frozenset[tuple[str, Hex]]:
    return frozenset((unit.side, unit.location) for unit in position.state.units.values() if unit.face.type == NAVAL)
