"""21.19 Who holds Zagreb."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered, remembered_while, the_map
from assistant.engine.state import Step
from assistant.hexes import Hex
from assistant.rules.modern_battles.zones import barred_hexes, zone
from assistant.supply import Network, SupplyLine
from protocol.prompts import Action, Form, Mark, Option, Prompt

ZAGREB = "zagreb"
CASE = "21.19"


def controller(position: Position, label: Hex) -> str | None:
    """The side that stands in a hex or, if it is empty, the only side whose zones reach it."""
    sides = {unit.side for unit in position.stacks.get(label, ())}
    if not sides:
        around = [unit for other in position.board.neighbours[label] for unit in position.stacks.get(other, ())]
        sides = {unit.side for unit in around if label in zone(position, unit)}
    return sides.pop() if len(sides) == 1 else None


def control_marks(position: Position) -> Iterator[Mark]:
    for label in sorted(position.board.place(ZAGREB) or ()):
        side = controller(position, label)
        yield Mark("hexes", (label,), "good" if side else "info", position.side_name(side) if side else "Nobody")


@remembered
def held(position: Position, side: str) -> dict[Hex, SupplyLine]:
    """The Zagreb hexes that a side controls, each with its road to a friendly edge if it needs one."""
    board = position.board
    labels = sorted(label for label in board.place(ZAGREB) or () if controller(position, label) == side)
    if not position.scenario.special.flag("roads_home", True):
        return dict.fromkeys(labels, SupplyLine(True, "is held"))
    roads = _roads(position, side).supply(barred_hexes(position, side))
    return {label: _as_the_players_say(position, label) or roads.line(label) for label in labels}


@remembered_while(the_map)
def _roads(position: Position, side: str) -> Network:
    return Network(
        position.board,
        _road_ends(position, side),
        length=1,  # the path is traced from the Zagreb hex, which need not have a road itself
        across_country=lambda one, other: True,
        along_route=partial(position.board.has, "road"),
    )


def _road_ends(position: Position, side: str) -> frozenset[Hex]:
    """The hexes on the edges of a side's nations that a road reaches, or may reach."""
    board, edges = position.board, position.scenario.special.section("home_edges")
    return frozenset(
        label
        for nation in position.scenario.side(side).nations
        for label in board.grid.edge(edges.text(nation))
        if any(board.has("road", label, other) is not False for other in board.neighbours[label])
    )


def _road_key(label: Hex) -> str:
    return f"road-home/{label}"


def _as_the_players_say(position: Position, label: Hex) -> SupplyLine | None:
    said = position.count(_road_key(label))
    return None if said is None else SupplyLine(bool(said), f"has {'a' if said else 'no'} road home, the players say")


@dataclass(frozen=True)
class TraceRoads(Step, kind="yugoslavia.trace-roads"):
    """Nobody has to enter the road net. Without it, the players look at their map once, at the end."""

    side: str

    def run(self, play: Play) -> None:
        if not self._unchecked(play.now) or self.side in play.now.scenario.special.texts("spoilers", ()):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return position.all_sides

    def describe(self, position: Position) -> Prompt:
        text = f"Tap any lit hex that has no road to a friendly edge, clear of enemy units and zones ({CASE})."
        return Prompt(f"{position.side_name(self.side)} roads out of Zagreb", text)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        labels = self._unchecked(position)
        filling = Filling(position, draft, "roads", "Roads")
        filling.hexes(
            "open",
            "With a road",
            map(Option, labels),
            proposed=labels,
            count=(1, len(labels)),
            optional=True,
            anywhere=False,
        )
        return (filling.form("These have a road"),)

    def on_roads(self, play: Play, picks: Picked) -> None:
        for label in self._unchecked(play.now):
            play.note(_road_key(label), int(label in picks.all("open")))
        play.log(f"The players say that these hexes have a road home: {', '.join(picks.all('open')) or 'none'}.", CASE)
        play.done()

    def _unchecked(self, position: Position) -> list[Hex]:
        return [label for label, line in held(position, self.side).items() if line.open is None]
