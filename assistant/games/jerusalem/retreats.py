"""14.0 Retreat Priorities, the limit of 15.24, and those that never retreat."""

from collections.abc import Sequence
from itertools import pairwise

from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.games.jerusalem.armies import ISRAELI, is_city_garrison, is_garrison, is_home_defense
from assistant.games.jerusalem.rulings import TOWARDS_BY_ROW
from assistant.games.jerusalem.terrain import HILLS, is_hard_going
from assistant.hexes import Hex
from assistant.labels import split_label
from assistant.maybe import NO, YES, Maybe
from assistant.rules.common.costs import ROUTES
from assistant.rules.modern_battles.retreat import Retreat
from assistant.units import Unit
from protocol.prompts import Note

ROAD, OPEN, HILL = (1, 3), (2, 4), (5, 6)
"""The priority of each kind of hex: towards home, and towards the enemy."""
FAULT = Note(
    "14.1",
    "A retreat takes the best that is open: towards home by road, then over open ground; then the same towards the "
    "enemy; and only then one hex of rough or mountain off the road.",
)


def priority(position: Position, unit: Unit, start: Hex, end: Hex) -> tuple[int, int]:
    ranks = [kind[not _is_homeward(position, unit, start, end)] for kind in _kinds(position, end)]
    return min(ranks), max(ranks)


def within_the_limit(position: Position, route: Sequence[Hex]) -> Maybe:
    """At most one step goes into rough or mountains off the road."""
    hard = [
        step for start, end in pairwise(route) if (step := position.setting.whether(start, end, is_hard_going)).possibly
    ]
    if len(hard) <= 1:
        return YES
    return (
        NO
        if sum(step.surely for step in hard) > 1
        else Maybe(None, lambda: [need for step in hard for need in step.needs])
    )


def lose_the_rooted(play: Play) -> None:
    """Those that a result has just told to retreat. The search for a route would kill them too, but not say why."""
    told = [name for step in play.state.steps if isinstance(step, Retreat) for name in step.units]
    for unit in play.now.on_map(told):
        if is_home_defense(unit):
            play.eliminate(unit, "16.23", "the hex lies open to an advance")
        elif is_garrison(unit) and not is_city_garrison(unit):
            play.eliminate(unit, "20.12", "a garrison never retreats")


@remembered
def _kinds(position: Position, label: Hex) -> list[tuple[int, int]]:
    """Those that it could turn out to be."""
    road, hill = position.setting.on_route(label, ROUTES), position.setting.terrain_in(label, HILLS)
    kinds = {ROAD: road, OPEN: ~road & ~hill, HILL: ~road & hill}
    return [kind for kind, holds in kinds.items() if holds.possibly]


def _is_homeward(position: Position, unit: Unit, start: Hex, end: Hex) -> bool:
    """Row numbers rise from the Jordan to the sea."""
    by_row, centre = position.is_on(TOWARDS_BY_ROW), position.board.grid.centre
    westward = split_label(end)[2] - split_label(start)[2] if by_row else centre(end)[1] - centre(start)[1]
    return westward > 0 if unit.side == ISRAELI else westward < 0
