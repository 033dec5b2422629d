"""7.7 How to Retreat, and 7.8 Displacement, as steps."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.facts import Need
from assistant.hexes import Hex
from assistant.rules.modern_battles.advance import is_pursued, leave_path
from assistant.rules.modern_battles.marks import DISPLACED
from assistant.rules.modern_battles.retreat_routes import (
    Route,
    can_finish,
    chains,
    friends_of,
    retreat_routes,
    route_needs,
    shunted,
    step_breach,
    step_needs,
)
from assistant.units import Unit
from protocol.prompts import Action, Form, Mark, Note, Option, Prompt


@dataclass(frozen=True)
class Retreat(Step, kind="mb.retreat"):
    """The owner picks the order of his units, and a route for each."""

    follows_the_table = True

    units: tuple[str, ...]
    length: int

    def run(self, play: Play) -> None:
        units = play.now.on_map(self.units)
        if not units:
            play.done()
        elif len(units) == 1 or all(retreat_routes(play.now, unit, self.length).fatal for unit in units):
            routes = self._routes(play.now, units[0])
            if len(routes) == 1 and not route_needs(play.now, units[0], routes[0]):
                self._take(play, units[0], routes[0])

    def sides(self, position: Position) -> tuple[str, ...]:
        return (position.unit(self.units[0]).side,)

    def describe(self, position: Position) -> Prompt:
        units = position.on_map(self.units)
        title = f"Retreat {self.length} hex{'es' * (self.length > 1)}"
        marks = (Mark("hexes", tuple(unit.location for unit in units), "warn", "retreats"),)
        return Prompt(title, "; ".join(map(position.name_at, units)), marks=marks)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "retreat", "Retreat")
        units = position.on_map(self.units)
        for unit in filling.units("unit", "Unit", units, proposed=units[:1]):
            taps = filling.picked("route")
            routes = self._through(position, unit, taps)
            filling.path("route", "Which way?" if taps else "To", _options(position, unit, routes, taps), self.length)
            marks = [Mark("arrow", route, "warn") for route in routes if taps]
            return (filling.form(ready=len(routes) <= 1, notes=self._notes(position, unit), marks=marks),)
        return (filling.form(),)

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        retreating = unit.id in self.units and unit.on_map
        return {route[-1]: 0 for route in self._routes(position, unit)} if retreating else {}

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        return Action("retreat", {"unit": (unit.id,), "route": (label,)}) if unit.id in self.units else None

    def on_retreat(self, play: Play, picks: Picked) -> None:
        unit, taps = play.now.unit(picks.one("unit")), picks.all("route")
        if routes := self._through(play.now, unit, taps):
            _ask_about(play, route_needs(play.now, unit, routes[0]), routes[0][-1])
            self._take(play, unit, routes[0])
            return
        route = (unit.location, *sorted(taps, key=lambda label: play.now.board.distance(unit.location, label)))
        play.check([self._fault(play.now, unit, route)])
        play.done(self.without(unit))
        play.log(f"{play.now.name_at(unit)} retreats to {route[-1]}.", "7.7", path=route)
        play.move(unit, route[-1])
        leave_path(play, route[:-1])

    def _routes(self, position: Position, unit: Unit) -> list[Route]:
        """The routes that differ in what they do."""
        found = retreat_routes(position, unit, self.length)
        routes = sorted(found.routes, key=lambda route: len(route_needs(position, unit, route)))
        if found.displaces or is_pursued(position):
            return routes
        if found.fatal:
            return [(unit.location,)]
        # Nobody follows, so one route to an end that is known to be open stands for them all.
        sure = {route[-1]: route for route in reversed(routes) if not route_needs(position, unit, route)}
        return [route for route in routes if sure.get(route[-1], route) == route]

    def _through(self, position: Position, unit: Unit, taps: tuple[Hex, ...]) -> list[Route]:
        return [route for route in self._routes(position, unit) if set(taps) <= set(route[len(route) > 1 :])]

    def _notes(self, position: Position, unit: Unit) -> list[Note]:
        found = retreat_routes(position, unit, self.length)
        if found.fatal:
            return [Note("7.74", "It cannot go the whole way, and is eliminated in the last hex that it reaches.")]
        return [Note("7.81", "No route is vacant, so it displaces friends.")] if found.displaces else []

    def _fault(self, position: Position, unit: Unit, route: Route) -> Note:
        for start, end in pairwise(route):
            if breach := step_breach(position, unit, start, end):
                return breach
        if position.stacks.keys() & set(route[1:]):
            return Note("7.73", "A retreat displaces friends only where it must, and only where they have room.")
        return Note("7.74", f"No open route ends in {route[-1]}, {self.length} away from {unit.location}.")

    def _take(self, play: Play, unit: Unit, route: Route) -> None:
        play.done(FallBack(unit.id, route, fatal=len(route) <= self.length), self.without(unit))

    def without(self, unit: Unit) -> "Retreat":
        return replace(self, units=tuple(other for other in self.units if other != unit.id))


def _options(position: Position, unit: Unit, routes: list[Route], taps: tuple[Hex, ...]) -> list[Option]:
    """The ends first. Then, if several routes lead to the one picked, the hexes in which they differ."""
    labels = {route[-1] for route in routes}
    if taps and len(labels) == 1:
        labels = {label for route in routes for label in route if not all(label in other for other in routes)}
    sure = {label for route in routes if not route_needs(position, unit, route) for label in route}
    return [Option(label, unchecked=label not in sure) for label in sorted(labels)]


def _ask_about(play: Play, needs: list[Need], end: Hex) -> None:
    if not play.require(needs):
        play.log(f"The players say that the way to {end} is open.", "7.72")


@dataclass(frozen=True)
class FallBack(Step, kind="mb.fall-back"):
    """A unit goes down its route a hex at a time, waiting while each friend makes room."""

    unit: str
    route: Route
    fatal: bool = False
    reached: int = 0

    def run(self, play: Play) -> None:
        unit, rest = play.now.unit(self.unit), self.route[self.reached :]
        friends = friends_of(play.now, unit)
        if unit.location != rest[0]:  # corrected by hand on the way
            play.done()
        elif len(rest) == 1:
            self._end(play, unit, "it cannot retreat far enough" if self.fatal else "", "7.74")
        elif rest[1] not in friends:
            play.move(unit, rest[1])
            play.done(replace(self, reached=self.reached + 1))
        elif can_finish(play.now, friends, rest):
            play.push(Displace(friends[rest[1]].id, rest[1], rest[:1], rest))
        else:
            self._end(play, unit, "the friend in its way has no room", "7.82")

    def _end(self, play: Play, unit: Unit, death: str, case: str) -> None:
        gone = self.route[: self.reached + 1]
        play.done()
        if self.reached:
            play.log(f"{play.now.name(unit)} retreats from {gone[0]} to {gone[-1]}.", "7.7", path=gone)
        if death:
            play.eliminate(unit, case, death)
        leave_path(play, gone if death else gone[:-1])


@dataclass(frozen=True)
class Displace(Step, kind="mb.displace"):
    follows_the_table = True

    unit: str
    start: Hex
    pinned: tuple[Hex, ...]
    """The hexes of the units that wait for this one: the retreating unit's, then those of the chain so far."""
    route: Route
    """What is left of the retreat."""
    end: Hex = ""
    """Where it is going, once that is picked. It may have to wait for that hex to be cleared in turn."""

    def run(self, play: Play) -> None:
        unit = play.now.unit(self.unit)
        ends = self._ends(play.now) if unit.location == self.start else []
        friends = friends_of(play.now, unit)
        if not ends:
            play.done()
        elif self.end and self.end not in friends:
            self._go(play, unit, self.end)
        elif self.end in ends:
            play.push(Displace(friends[self.end].id, self.end, (*self.pinned, self.start), self.route))
        elif len(ends) == 1 and not step_needs(play.now, unit, self.start, ends[0]):
            play.done(replace(self, end=ends[0]))

    def sides(self, position: Position) -> tuple[str, ...]:
        return (position.unit(self.unit).side,)

    def describe(self, position: Position) -> Prompt:
        text = f"{position.name_at(position.unit(self.unit))} makes room, as if it were retreating one hex (7.81)."
        marks = (Mark("hexes", (self.start,), "warn", "displaced"), Mark("arrow", self.route, "warn"))
        return Prompt("Displace a friend", text, marks=marks)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        unit = position.unit(self.unit)
        ends = [
            Option(end, unchecked=bool(step_needs(position, unit, self.start, end))) for end in self._ends(position)
        ]
        filling = Filling(position, draft, "displace", "Displace")
        filling.hexes("to", "To", ends)
        return (filling.form(),)

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        return dict.fromkeys(self._ends(position), 0) if unit.id == self.unit else {}

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        return Action("displace", {"to": (label,)}) if unit.id == self.unit else None

    def on_displace(self, play: Play, picks: Picked) -> None:
        unit, end = play.now.unit(self.unit), picks.one("to")
        if end in self._ends(play.now):
            _ask_about(play, step_needs(play.now, unit, self.start, end), end)
            play.done(replace(self, end=end))
        else:
            elsewhere = Note("7.81", f"Hex {end} is not one of the hexes that it may be displaced to.")
            play.check([step_breach(play.now, unit, self.start, end) or elsewhere])
            self._go(play, unit, end)

    def _go(self, play: Play, unit: Unit, end: Hex) -> None:
        play.log(f"{play.now.name_at(unit)} is displaced to {end}.", "7.81", path=(self.start, end))
        play.move(unit, end, DISPLACED)
        # After Br, one attacker may push aside another, which is then as far from the fight as it has to be (7.74).
        play.amend(Retreat, lambda retreat: retreat.without(unit) if retreat.length == 1 else retreat)
        play.done()

    def _ends(self, position: Position) -> list[Hex]:
        """It keeps off the route if it can, because a unit is displaced twice only when it must be (7.82)."""
        unit = position.unit(self.unit)
        friends = friends_of(position, unit) | {self.start: unit}
        friends.pop(self.pinned[0], None)  # the retreating unit will have left that hex
        found = chains(position, friends, self.start, self.pinned)
        if len(self.pinned) == 1:
            found = [chain for chain in found if can_finish(position, shunted(friends, chain), self.route[1:])]
        ends = [chain[1] for chain in found]
        return [end for end in ends if end not in self.route] or ends
