"""9.16 to 9.21 Retreat and advance after combat."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.hexes import Hex
from assistant.maybe import NO
from assistant.plurals import counted
from assistant.rules.cold_war_battles.air_mobility import evacuate, lift_form, liftable
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.marks import RETREATED
from assistant.rules.cold_war_battles.retreat_routes import is_open, retreat_routes
from assistant.rules.cold_war_battles.units import is_suppressed
from assistant.rules.cold_war_battles.upkeep import eliminate, keep_up
from assistant.rules.cold_war_battles.zones import zones_against
from assistant.rules.common.advance import Advance, is_pursued, leave_path
from assistant.rules.common.hooks import Way
from assistant.rules.common.marks import ADVANCED
from assistant.rules.common.routes import Route, is_settled, retreat_prompt, route_options, through
from assistant.switches import Topic
from assistant.units import Unit
from protocol.prompts import Action, Form, Mark, Note, Prompt


@dataclass(frozen=True)
class Retreat(Step, kind="cwb.retreat"):
    """The owner picks the order of his units, and a route for each."""

    follows_the_table = True

    units: tuple[str, ...]
    length: int
    may_fly: bool = False
    """Whether this result allows an evacuation (13.4)."""

    def run(self, play: Play) -> None:
        keep_up(play)
        position, units = play.now, play.now.on_map(self.units)
        if not units:
            play.done()
        elif not self._flyers(position) and (len(units) == 1 or all(self._is_doomed(position, unit) for unit in units)):
            routes = self._routes(position, units[0])
            if len(routes) == 1 and (
                self._is_doomed(position, units[0]) or is_open(position, units[0], routes[0]).surely
            ):
                self._take(play, units[0], routes[0])

    def sides(self, position: Position) -> tuple[str, ...]:
        return tuple(dict.fromkeys(unit.side for unit in position.on_map(self.units)))

    def describe(self, position: Position) -> Prompt:
        return retreat_prompt(position, position.on_map(self.units), self.length)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        flyers = self._flyers(position)
        by_air = [lift_form(Filling(position, draft, "evacuate", "Evacuate by helicopter"), flyers)] if flyers else []
        return self._route_form(position, draft), *by_air

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        return {route[-1]: 0 for route in self._routes(position, unit)} if unit.id in self.units and unit.on_map else {}

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        return Action("retreat", {"unit": (unit.id,), "route": (label,)}) if unit.id in self.units else None

    def on_retreat(self, play: Play, picks: Picked) -> None:
        position, unit, taps = play.now, play.now.unit(picks.one("unit")), picks.all("route")
        if routes := self._through(position, unit, taps):
            if not is_open(position, unit, routes[0]).surely:
                play.log(f"The players say that the way to {routes[0][-1]} is open.", "9.17", aside=True)
            self._take(play, unit, routes[0])
        else:
            play.check([self._fault(position, unit, taps[0])])
            self._fall_back(play, unit, (unit.location, *reversed(taps)), fatal=False)

    def on_evacuate(self, play: Play, picks: Picked) -> None:
        unit = play.now.unit(picks.one("unit"))
        play.done(self._without(unit))
        evacuate(play, unit, picks.one("to"), RETREATED)

    def _route_form(self, position: Position, draft: Action) -> Form:
        filling, units = Filling(position, draft, "retreat", "Retreat"), position.on_map(self.units)
        for unit in filling.units("unit", "Unit", units, proposed=units[:1]):
            taps = filling.picked("route")
            routes = self._through(position, unit, taps)
            sure = [route for route in routes if is_open(position, unit, route).surely]
            most = max(map(len, self._routes(position, unit)))
            filling.path("route", "Which way?" if taps else "To", route_options(routes, sure, taps), most)
            doomed = Note("9.17", "It cannot go the whole way, and is eliminated in the last hex that it reaches.")
            marks = [Mark("arrow", route, "warn") for route in routes if taps]
            return filling.form(ready=is_settled(routes), notes=[doomed] * self._is_doomed(position, unit), marks=marks)
        return filling.form()

    def _routes(self, position: Position, unit: Unit) -> list[Route]:
        """Those that differ in what they do."""
        found = retreat_routes(position, unit, self.length)
        if is_pursued(position):
            return list(found.routes)
        best_last = sorted(found.routes, key=lambda route: is_open(position, unit, route).surely)
        return [(unit.location,)] if found.fatal else list({route[-1]: route for route in best_last}.values())

    def _through(self, position: Position, unit: Unit, taps: tuple[Hex, ...]) -> list[Route]:
        """One route can end in a hex that another goes on from, so the first tap is the end."""
        return through([route for route in self._routes(position, unit) if taps[:1] in ((), route[-1:])], taps)

    def _is_doomed(self, position: Position, unit: Unit) -> bool:
        return retreat_routes(position, unit, self.length).fatal

    def _flyers(self, position: Position) -> list[Unit]:
        return liftable(position, position.on_map(self.units)) if self.may_fly else []

    def _fault(self, position: Position, unit: Unit, end: Hex) -> Note:
        if not unit.allowance:
            return Note("9.18", "A unit that has no allowance is eliminated in place.")
        if zones_against(position, unit).get(end, NO).surely:
            return Note("8.7", f"Hex {end} is in an enemy zone of control.")
        steps = counted(self.length, "step")
        return Note("9.17", f"A retreat of {steps} goes through vacant hexes and straight if it can, and not to {end}.")

    def _take(self, play: Play, unit: Unit, route: Route) -> None:
        def allows(position: Position) -> tuple[bool, bool]:
            found = retreat_routes(position, unit, self.length)
            return found.fatal, found.fatal or route in found.routes

        play.cite(*play.now.deciding(Topic.RETREAT, allows))
        self._fall_back(play, unit, route, self._is_doomed(play.now, unit))

    def _fall_back(self, play: Play, unit: Unit, route: Route, fatal: bool) -> None:
        position = play.now
        play.done(self._without(unit))
        vacant = takewhile(lambda label: label not in position.stacks, route[1 : None if fatal else -1])  # 9.20
        leave_path(play, (route[0], *vacant))
        if len(route) > 1:
            play.log(f"{position.name_at(unit)} retreats to {route[-1]}.", "9.16", path=route)
            play.move(unit, route[-1], RETREATED)
        if fatal:
            case, why = ("9.17", "it cannot retreat far enough") if unit.allowance else ("9.18", "it cannot move")
            eliminate(play, [play.now.unit(unit.id)], case, why)
        else:
            hooks(position).entered(play, play.now.unit(unit.id), route[1:], Way.RETREAT)

    def _without(self, unit: Unit) -> "Retreat":
        return replace(self, units=tuple(name for name in self.units if name != unit.id))


@dataclass(frozen=True)
class Pursuit(Advance, kind="cwb.advance"):
    """A victor may go by helicopter instead (13.4)."""

    def run(self, play: Play) -> None:
        keep_up(play)
        super().run(play)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        flyers = liftable(position, self.able(position))
        by_air = [lift_form(Filling(position, draft, "evacuate", "Leave by helicopter"), flyers)] if flyers else []
        return *super().forms(position, side, draft), *by_air

    def on_evacuate(self, play: Play, picks: Picked) -> None:
        evacuate(play, play.now.unit(picks.one("unit")), picks.one("to"), ADVANCED)


def pursuit(position: Position, victors: Sequence[Unit], beaten: Sequence[Unit]) -> Pursuit:
    """9.18, 9.20, 11.3"""
    is_artillery = hooks(position).is_artillery
    return Pursuit.after(
        [unit for unit in victors if unit.allowance and not (is_artillery(unit) or is_suppressed(unit))], beaten
    )
