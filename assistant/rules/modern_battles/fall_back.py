"""7.7 and 7.8: going down a retreat's route, while friends make room."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Self

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.hexes import Hex
from assistant.maybe import Maybe
from assistant.rules.common.advance import leave_path
from assistant.rules.common.hooks import Way
from assistant.rules.common.routes import Route
from assistant.rules.modern_battles.displacement import (
    Friends,
    Push,
    chains,
    clearing,
    friends_of,
    is_full,
    is_squeezed,
    shunted,
)
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import DISPLACED
from assistant.rules.modern_battles.retreat_routes import not_outranked, step_breach
from assistant.rules.modern_battles.stacking import is_crowded
from assistant.units import Unit
from protocol.prompts import Action, Form, Mark, Note, Option, Prompt


@dataclass(frozen=True)
class Retreating(Step):
    units: tuple[str, ...]
    length: int

    def without(self, unit: Unit) -> Self:
        return replace(self, units=tuple(other for other in self.units if other != unit.id))


def ask_about(play: Play, is_open: Maybe, end: Hex) -> None:
    if not play.require(is_open.needs):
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
        if unit.location != rest[0]:  # lost on the way, or corrected by hand
            play.done()
            leave_path(play, self.route[: self.reached])
        elif len(rest) == 1:
            self._end(play, unit, "it cannot retreat far enough" if self.fatal else "", "7.74")
        elif not is_full(play.now, unit, friends, rest[1]):
            self._step(play, unit, rest[1])
        elif is_squeezed(play.now, unit, *rest[:2]).possibly:
            self._step(play, unit, rest[1], Shed(rest[1]))
        elif clearing(play.now, unit, friends, rest).possibly:
            play.push(Displace(unit.id, rest[1], rest[:1], rest))
        else:
            self._end(play, unit, "the friend in its way has no room", "7.82")

    def _step(self, play: Play, unit: Unit, end: Hex, *first: Step) -> None:
        play.move(unit, end)
        play.done(*first, replace(self, reached=self.reached + 1))
        hooks(play.now).entered(play, play.now.unit(unit.id), [end], Way.RETREAT)

    def _end(self, play: Play, unit: Unit, death: str, case: str) -> None:
        gone = self.route[: self.reached + 1]
        play.done()
        if self.reached:
            play.log(f"{play.now.name(unit)} retreats from {gone[0]} to {gone[-1]}.", "7.7", path=gone)
        if death:
            play.eliminate(unit, case, death)
        leave_path(play, gone if death else gone[:-1])


@dataclass(frozen=True)
class Shed(Step, kind="mb.shed"):
    """The owner loses a unit from a hex that a retreat has overfilled."""

    follows_the_table = True

    hex: Hex

    def run(self, play: Play) -> None:
        if not is_crowded(play.now, self.hex):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return (position.stacks[self.hex][0].side,)

    def describe(self, position: Position) -> Prompt:
        text = f"The retreat has put more units in {self.hex} than it may hold ({hooks(position).stacking_case})."
        return Prompt("Lose a unit", text, marks=(Mark("hexes", (self.hex,), "bad", "too full"),))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "shed", "Lose a unit")
        filling.units(
            "unit", "Unit to lose", [unit for unit in position.stacks[self.hex] if hooks(position).stack_size(unit)]
        )
        return (filling.form("Remove it"),)

    def removing(self, position: Position, gone: Collection[str]) -> Action | None:
        lost = tuple(unit.id for unit in position.stacks[self.hex] if unit.id in gone)
        return Action("shed", {"unit": lost}) if len(lost) == 1 else None

    def on_shed(self, play: Play, picks: Picked) -> None:
        play.eliminate(play.now.unit(picks.one("unit")), hooks(play.now).stacking_case, "its hex is overfull")
        play.done()


@dataclass(frozen=True)
class Displace(Step, kind="mb.displace"):
    follows_the_table = True

    retreating: str
    start: Hex
    """The hex to make room in."""
    pinned: tuple[Hex, ...]
    """The hexes of the units that wait for that: the retreating unit's, then those of the chain so far."""
    route: Route
    """What is left of the retreat."""
    unit: str = ""
    end: Hex = ""
    """Who goes where, once that is picked. It may have to wait for that hex to be cleared in turn."""

    def run(self, play: Play) -> None:
        pushes = self._pushes(play.now)
        picked = [push for push in pushes if (push.unit.id, push.end) == (self.unit, self.end)]
        unit = play.now.unit(self.unit) if self.unit else None
        if unit and unit.location == self.start and not is_full(play.now, unit, self._friends(play.now), self.end):
            self._go(play, unit, self.end)
        elif not pushes:
            play.done()
        elif picked:
            play.push(Displace(self.retreating, self.end, (*self.pinned, self.start), self.route))
        elif len(pushes) == 1 and pushes[0].is_open.surely:
            play.done(replace(self, unit=pushes[0].unit.id, end=pushes[0].end))

    def sides(self, position: Position) -> tuple[str, ...]:
        return (position.unit(self.retreating).side,)

    def describe(self, position: Position) -> Prompt:
        names = " or ".join(map(position.name, self._units(position)))
        marks = (Mark("hexes", (self.start,), "warn", "displaced"), Mark("arrow", self.route, "warn"))
        return Prompt(
            "Displace a friend",
            f"{names} in {self.start} makes room, as if it were retreating one hex (7.81).",
            marks=marks,
        )

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "displace", "Displace")
        units = self._units(position)
        for unit in filling.units("unit", "Unit", units, proposed=units[:1]):
            pushes = [push for push in self._pushes(position) if push.unit == unit]
            filling.hexes("to", "To", [Option(push.end, unchecked=not push.is_open.surely) for push in pushes])
        return (filling.form(),)

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        return {push.end: 0 for push in self._pushes(position) if push.unit == unit}

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        return Action("displace", {"unit": (unit.id,), "to": (label,)}) if unit in self._units(position) else None

    def on_displace(self, play: Play, picks: Picked) -> None:
        unit, end = play.now.unit(picks.one("unit")), picks.one("to")
        for push in self._pushes(play.now):
            if (push.unit, push.end) == (unit, end):
                ask_about(play, push.is_open, end)
                play.done(replace(self, unit=unit.id, end=end))
                return
        elsewhere = Note("7.81", f"Hex {end} is not one of the hexes that it may be displaced to.")
        play.check([step_breach(play.now, unit, self.start, end, Way.DISPLACEMENT) or elsewhere])
        self._go(play, unit, end)

    def _go(self, play: Play, unit: Unit, end: Hex) -> None:
        play.log(f"{play.now.name_at(unit)} is displaced to {end}.", "7.81", path=(self.start, end))
        play.move(unit, end, DISPLACED)
        # After Br, one attacker may push aside another, which is then as far from the fight as it has to be (7.74).
        play.amend(Retreating, lambda retreat: retreat.without(unit) if retreat.length == 1 else retreat)
        play.done()
        hooks(play.now).entered(play, play.now.unit(unit.id), [end], Way.DISPLACEMENT)

    def _friends(self, position: Position) -> Friends:
        return friends_of(position, position.unit(self.retreating))

    def _units(self, position: Position) -> list[Unit]:
        return list(dict.fromkeys(push.unit for push in self._pushes(position)))

    def _pushes(self, position: Position) -> list[Push]:
        """It keeps off the route if it can, because a unit is displaced twice only when it must be (7.82)."""
        retreating, friends = position.unit(self.retreating), self._friends(position)
        if retreating.location != self.route[0] or self.start not in friends:  # corrected by hand
            return []
        found = chains(position, friends, self.start, self.pinned)
        if len(self.pinned) == 1:
            found = [
                chain for chain in found if clearing(position, retreating, shunted(friends, chain), self.route).possibly
            ]
        pushes = [chain[0] for chain in found]
        pushes = [push for push in pushes if push.end not in self.route] or pushes
        ranks = {push: hooks(position).retreat_priority(position, *push[:3]) for push in pushes}
        return not_outranked(
            {push: ((best,), (worst,)) for push, (best, worst) in ranks.items()},
            {push: push.is_open.surely for push in pushes},
        )
