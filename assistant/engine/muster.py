"""Turning an order of battle into units, with the owner's help where the rulebook does not list the counters."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from assistant.box import faces_of, listed_in
from assistant.engine.play import Play
from assistant.engine.state import State, Step
from assistant.game import Force
from assistant.hexes import Hex, Hexes
from assistant.needs import roster_need
from assistant.units import PARADROP, POOL, SET_UP, WAITING, Location


def first_box(force: Force) -> Location:
    if force.is_initial:
        return force.box or SET_UP
    return POOL if force.pool else PARADROP if force.paradrop else WAITING


def first_location(grid: Hexes, force: Force, label: Hex | None) -> Location:
    """A reinforcement with a hex of its own waits for its turn like any other."""
    return grid.covered.get(label, label) if label and not force.turn else first_box(force)


def enlist_roster(play: Play, force: Force, counters: Iterable[str], formation: str, label: Hex | None) -> None:
    side = next((unit.side for unit in play.now.units_of(force.id)), play.now.scenario.side_of(force.nation).id)
    for face in faces_of(force, tuple(counters), formation):
        play.enlist(side, face, first_location(play.now.board.grid, force, label), force.id)


@dataclass(frozen=True)
class Muster(Step, kind="muster"):
    side: str
    only: tuple[str, ...] | None = None
    """The forces to muster now, if not all of the side's."""

    def run(self, play: Play) -> None:
        setting, listed = play.now.setting, Counter(unit.force for unit in play.state.units.values())
        # A position that was exported during the set-up has some of these already.
        forces = [
            force
            for force in setting.scenario.forces_of(self.side)
            if listed[force.id] <= len(force.counters) and self._takes_in(play, force)
        ]
        rosters = [(force, roster) for force in forces for roster in force.rosters]
        needs = (roster_need(setting.game, force.nation, roster) for force, roster in rosters)
        play.require(need for need in needs if need.fact not in setting.facts)
        for force, roster in rosters:
            if counters := listed_in(roster, setting.facts):
                enlist_roster(play, force, counters, roster.formation, roster.hex)
            else:
                play.log(f"The game leaves out the {roster.title}, until the players add them by hand.", force.case)
        play.done()

    def _takes_in(self, play: Play, force: Force) -> bool:
        return is_mustered_at_the_start(play.state, force) if self.only is None else force.id in self.only


def is_mustered_at_the_start(state: State, force: Force) -> bool:
    """Counters that come in instalments are asked for by name, when the first is due."""
    return force.is_played_with(state.switches) and not force.turns
