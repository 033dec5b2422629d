"""The DMZ, the two air defense lines, and the set-up zones that depend on them."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.state import Step
from assistant.facts import OWNER, Fact, terrain_key
from assistant.games.dmz.armies import NORTH, is_infantry
from assistant.hexes import Hex
from assistant.maybe import NO, Maybe, known
from assistant.units import Unit
from protocol.prompts import Note

DMZ = "dmz"
HILLS = ("rough", "mountain")
SEOUL = "seoul"
NORTH_KOREA, SOUTH_KOREA = "north-korea", "south-korea"
NORTHERN_AIR_DEFENSE, SOUTHERN_AIR_DEFENSE = "north-korean-air-defense", "south-korean-air-defense"
DEPTHS = {"border": 3, "guns": 5}
"""How far from the DMZ the South's forward zones reach."""


def in_dmz(position: Position, label: Hex) -> Maybe:
    beside = position.setting.in_place(label, NORTH_KOREA) | position.setting.in_place(label, SOUTH_KOREA)
    return NO if beside.surely and not position.board.terrain(label) else position.setting.terrain_in(label, [DMZ])


def in_region(position: Position, region: str, label: Hex) -> Maybe:
    setting = position.setting
    if region == "road":
        return setting.on_route(label, ["road"])
    if region == "behind-the-line":
        return ~setting.in_place(label, NORTHERN_AIR_DEFENSE)
    inside = setting.in_place(label, NORTH_KOREA if region == "north" else SOUTH_KOREA)
    return known(label in _near_the_dmz(position, DEPTHS[region])) if inside.surely and region in DEPTHS else inside


@remembered
def _near_the_dmz(position: Position, depth: int) -> frozenset[Hex]:
    board = position.board
    return board.grid.around(board.neighbours.keys() - (board.place(SOUTH_KOREA) or set()), depth)


def stragglers(position: Position, side: str) -> Iterator[Note]:
    """The units that are set up too far from their divisions."""
    for unit in position.friends(side):
        force = position.scenario.force(unit.force)
        if force and force.zone and force.zone.together and unit.face.formation:
            fellows = [other for other in position.friends(side) if _keeps_company(position, unit, other)]
            distances = [position.board.distance(unit.location, other.location) for other in fellows]
            if min(distances, default=0) > force.zone.together:
                text = f"{position.name_at(unit)} must be within {force.zone.together} hexes of its division."
                yield Note(force.case, text)


def _keeps_company(position: Position, unit: Unit, other: Unit) -> bool:
    needs_infantry = is_infantry(unit) and position.scenario.listed(unit.force).case == "22.12"
    if other.id == unit.id or (needs_infantry and not is_infantry(other)):
        return False
    # Some northern guns belong to two divisions, and a roster lists each under only one (22.13).
    may_be_shared = unit.side == NORTH and unit.is_gun
    return bool(other.face.formation) if may_be_shared else _division(position, other) == unit.face.formation


def _division(position: Position, unit: Unit) -> str:
    """A southern tank's front names none, but the Historical Alternative lists each with a division."""
    force = position.scenario.force(unit.force)
    return unit.face.formation or (force.counters[0][0].formation if force and force.counters else "")


@dataclass(frozen=True)
class FillInDmz(Step, kind="dmz.fill-in"):
    """Whatever lies between the two Koreas is the DMZ."""

    def run(self, play: Play) -> None:
        board = play.now.board
        north, south = board.place(NORTH_KOREA), board.place(SOUTH_KOREA)
        between = board.neighbours.keys() - north - south if north and south else ()
        if blank := [label for label in sorted(between) if not board.terrain(label)]:
            play.learn({terrain_key(label): Fact(DMZ, OWNER) for label in blank})
            play.log(f"Kept with your copy: the {len(blank)} hexes between the two outlines are the DMZ.", aside=True)
        play.done()
