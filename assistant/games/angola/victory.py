"""17.3 to 17.7 Victory points, for losses at once and for ground at the end."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.games.angola.armies import COMMUNIST, CUBAN, EAST_GERMAN, MPLA, SADF, SOUTH_AFRICAN, SOVIET, UNITA
from assistant.games.angola.places import CUITO, MAVINGA, TRAIL, other_towns, title
from assistant.games.angola.pool import UNITA_POOL
from assistant.games.angola.turn import UN_ATTENTION, event
from assistant.hexes import Hex
from assistant.maybe import NO, Maybe, any_of
from assistant.rules.cold_war_battles.combat import enemy_of
from assistant.rules.cold_war_battles.compass import edge
from assistant.rules.cold_war_battles.hooks.sequence import Holding
from assistant.rules.cold_war_battles.pools import return_to_pool
from assistant.rules.cold_war_battles.upkeep import award
from assistant.rules.cold_war_battles.zones import is_controlled
from assistant.units import Unit

LOSSES = {UNITA: 1, SADF: 3, MPLA: 1, CUBAN: 2, EAST_GERMAN: 4, SOVIET: 4}
BASES = {COMMUNIST: {CUITO: 3, MAVINGA: 5}, SOUTH_AFRICAN: {CUITO: 5, MAVINGA: 3}}
FAR_EDGES = {COMMUNIST: ("south", "east"), SOUTH_AFRICAN: ("west", "north")}


def count_loss(play: Play, unit: Unit) -> None:
    side, name = enemy_of(play.now, unit.side), play.now.name(unit)
    award(play, side, LOSSES.get(unit.nation, 0), f"{name} eliminated", "17.3" if side == COMMUNIST else "17.5")
    if event(play.now) == UN_ATTENTION:
        award(play, side, 1, f"UN attention to the loss of {name}", "18.5")
    if unit.nation == UNITA:
        return_to_pool(play, unit, UNITA_POOL, "17.24")


def holdings(position: Position, side: str) -> Iterator[Holding]:
    case = "17.4" if side == COMMUNIST else "17.6"
    for text, each, hexes in _prizes(position, side):
        if held := tuple(label for label, counts in hexes.items() if counts.surely):
            yield Holding(f"Holds {text}", each * len(held), case, held)
        if doubtful := tuple(label for label, counts in hexes.items() if counts.value is None):
            yield Holding(f"May hold {text}, where the map is not known", None, case, doubtful)


def _prizes(position: Position, side: str) -> Iterator[tuple[str, int, dict[Hex, Maybe]]]:
    """Each kind of ground, its points, and whether each hex that the side occupies (17.7) is of that kind."""
    setting, edges = position.setting, FAR_EDGES[side]
    held = sorted(
        {unit.location for unit in position.friends(side) if not is_controlled(position, side, unit.location)}
    )

    def is_far_trail(label: Hex) -> Maybe:
        on_edge = any_of(edge(position, name).get(label, NO) for name in edges)
        return on_edge & setting.on_route(label, TRAIL) if on_edge.possibly else NO

    for place, points in BASES[side].items():
        yield title(position, place), points, {label: setting.in_place(label, place) for label in held}
    yield "other towns and villages", 1, {label: other_towns(setting).get(label, NO) for label in held}
    yield f"trail hexes on the {' or '.join(edges)} edge", 1, {label: is_far_trail(label) for label in held}


@dataclass(frozen=True)
class SurveyHoldings(Step, kind="angola.survey-holdings"):
    """The last chance to ask about the hexes that the verdict turns on."""

    def run(self, play: Play) -> None:
        prizes = [hexes for side in play.now.all_sides for _, _, hexes in _prizes(play.now, side)]
        play.require(need for hexes in prizes for counts in hexes.values() for need in counts.needs)
        play.done()
