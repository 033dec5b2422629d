"""11.6, 11.7 Going down a route of retreat, once friends have made room."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.engine.play import Play
from assistant.engine.state import Step
from assistant.rules.common.advance import leave_path
from assistant.rules.common.hooks import Way
from assistant.rules.common.routes import Route
from assistant.rules.objective_moscow.chapter import eliminate, travel
from assistant.rules.objective_moscow.results.advance import is_chased
from assistant.rules.objective_moscow.results.displacement import Displace, displace_aircraft
from assistant.rules.objective_moscow.results.room import Shuffle
from assistant.rules.objective_moscow.results.rulings import PURSUIT_OF_THE_CUT_OFF
from assistant.rules.objective_moscow.results.seats import Retreating
from assistant.rules.objective_moscow.units import is_land
from assistant.units import Unit, ids_of


@dataclass(frozen=True)
class FallBack(Step, kind="om.fall-back"):
    """The route is cleared from its near end. If that proves impossible, the units pick again."""

    units: tuple[str, ...]
    route: Route
    company: tuple[str, ...]
    fatal: bool = False

    def run(self, play: Play) -> None:
        party = [unit for unit in play.now.on_map(self.units) if unit.location == self.route[0]]
        if not party or not (shuffle := Shuffle(play.now, party[0].side, self.company)).along(self.route):
            play.done()
            return
        for index, label in enumerate(self.route[1:], 1):
            if any(map(is_land, shuffle.strangers(label, self.company))):
                mates, behind = ids_of(shuffle.stack(label)), self.route[:index]
                play.push(Displace(shuffle.side, label, self.company, mates, behind, self.route, self.company))
                return
        play.done()
        go_back(play, party, self.route, self.fatal)
        displace_aircraft(play, shuffle.side, self.route[1:], self.company)


def go_back(play: Play, party: Sequence[Unit], route: Route, fatal: bool = False) -> None:
    gone = ids_of(party)
    play.amend(Retreating, lambda step: replace(step, units=tuple(name for name in step.units if name not in gone)))
    if fatal and len(route) > 1 and is_chased(play.now):
        play.cite(play.now.citing(PURSUIT_OF_THE_CUT_OFF))
    if not fatal or play.now.is_on(PURSUIT_OF_THE_CUT_OFF):
        leave_path(play, route if fatal else route[:-1])
    if len(route) > 1:
        _travel_together(play, party, route)
    for unit in play.now.on_map(gone) if fatal else ():
        eliminate(play, unit, "11.64", "it cannot retreat far enough")


def _travel_together(play: Play, party: Sequence[Unit], route: Route) -> None:
    """All arrive before any rule hears of it, or a headquarters would be caught alone on the way (11.94)."""
    for unit in party:
        play.log(f"{play.now.name_at(unit)} retreats to {route[-1]}.", "11.6", path=route)
        play.move(unit, route[-1])
    for unit in party:
        if play.now.unit(unit.id).on_map:
            travel(play, unit, route[1:], Way.RETREAT)
