"""11.6 How to Retreat: picking the routes, and going down them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.maybe import Maybe, all_of
from assistant.plurals import counted
from assistant.rules.common.routes import Route, is_settled, route_options, through
from assistant.rules.objective_moscow.chapter import warnings
from assistant.rules.objective_moscow.results.advance import is_chased
from assistant.rules.objective_moscow.results.displacement import ask_about
from assistant.rules.objective_moscow.results.fall_back import FallBack, go_back
from assistant.rules.objective_moscow.results.room import Shuffle, step_breach
from assistant.rules.objective_moscow.results.routes import Rout, is_open, retreat_routes
from assistant.rules.objective_moscow.results.seats import Retreating, route_pickers
from assistant.rules.objective_moscow.terms import PLAY_BY_MAIL
from assistant.switches import Topic
from assistant.units import Unit, ids_of
from protocol.prompts import Action, Form, Mark, Note, Prompt


@dataclass(frozen=True)
class Retreat(Retreating, kind="om.retreat"):
    """The stacks go in any order, each together or in parts."""

    follows_the_table = True

    routs: tuple[Rout, ...]

    @classmethod
    def of(cls, position: Position, units: Sequence[Unit], length: int) -> Self:
        origins = dict.fromkeys(unit.location for unit in units)
        routs = tuple(Rout(label, length, ids_of(position.stacks[label])) for label in origins)
        return cls(ids_of(units), routs)

    def run(self, play: Play) -> None:
        position, units = play.now, self._waiting(play.now)
        if not units:
            play.done()
            return
        # While another stack has yet to go, the order can matter, unless nobody can get away in any case.
        is_doomed = all(retreat_routes(position, unit, self._rout(unit)).fatal for unit in units)
        if is_doomed or len({unit.location for unit in units}) == 1:
            party = self._party(position, units[0])
            routes = self._routes(position, party)
            if len(routes) == 1 and self._is_open(position, party, routes[0]).surely:
                self._take(play, party, routes[0])

    def sides(self, position: Position) -> tuple[str, ...]:
        return route_pickers(position, self._waiting(position))

    def describe(self, position: Position) -> Prompt:
        labels = tuple(dict.fromkeys(unit.location for unit in self._waiting(position)))
        text = f"From {', '.join(labels)}. A stack may keep together or split up (11.63)."
        text += " By mail, the attacker has first pick (23.12)." * position.is_on(PLAY_BY_MAIL)
        marks = (Mark("hexes", labels, "warn", "retreats"),)
        return Prompt(f"Retreat {counted(self.routs[0].length, 'hex')}", text, marks=marks)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        waiting = self._waiting(position)
        own = [unit for unit in waiting if unit.side == side]
        may_leave = position.is_on(PLAY_BY_MAIL) and not own and not self.is_left_to_owner
        return self._form(position, own or waiting, draft), *[Form("leave", "Leave it to their owner")] * may_leave

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        return {route[-1]: 0 for route in self._routes(position, [unit])} if unit in self._waiting(position) else {}

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        return Action("retreat", {"units": (unit.id,), "route": (label,)}) if unit in self._waiting(position) else None

    def on_leave(self, play: Play, picks: Picked) -> None:
        play.log("The attacker leaves the routes to the units' owner.", "23.12")
        play.done(replace(self, is_left_to_owner=True))

    def on_retreat(self, play: Play, picks: Picked) -> None:
        position, party, taps = play.now, play.now.on_map(picks.all("units")), picks.all("route")
        if routes := through(self._routes(position, party), taps):
            ask_about(play, self._is_open(position, party, routes[0]), routes[0][-1])
            self._take(play, party, routes[0])
            return
        start = party[0].location
        route = (start, *sorted(taps, key=lambda label: position.board.distance(start, label)))
        play.check([self._fault(position, party, route)])
        go_back(play, party, route)

    def _form(self, position: Position, units: list[Unit], draft: Action) -> Form:
        filling = Filling(position, draft, "retreat", "Retreat")
        usual = [unit for unit in self._party(position, units[0]) if unit in units]
        party = filling.units("units", "Units", units, proposed=usual, most=len(units))
        if not party:
            return filling.form()
        if any(unit not in self._party(position, party[0]) for unit in party):
            return filling.form(ready=False, notes=[Note("11.63", "These cannot go together. Pick some of them.")])
        taps = filling.picked("route")
        routes = through(self._routes(position, party), taps)
        sure = [route for route in routes if self._is_open(position, party, route).surely]
        length = self._rout(party[0]).length
        filling.path("route", "Which way?" if taps else "To", route_options(routes, sure, taps), length)
        shown = routes if taps else []
        hints = dict.fromkeys(note for route in shown if route[1:] for note in warnings(position, party[0], route[1:]))
        marks = [Mark("arrow", route, "warn") for route in shown]
        return filling.form(ready=is_settled(routes), notes=self._notes(position, party[0]), marks=marks, hints=hints)

    def _waiting(self, position: Position) -> list[Unit]:
        """A unit that has been displaced, or moved by hand, may be far enough away already."""
        routs = {unit: self._rout(unit) for unit in position.on_map(self.units)}
        return [
            unit for unit, rout in routs.items() if position.board.distance(rout.origin, unit.location) < rout.length
        ]

    def _rout(self, unit: Unit) -> Rout:
        return next(rout for rout in self.routs if unit.id in rout.company)

    def _party(self, position: Position, unit: Unit) -> list[Unit]:
        """Those that have the same choice of routes as one."""
        rout = self._rout(unit)
        mates = [other for other in self._waiting(position) if other.id in rout.company]
        return [
            other for other in mates if retreat_routes(position, other, rout) == retreat_routes(position, unit, rout)
        ]

    def _routes(self, position: Position, party: Sequence[Unit]) -> list[Route]:
        return _distinct_routes(position, party[0], self._rout(party[0]))

    def _is_open(self, position: Position, party: Sequence[Unit], route: Route) -> Maybe:
        return all_of(is_open(position, unit, self._rout(unit), route) for unit in party)

    def _notes(self, position: Position, unit: Unit) -> list[Note]:
        found = retreat_routes(position, unit, self._rout(unit))
        if found.fatal:
            return [Note("11.64", "There is no whole route, so they are eliminated in the last hex that they reach.")]
        return [Note("11.71", "No route is vacant, so they displace friends.")] if found.displaces else []

    def _fault(self, position: Position, party: Sequence[Unit], route: Route) -> Note:
        unit, rout = party[0], self._rout(party[0])
        for start, end in pairwise(route):
            if breach := step_breach(position, unit, start, end):
                return breach
        if any(Shuffle(position, unit.side).strangers(label, rout.company) for label in route[1:]):
            return Note("11.63", "A retreat displaces friends only where it must, and only where they have room.")
        return Note("11.64", f"No open route ends in {route[-1]}, {counted(rout.length, 'hex')} from {rout.origin}.")

    def _take(self, play: Play, party: Sequence[Unit], route: Route) -> None:
        rout = self._rout(party[0])

        def allows(position: Position) -> bool:
            found = retreat_routes(position, party[0], rout)
            return found.fatal if is_fatal else route in found.routes

        is_fatal = retreat_routes(play.now, party[0], rout).fatal
        play.cite(*play.now.deciding(Topic.RETREAT, allows))
        play.push(FallBack(ids_of(party), route, rout.company, is_fatal))


@remembered
def _distinct_routes(position: Position, unit: Unit, rout: Rout) -> list[Route]:
    """The routes that differ in what they do."""
    found = retreat_routes(position, unit, rout)
    if found.displaces or is_chased(position):
        return list(found.routes)
    if found.fatal:
        return [(unit.location,)]
    # Nobody can follow past the first hex, so one route that is plainly open stands for all that end where it does.
    plain = {
        route[-1]: route
        for route in found.routes
        if is_open(position, unit, rout, route).surely and not warnings(position, unit, route[1:])
    }
    return [route for route in found.routes if plain.get(route[-1], route) == route]
