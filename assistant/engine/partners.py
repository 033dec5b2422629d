"""Partners, who split a side by nation or by area. They move at the same time, and a phase ends when all are done."""

from functools import lru_cache
from itertools import count

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Partner
from assistant.hexes import Hex, Hexes
from assistant.units import Unit
from protocol.prompts import Action, Form, Mark, Note

VERB = "correct-partner"
NEW, NATION, AREA, LEAVE = "new/", "nation", "area", "leave"


def side_of(seat: str) -> str:
    """A side's first seat has the side's own id, and commands whatever no partner does."""
    return seat.partition("/")[0]


def seats_of(position: Position, side: str) -> list[str]:
    return [seat for seat in position.seats if side_of(seat) == side]


def commander(position: Position, unit: Unit) -> str:
    """A share by nation comes before one by area."""
    shares = [(seat, partner) for seat, partner in position.state.partners.items() if side_of(seat) == unit.side]
    by_nation = (seat for seat, partner in shares if unit.nation in partner.nations)
    by_area = (seat for seat, partner in shares if unit.location in _area(position, partner.corners))
    return next(by_nation, "") or next(by_area, unit.side)


def partner_form(position: Position, draft: Action) -> Form:
    filling, partners = Filling(position, draft, VERB, "Share a side with a partner"), position.state.partners
    new = {NEW + side.id: f"A new {side.name} partner" for side in position.scenario.sides}
    if not (seat := filling.choose("seat", "Seat", new | {seat: position.seats[seat] for seat in partners})):
        return filling.form("Share")
    ways = {NATION: "A nation's units", AREA: "The units in an area"} | ({} if seat in new else {LEAVE: "Nothing more"})
    way = filling.choose("way", "It commands", ways)
    if way == NATION:
        nations = position.scenario.side(side_of(seat.removeprefix(NEW))).nations
        filling.choose("nation", "Nation", {nation: position.game.nations[nation].name for nation in nations})
    corners = filling.hexes("corners", "Two opposite corners", count=(2, 2)) if way == AREA else ()
    hint = Note("", "Come back to give the same partner another nation.")
    shown = Mark("hexes", tuple(sorted(_area(position, corners))))
    return filling.form("Give up the seat" if way == LEAVE else "Share", marks=[shown], hints=[hint] * (way == NATION))


def share(play: Play, picks: Picked) -> None:
    partners, seat = dict(play.state.partners), picks.one("seat")
    if picks.one("way") == LEAVE:
        play.log(f"The seat {play.now.seats[seat]} is given up.")
        del partners[seat]
        return play.change(partners=partners, finished=tuple(each for each in play.state.finished if each != seat))
    if seat.startswith(NEW):
        seat = next(name for number in count(2) if (name := f"{seat.removeprefix(NEW)}/{number}") not in partners)
    old = partners.get(seat, Partner())
    nations = tuple(dict.fromkeys((*old.nations, *picks.all("nation"))))
    play.change(partners=partners | {seat: Partner(nations, picks.all("corners") or old.corners)})
    return play.log(f"There is a seat for a partner: {play.now.seats[seat]}.")


def _area(position: Position, corners: tuple[Hex, ...]) -> frozenset[Hex]:
    if len(corners) < 2 or not all(corner in position.board for corner in corners):
        return frozenset()
    return _block(position.board.grid, *corners)


@lru_cache(maxsize=16)
def _block(grid: Hexes, one: Hex, other: Hex) -> frozenset[Hex]:
    (west, east), (north, south) = map(sorted, zip(grid.column_and_row(one), grid.column_and_row(other), strict=True))
    places = ((label, *grid.column_and_row(label)) for label in grid.cubes)
    return frozenset(label for label, column, row in places if west <= column <= east and north <= row <= south)
