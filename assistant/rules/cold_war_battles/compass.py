"""The rulebook gives no hex numbers, so the owner says how large the map is and which way it lies."""

from dataclasses import dataclass

from assistant.board import sheets_of
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.state import Step
from assistant.facts import sheet_key
from assistant.hexes import EDGES, Hex
from assistant.maybe import YES, Maybe
from assistant.needs import extent_need, place_need

NORTH_EDGE, EAST_EDGE = "north-edge", "east-edge"
"""Places of one hex each, on those edges and away from the corners."""


@remembered
def edge(position: Position, name: str) -> dict[Hex, Maybe]:
    """The hexes that may be on the edge that the rulebook calls so."""
    board = position.board
    if found := _numbered_edge(position, name):
        return dict.fromkeys(sorted(board.grid.edge(found)), YES)
    unknown = Maybe(None, lambda: [place_need(position.game, _place_for(name))])
    return {label: unknown for each in EDGES for label in sorted(board.grid.edge(each))}


def is_upright(position: Position) -> bool:
    """Whether north is known to be along the columns, towards row 1."""
    is_turned = any(sheet.straight_rows for sheet in sheets_of(position.known.facts))
    return not is_turned and all(_numbered_edge(position, name) == name for name in EDGES)


@dataclass(frozen=True)
class SizeMap(Step, kind="cwb.size-map"):
    """What ships is only a blank sheet to stand in for the map."""

    def run(self, play: Play) -> None:
        key, position = sheet_key(), play.now
        is_blank = position.known.facts.get(key) == position.scenario.map.facts.get(key) and not position.stacks
        if is_blank and not play.require([extent_need()]):
            play.log("The game is played on a blank sheet that only stands in for the map.")
        play.done()


def _numbered_edge(position: Position, name: str) -> str | None:
    """A typed position that lists no such place lies as it is numbered."""
    place = position.board.place(_place_for(name)) if _place_for(name) in position.game.places else frozenset[Hex]()
    if place is None:
        return None
    marked = next((each for each in EDGES if place & position.board.grid.edge(each)), None)
    if marked is None:
        return None if place else name
    return marked if name in ("north", "east") else EDGES[EDGES.index(marked) - 2]


def _place_for(name: str) -> str:
    return NORTH_EDGE if name in ("north", "south") else EAST_EDGE
