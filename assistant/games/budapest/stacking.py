"""7.9, 16.10, 16.18, 16.23, 16.33 Who may end a phase in a hex."""

from collections.abc import Sequence

from assistant.engine.position import Position
from assistant.games.budapest.armies import AMERICAN, is_hungarian
from assistant.games.budapest.city import SQUARE, closed_embassies, ground_in
from assistant.games.budapest.commands import divisions
from assistant.games.budapest.rubble import rubble
from assistant.games.budapest.rulings import RUBBLE_KEEPS_STACKING
from assistant.hexes import Hex
from assistant.maybe import NO, Maybe
from assistant.rules.cold_war_battles.units import GUNS, PARACHUTE, SPECIAL_FORCES
from assistant.units import Unit
from protocol.prompts import Note

HIGHEST_STACK = 2
PENTOMIC = (PARACHUTE, "infantry", *GUNS)


def holds(position: Position, label: Hex, count: int) -> Maybe:
    if count > HIGHEST_STACK or (label in rubble(position) and not position.is_on(RUBBLE_KEEPS_STACKING)):
        return NO
    return ground_in(position, label, ("clear", SQUARE))


def stacking_bar(position: Position, label: Hex, units: Sequence[Unit]) -> Note | None:
    if label in closed_embassies(position):
        return Note("16.33", f"Hex {label} is an embassy, where no unit may end a phase.")
    if len(units) == 1:
        return None
    americans = {unit.face.type for unit in units if unit.nation == AMERICAN}
    if americans.intersection(PENTOMIC):
        return Note("16.18", "US airborne infantry and artillery stack with no other unit.")
    if americans - {SPECIAL_FORCES} and any(map(is_hungarian, units)):
        return Note("16.10", "Of the US units, only the 77 SF and the CIA may stack with Hungarians.")
    if len(divisions(units)) > 1:
        return Note("16.23", "Units of different Soviet divisions may not stack.")
    return None
