"""9.6 The boxes of the Strategic Movement Grid, and who may use them."""

from collections.abc import Iterator, Sequence

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.maybe import known
from assistant.rules.common.hooks import Way
from assistant.rules.objective_moscow.air.conditions import Condition, holds
from assistant.rules.objective_moscow.alliances import US
from assistant.rules.objective_moscow.chapter import travel
from assistant.rules.objective_moscow.terms import terms
from assistant.units import Location, Unit
from protocol.prompts import Note, Option

ALASKA, WESTERN_USA, EASTERN_USA = "box:alaska", "box:western-usa", "box:eastern-usa"
ITALY, TURKEY, EUROPE_PORTS = "box:italy", "box:turkey", "box:europe-ports"
AT_HOME_IN_THE_USA = ("american", "canadian", "british")
_THE_MAP = Option("map", "A hex on the map")


def boxes_of(position: Position, side: str) -> dict[Location, str]:
    """With their titles. Only the US side has the grid, and only in a campaign (20.2)."""
    return position.game.own_boxes if side == US and terms(position).is_campaign else {}


def is_in_play(position: Position, unit: Unit) -> bool:
    return unit.on_map or unit.location in position.game.own_boxes


def title(position: Position, place: Location) -> str:
    boxes = position.game.own_boxes
    return f"the {boxes[place]}" if place in boxes else place


def name_at(position: Position, unit: Unit) -> str:
    return f"{position.name(unit)} in {title(position, unit.location)}"


def boxing(units: Sequence[Unit], box: Location) -> Iterator[Condition]:
    if box in (WESTERN_USA, EASTERN_USA):
        welcome = all(unit.nation in AT_HOME_IN_THE_USA for unit in units)
        yield Condition(known(welcome), Note("16.21", "Only US, Canadian and British units enter the USA."))


def open_boxes(position: Position, units: Sequence[Unit]) -> list[Location]:
    others = [box for box in boxes_of(position, units[0].side) if all(unit.location != box for unit in units)]
    return [box for box in others if holds(boxing(units, box)).possibly]


def pick_place(filling: Filling, hexes: Sequence[Option], boxes: Sequence[Option]) -> Location:
    """A hex on the map or, if there are any to offer, a box. "" until one is picked."""
    titles = filling.position.game.own_boxes
    listed = [Option(box.value, titles[box.value], box.unchecked) for box in boxes]
    if listed:
        box = filling.pick("box", "Bound for", [_THE_MAP, *listed], _THE_MAP.value if hexes else "", optional=True)
        if box in titles:
            return box
    return "".join(filling.hexes("to", "To", hexes))


def picked_place(picks: Picked) -> Location:
    return picks.one("to") or picks.one("box")


def arrive(play: Play, unit: Unit, place: Location, way: Way, *marks: str) -> None:
    """At a hex or a box, without passing through any hex on the way."""
    if place in play.now.board:
        travel(play, unit, [place], way, *marks)
    else:
        play.move(unit, place, *marks)
