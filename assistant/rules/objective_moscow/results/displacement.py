"""11.7 Friends make room for a retreat."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.state import Step
from assistant.hexes import Hex
from assistant.maybe import Maybe
from assistant.rules.common.hooks import Way
from assistant.rules.common.routes import Route
from assistant.rules.objective_moscow.air.bases import evacuate
from assistant.rules.objective_moscow.asking import ask_once
from assistant.rules.objective_moscow.chapter import travel, warnings
from assistant.rules.objective_moscow.results.room import Shuffle, friends_in, step_breach, ways_back
from assistant.rules.objective_moscow.results.seats import route_pickers
from assistant.rules.objective_moscow.units import is_air, is_land
from assistant.units import Unit, ids_of
from protocol.prompts import Action, Form, Mark, Note, Option, Prompt


def ask_about(play: Play, is_open: Maybe, end: Hex) -> None:
    if not ask_once(play, is_open.needs):
        play.log(f"The players say that the way to {end} is open.", "11.62", aside=True)


def displace_aircraft(play: Play, side: str, labels: Iterable[Hex], company: Collection[str]) -> None:
    grounded = [unit for label in labels for unit in friends_in(play.now, side, label) if is_air(unit)]
    if aircraft := [unit for unit in grounded if unit.id not in company]:
        evacuate(play, aircraft, "11.71", within_range=True)


@dataclass(frozen=True)
class Displace(Step, kind="om.displace"):
    """The land units of one hex leave it, one at a time."""

    follows_the_table = True

    side: str
    start: Hex
    staying: tuple[str, ...]
    """Those that may share the hex with whoever waits for it."""
    mates: tuple[str, ...]
    """Everyone who stood in it. They may end up together."""
    pinned: Route
    route: Route
    company: tuple[str, ...]
    """The retreat's route, and who began it together."""
    unit: str = ""
    end: Hex = ""
    """Who goes where, once that is picked. It may have to wait for that hex to be cleared in turn."""

    def run(self, play: Play) -> None:
        choices = _choices(play.now, self)
        picked = next((unit for unit in choices if unit.id == self.unit and self.end in choices[unit]), None)
        if picked and any(map(is_land, Shuffle(play.now, self.side).strangers(self.end, self.mates))):
            mates, pinned = ids_of(friends_in(play.now, self.side, self.end)), (*self.pinned, self.start)
            play.push(replace(self, start=self.end, staying=self.mates, mates=mates, pinned=pinned, unit="", end=""))
        elif picked:
            self._go(play, picked, self.end)
        elif not choices:
            play.done()
        elif all(len(ends) == 1 and all(sure.surely for sure in ends.values()) for ends in choices.values()):
            unit, ends = next(iter(choices.items()))
            play.done(replace(self, unit=unit.id, end=next(iter(ends))))

    def sides(self, position: Position) -> tuple[str, ...]:
        return route_pickers(position, _choices(position, self))

    def describe(self, position: Position) -> Prompt:
        marks = (Mark("hexes", (self.start,), "warn", "displaced"), Mark("arrow", self.route, "warn"))
        text = f"Each unit in {self.start} makes room, as if it were retreating one hex (11.71)."
        return Prompt("Displace friends", text, marks=marks)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling, choices = Filling(position, draft, "displace", "Displace"), _choices(position, self)
        units = [unit for unit in choices if unit.side == side] or list(choices)
        hints = []
        for unit in filling.units("unit", "Unit", units, proposed=units[:1]):
            options = [Option(end, unchecked=not is_open.surely) for end, is_open in choices[unit].items()]
            hints = [note for end in filling.hexes("to", "To", options) for note in warnings(position, unit, (end,))]
        return (filling.form(hints=hints),)

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        return dict.fromkeys(_choices(position, self).get(unit, ()), 0)

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        is_due = unit in _choices(position, self)
        return Action("displace", {"unit": (unit.id,), "to": (label,)}) if is_due else None

    def on_displace(self, play: Play, picks: Picked) -> None:
        unit, end = play.now.unit(picks.one("unit")), picks.one("to")
        if end in (ends := _choices(play.now, self)[unit]):
            ask_about(play, ends[end], end)
            play.done(replace(self, unit=unit.id, end=end))
            return
        elsewhere = Note("11.72", f"Hex {end} is not one of the hexes that it may be displaced to.")
        play.check([step_breach(play.now, unit, self.start, end) or elsewhere])
        self._go(play, unit, end)

    def _go(self, play: Play, unit: Unit, end: Hex) -> None:
        play.log(f"{play.now.name_at(unit)} is displaced to {end}.", "11.71", path=(self.start, end))
        play.done(replace(self, unit="", end=""))
        travel(play, unit, (end,), Way.DISPLACEMENT)
        displace_aircraft(play, self.side, (end,), self.mates)


@remembered
def _choices(position: Position, step: Displace) -> dict[Unit, dict[Hex, Maybe]]:
    shuffle = Shuffle(position, step.side, step.company)
    leaving = filter(is_land, shuffle.strangers(step.start, step.staying))
    return {unit: ends for unit in leaving if (ends := _ends(shuffle, step, unit))}


def _ends(shuffle: Shuffle, step: Displace, unit: Unit) -> dict[Hex, Maybe]:
    """Vacant hexes before a chain, and off the route before being displaced twice (11.72)."""
    ways, pinned = shuffle.ways(unit, step.start, step.pinned), (*step.pinned, step.start)
    trials = {end: trial for end in ways if (trial := shuffle.cleared(end, step.mates, pinned, step.route))}
    vacant = [end for end in trials if not shuffle.strangers(end, step.mates)]
    # The retreat was allowed because nobody need be lost to it, so no pick may wall in the rest.
    safe = [end for end in trials if trials[end].moving(unit, step.start, end).along(step.route)]
    ends = [end for end in vacant if end in safe] or safe or vacant or list(trials)
    ends = [end for end in ends if end not in step.route] or ends
    return {end: ways_back(shuffle.position, unit, step.start)[end] for end in ends}
