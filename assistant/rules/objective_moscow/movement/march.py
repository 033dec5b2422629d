"""5.1 One unit's move along one path: whether it is legal, what it costs, and carrying it out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Line
from assistant.hexes import Hex
from assistant.rules.common.costs import NO_WAY
from assistant.rules.common.hooks import Way
from assistant.rules.common.marks import MOVED
from assistant.rules.common.reach import UNCHECKED
from assistant.rules.objective_moscow.alliances import friendly_sides, held_against
from assistant.rules.objective_moscow.chapter import closures, travel
from assistant.rules.objective_moscow.geography import SEA
from assistant.rules.objective_moscow.movement import transport
from assistant.rules.objective_moscow.movement.going import UNPRICED
from assistant.rules.objective_moscow.movement.reach import AIRMOBILE, reach
from assistant.rules.objective_moscow.movement.rulings import ROADS_BRIDGE_RIVERS, WEATHER_DOUBLES_ZONES
from assistant.rules.objective_moscow.movement.sight import is_in_plain_sight
from assistant.rules.objective_moscow.units import HOVERCRAFT
from assistant.rules.objective_moscow.weather_areas import RAIN, SNOW, hexes_under
from assistant.search import points_text
from assistant.units import Unit
from protocol.prompts import Note


@dataclass(frozen=True)
class March:
    position: Position
    unit: Unit
    path: tuple[Hex, ...]
    """It begins with the unit's own hex."""
    carrier: Unit | None = None

    def breach(self) -> Note | None:
        return self._hex_bar() or (None if self.carrier else self._cost_bar())

    def is_sure(self) -> bool:
        """Whether it is legal under its own power, whatever the unknown parts of the map are."""
        within = reach(self.position, self.unit)
        return within.cost(self.path).most <= within.budget(self.path).least and not self._hex_bar()

    def cost_words(self) -> str:
        """The end of a sentence about the move."""
        if self.carrier:
            return ", carried by its headquarters"
        within = reach(self.position, self.unit)
        cost, budget = within.cost(self.path), within.budget(self.path)
        if cost.least > budget.most:
            return ""
        if cost.most > budget.least:
            return f", {UNCHECKED}"
        if cost.most >= UNPRICED:
            return f" for at least {points_text(cost.least)} MP"
        return f" for {'at most ' * (cost.least < cost.most)}{points_text(cost.most)} MP"

    def rulings(self) -> list[Note]:
        """Those that went into its cost."""
        position, within, steps = self.position, reach(self.position, self.unit), list(pairwise(self.path))
        if self.carrier or within.cost(self.path).least >= NO_WAY:
            return []
        foul = hexes_under(position, RAIN, SNOW) if self.unit.face.type != AIRMOBILE else ()
        applies = {
            ROADS_BRIDGE_RIVERS: any(within.going.is_bridge(*step) for step in steps),
            WEATHER_DOUBLES_ZONES: any(start in within.zones and end in foul for start, end in steps),
        }
        return [position.citing(ruling) for ruling, did in applies.items() if did]

    def _hex_bar(self) -> Note | None:
        position, end = self.position, self.path[-1]
        enemies, closed = held_against(position, self.unit.side), closures(position, self.unit)
        for label in reversed(self.path[1:]):
            if label in enemies:
                return Note("5.12", f"Hex {label} holds an enemy unit.")
            if why := next((closure.why for closure in closed if label in closure.hexes), None):
                return why
        if self.unit.face.type == HOVERCRAFT and position.board.terrain(end) == SEA:
            return Note("13.53", f"Hovercraft may cross the sea, but not stop in {end}.")
        return None

    def _cost_bar(self) -> Note | None:
        within, name, end = reach(self.position, self.unit), self.position.name_at(self.unit), self.path[-1]
        cost, budget = within.cost(self.path).least, within.budget(self.path).most
        if cost >= NO_WAY:
            case = "13.52" if self.unit.face.type == HOVERCRAFT else "5.32"
            return Note(case, f"{name} has no open way to {end} within its reach.")
        if cost <= budget:
            return None
        text = f"{name} needs at least {points_text(cost)} MP to reach {end}, and has {points_text(budget)}"
        if cost <= within.allowance.points + within.allowance.bonus:
            return Note("5.2", f"{text}: an enemy Zone of Control costs it the bonus.")
        return Note("5.13", f"{text}.")


def on_foot(position: Position, unit: Unit, taps: Sequence[Hex]) -> March:
    """To the last of the hexes, by way of the others."""
    within = reach(position, unit)
    if len(taps) == 1 and taps[0] in within.hopeful.costs:
        return March(position, unit, within.path(taps[0]))
    path: tuple[Hex, ...] = (unit.location,)
    for label in taps:
        path += within.way(path[-1], label)[1:] if label != path[-1] else ()
    return March(position, unit, path)


def carried(position: Position, unit: Unit, ride: transport.Ride, end: Hex) -> March:
    return March(position, unit, ride.route[: ride.route.index(end, 1) + 1], ride.carrier)


def carry_out(play: Play, marches: Sequence[March], *marks: str) -> None:
    play.lines += _lines(play.now, marches)
    play.cite(*dict.fromkeys(ruling for march in marches for ruling in march.rulings()))
    for march in marches:
        transport.note_route(play, march.unit, march.path)
        if march.carrier:
            transport.take_seat(play, march.carrier)
        travel(play, march.unit, march.path[1:], Way.MOVE, MOVED, *marks)


def _lines(position: Position, marches: Sequence[March]) -> Iterator[Line]:
    """14.0 What a camouflaged unit pays, or that it is carried, would tell the enemy what it is."""
    is_seen = all(is_in_plain_sight(position, unit) for each in marches for unit in (each.unit, each.carrier) if unit)
    for march in marches:
        side, move = march.unit.side, f"moves from {march.path[0]} to {march.path[-1]}"
        text = f"{position.name(march.unit)} {move}{march.cost_words()}."
        line = Line(text, "10.21" if march.carrier and is_seen else "5.0", position.state.turn, path=march.path)
        cover = f"A {position.side_name(side)} unit {move}."
        yield line if is_seen else replace(line, audience=friendly_sides(position, side), cover=cover)
