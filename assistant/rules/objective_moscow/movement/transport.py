"""10.21 Headquarters that carry infantry.

A headquarters' route stays in the ledger for the phase. Infantry that began with it may then be put down anywhere along
that route, so dropping off needs no form of its own.
"""

from collections.abc import Sequence
from typing import NamedTuple

from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.rules.common.marks import FOR_NOW
from assistant.rules.objective_moscow.alliances import friendly_sides
from assistant.rules.objective_moscow.units import CORPS_HQ, CRUISE_MISSILE, is_hq, is_land, is_mechanized
from assistant.units import Unit

SEATS = {"american": 2, "west-german": 1}
ROUTE, RIDERS = f"{FOR_NOW}route/", f"{FOR_NOW}riders/"
"""With a headquarters' id: the hexes that it has gone through, and how many divisions have gone with it."""


class Ride(NamedTuple):
    carrier: Unit
    route: tuple[Hex, ...]
    """It begins with the hex that they began in."""


def seats(unit: Unit) -> int:
    return SEATS.get(unit.nation, 0) if unit.face.type == CORPS_HQ else 0


def seats_left(position: Position, unit: Unit) -> int:
    return seats(unit) - (position.count(RIDERS + unit.id) or 0)


def is_passenger(unit: Unit) -> bool:
    return is_land(unit) and not (is_mechanized(unit) or is_hq(unit) or unit.face.type in ("artillery", CRUISE_MISSILE))


def rides(position: Position, unit: Unit) -> list[Ride]:
    """With the headquarters that have left its hex in this phase, and have room for it."""
    found = _open_rides(position).get(unit.location, []) if is_passenger(unit) else []
    return [ride for ride in found if ride.carrier.side in friendly_sides(position, unit.side)]


def note_route(play: Play, unit: Unit, path: Sequence[Hex]) -> None:
    if seats(unit):
        play.note(ROUTE + unit.id, " ".join(path))


def take_seat(play: Play, carrier: Unit) -> None:
    play.note(RIDERS + carrier.id, (play.now.count(RIDERS + carrier.id) or 0) + 1)


@remembered
def _open_rides(position: Position) -> dict[Hex, list[Ride]]:
    found: dict[Hex, list[Ride]] = {}
    for unit in position.state.units.values():
        if seats(unit) and seats_left(position, unit) and (route := tuple(position.word(ROUTE + unit.id).split())):
            found.setdefault(route[0], []).append(Ride(unit, route))
    return found
