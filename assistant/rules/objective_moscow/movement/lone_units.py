"""11.93, 11.94, 13.61 Units with no defense, which cannot stand alone in an enemy Zone of Control."""

from collections.abc import Collection, Sequence

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.game import NEUTRAL
from assistant.hexes import Hex
from assistant.maybe import NO, Maybe
from assistant.rules.common.marks import FOR_NOW
from assistant.rules.objective_moscow.alliances import friendly_sides, on_the_ground
from assistant.rules.objective_moscow.chapter import eliminate
from assistant.rules.objective_moscow.marks import LAND, MECHANIZED
from assistant.rules.objective_moscow.movement.rulings import LONE_UNITS_SHUN_ZONES
from assistant.rules.objective_moscow.movement.zones import has_a_zone, zone_from
from assistant.rules.objective_moscow.units import ARMY_HQ, CORPS_HQ, CRUISE_MISSILE
from assistant.units import Unit

PASSED = f"{FOR_NOW}passed/"
"""With a unit's id, the hexes beside it that an enemy has entered in this phase, if his zone only may have reached."""
SPARED = "spared/"
"""With a unit's id, its hex and the enemy's when the players last let it stand, so that they are not asked again."""
_CASES = {"artillery": "11.93", CORPS_HQ: "11.94", ARMY_HQ: "11.94", CRUISE_MISSILE: "13.61"}


def case_of(unit: Unit) -> str:
    return _CASES[unit.face.type]


def overrun(play: Play, mover: Unit, path: Sequence[Hex]) -> None:
    """A move never asks, so what turns on an unknown hexside is left for the end of the phase."""
    position = play.now
    if mover.side == NEUTRAL or not has_a_zone(position, mover):
        return
    stacks, friends = on_the_ground(position), (*friendly_sides(position, mover.side), NEUTRAL)
    for label in sorted(stacks.keys() & position.board.grid.around(path, 1)):
        unit, beside = stacks[label][0], set(path).intersection(position.board.neighbours[label])
        if unit.side in friends or not _is_helpless(stacks[label]):
            continue
        if (reached := zone_from(position, beside).get(label, NO)).surely:
            lose(play, unit)
        elif reached.possibly:
            play.note(PASSED + unit.id, " ".join(sorted({*beside, *position.word(PASSED + unit.id).split()})))


def lose(play: Play, unit: Unit) -> None:
    eliminate(play, unit, case_of(unit), "it is alone in an enemy Zone of Control")


def exposed(position: Position) -> list[tuple[Unit, Maybe]]:
    """Those that would be lost if the phase ended now, each with whether a zone does reach it."""
    found = []
    for label, stack in on_the_ground(position).items():
        if _is_helpless(stack) and (threats := _threats(position, unit := stack[0])):
            reached = zone_from(position, threats).get(label, NO)
            if reached.possibly and position.word(SPARED + unit.id) != _standing(unit, threats):
                found.append((unit, reached))
    return found


def spare(play: Play, unit: Unit) -> None:
    play.note(SPARED + unit.id, _standing(unit, _threats(play.now, unit)))


def _is_helpless(stack: Sequence[Unit]) -> bool:
    unit = stack[0]
    if len(stack) > 1 or unit.face.type not in _CASES or unit.side == NEUTRAL:
        return False
    return unit.face.type == CRUISE_MISSILE or (not unit.is_untried and unit.strength.defense == 0)


def _threats(position: Position, unit: Unit) -> set[Hex]:
    """The hexes from which an enemy's zone counts against it."""
    state, around = position.state, position.board.neighbours[unit.location]
    passed = set(position.word(PASSED + unit.id).split()).intersection(around)
    has_had_its_move = unit.side == state.phasing and state.phase in (LAND, MECHANIZED)
    if unit.face.type != CRUISE_MISSILE and not (has_had_its_move and position.is_on(LONE_UNITS_SHUN_ZONES)):
        return passed
    stacks, friends = on_the_ground(position), (*friendly_sides(position, unit.side), NEUTRAL)
    near = (other for label in around for other in stacks.get(label, ()))
    return passed | {other.location for other in near if other.side not in friends and has_a_zone(position, other)}


def _standing(unit: Unit, threats: Collection[Hex]) -> str:
    return " ".join([unit.location, "beside", *sorted(threats)])
