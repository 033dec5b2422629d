"""7.7 How to Retreat: picking a route."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.plurals import counted
from assistant.rules.common.advance import is_pursued, leave_path
from assistant.rules.common.hooks import Way
from assistant.rules.common.routes import Route, is_settled, retreat_prompt, route_options, through
from assistant.rules.modern_battles.displacement import friends_of, is_full
from assistant.rules.modern_battles.fall_back import FallBack, Retreating, ask_about
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.retreat_routes import is_open, may_be_outranked, retreat_routes, step_breach
from assistant.switches import Topic
from assistant.units import Unit
from protocol.prompts import Action, Form, Mark, Note, Prompt


@dataclass(frozen=True)
class Retreat(Retreating, kind="mb.retreat"):
    """The owner picks the order of his units, and a route for each."""

    follows_the_table = True

    def run(self, play: Play) -> None:
        units = play.now.on_map(self.units)
        doomed = [unit for unit in units if retreat_routes(play.now, unit, self.length).fatal]
        if not units:
            play.done()
        elif len(units) == 1 or doomed == units:
            routes = _distinct_routes(play.now, units[0], self.length)
            if len(routes) == 1 and is_open(play.now, units[0], routes[0]).surely:
                self._take(play, units[0], routes[0])

    def sides(self, position: Position) -> tuple[str, ...]:
        return tuple(dict.fromkeys(unit.side for unit in position.on_map(self.units)))

    def describe(self, position: Position) -> Prompt:
        return retreat_prompt(position, position.on_map(self.units), self.length)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "retreat", "Retreat")
        units = [unit for unit in position.on_map(self.units) if unit.side == side]
        for unit in filling.units("unit", "Unit", units, proposed=units[:1]):
            taps = filling.picked("route")
            routes = self._through(position, unit, taps)
            sure = [route for route in routes if is_open(position, unit, route).surely]
            filling.path("route", "Which way?" if taps else "To", route_options(routes, sure, taps), self.length)
            marks = [Mark("arrow", route, "warn") for route in routes if taps]
            hints = filter(None, [hooks(position).retreat_fault(position, unit)])
            return (
                filling.form(ready=is_settled(routes), notes=self._notes(position, unit), marks=marks, hints=hints),
            )
        return (filling.form(),)

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        retreating = unit.id in self.units and unit.on_map
        return {route[-1]: 0 for route in _distinct_routes(position, unit, self.length)} if retreating else {}

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        return Action("retreat", {"unit": (unit.id,), "route": (label,)}) if unit.id in self.units else None

    def on_retreat(self, play: Play, picks: Picked) -> None:
        unit, taps = play.now.unit(picks.one("unit")), picks.all("route")
        if routes := self._through(play.now, unit, taps):
            ask_about(play, is_open(play.now, unit, routes[0]), routes[0][-1])
            self._take(play, unit, routes[0])
            return
        route = _as_tapped(play.now, unit, taps)
        play.check([self._fault(play.now, unit, route)])
        play.done(self.without(unit))
        play.log(f"{play.now.name_at(unit)} retreats to {route[-1]}.", "7.7", path=route)
        play.move(unit, route[-1])
        leave_path(play, route[:-1])
        hooks(play.now).entered(play, play.now.unit(unit.id), route[1:], Way.RETREAT)

    def _through(self, position: Position, unit: Unit, taps: tuple[Hex, ...]) -> list[Route]:
        routes = _distinct_routes(position, unit, self.length)
        if taps and not hooks(position).retreats_outward(position):
            # One route can end in a hex that another passes through, so the first tap is the end.
            routes = [route for route in routes if route[-1] == taps[0] or len(route) == 1]
        return through(routes, taps)

    def _notes(self, position: Position, unit: Unit) -> list[Note]:
        found = retreat_routes(position, unit, self.length)
        if found.fatal:
            return [Note("7.74", "It cannot go the whole way, and is eliminated in the last hex that it reaches.")]
        if found.sheds:
            return [Note(hooks(position).stacking_case, "Every route overfills a hex, which will cost a unit.")]
        return [Note("7.81", "No route is vacant, so it displaces friends.")] if found.displaces else []

    def _fault(self, position: Position, unit: Unit, route: Route) -> Note:
        for start, end in pairwise(route):
            if breach := step_breach(position, unit, start, end):
                return breach
        if any(is_full(position, unit, friends_of(position, unit), label) for label in route[1:]):
            return Note("7.73", "A retreat displaces friends only where it must, and only where they have room.")
        lacking = Note(
            "7.74", f"No open route of {counted(self.length, 'step')} from {unit.location} ends in {route[-1]}."
        )
        return hooks(position).retreat_fault(position, unit) or lacking

    def _take(self, play: Play, unit: Unit, route: Route) -> None:
        # A ruling has decided this retreat if the other reading would not have allowed it.
        play.cite(*play.now.deciding(Topic.RETREAT, lambda position: self._allows(position, unit, route)))
        if len(route) > self.length and may_be_outranked(play.now, unit, route):
            play.log("The players say that no better way is open, on the parts of the map not yet entered.", "7.7")
        play.done(FallBack(unit.id, route, fatal=len(route) <= self.length), self.without(unit))

    def _allows(self, position: Position, unit: Unit, route: Route) -> tuple[bool, bool]:
        """And whether it costs a unit."""
        found = retreat_routes(position, unit, self.length)
        return found.fatal if len(route) <= self.length else route in found.routes, found.sheds


@remembered
def _distinct_routes(position: Position, unit: Unit, length: int) -> list[Route]:
    """The routes that differ in what they do."""
    found = retreat_routes(position, unit, length)
    routes = sorted(found.routes, key=lambda route: not is_open(position, unit, route).surely)
    if found.displaces or found.sheds or is_pursued(position):
        return routes
    if found.fatal:
        return [(unit.location,)]
    # Nobody follows, so one route to an end that is known to be open stands for them all.
    sure = {route[-1]: route for route in reversed(routes) if is_open(position, unit, route).surely}
    return [route for route in routes if sure.get(route[-1], route) == route]


def _as_tapped(position: Position, unit: Unit, taps: tuple[Hex, ...]) -> Route:
    end = "" if hooks(position).retreats_outward(position) else taps[0]
    return unit.location, *sorted(taps, key=lambda label: (label == end, position.board.distance(unit.location, label)))
