"""Games of Objective Moscow by the random player, with what must always hold checked as they go."""

from collections import Counter, defaultdict
from pathlib import Path
from random import Random

from assistant.engine.position import Position
from assistant.engine.secrets import hidden_from
from assistant.match import Match
from assistant.rules.objective_moscow.alliances import friendly_sides, on_the_ground
from assistant.rules.objective_moscow.marks import AIRBORNE, LAND, STRATEGIC
from assistant.views import view
from protocol.codec import dumps, loads
from protocol.views import View
from tests.support.campaigner import Campaigner, made_up_opening

MOST_ACTIONS_IN_A_PHASE = 3000


class Campaign:
    def __init__(self, name: str, folder: Path, seed=0, on=(), blank=False, **habits) -> None:
        self.random, self.home, self.verbs = Random(seed), folder, Counter()
        start = made_up_opening(name, seed, on, blank)
        self.match = Match.start_from(folder / f"{name}-{seed}.hexsight", start, folder, self.random, own_map=True)
        self.player = Campaigner(self.random, **habits)
        self.present, self.moved = {}, defaultdict(set)
        """By turn and side: the units on the map as its Player-Turn began, and those that changed their place in it."""

    def play(self, turns: int) -> Position:
        """To the verdict, or to the end of so many turns."""
        opened = self.match.revision
        while self.match.position.step and self.match.position.state.turn <= turns:
            before = self.match.position
            self.verbs[self.player.play(before, self.match.act).verb] += 1
            self._count_moves(before.state, self.match.position.state)
            if _phase(before.state) != _phase(self.match.position.state):
                self._check(self.match.position)
                opened = self.match.revision
            assert self.match.revision - opened < MOST_ACTIONS_IN_A_PHASE, before.step
        self._check_it_reopens()
        return self.match.position

    def shares_moved(self) -> dict[int, float]:
        """For each turn, of all the units that the sides had on the map."""
        had, moved = Counter(), Counter()
        for (turn, side), present in self.present.items():
            had[turn] += len(present)
            moved[turn] += len(present & self.moved[turn, side])
        return {turn: moved[turn] / had[turn] for turn in had}

    def _count_moves(self, before, after):
        assert before.units.keys() <= after.units.keys()
        if before.turn and before.phase in (STRATEGIC, LAND) and (before.turn, before.phasing) not in self.present:
            own = (unit for unit in before.units.values() if unit.on_map and unit.side == before.phasing)
            self.present[before.turn, before.phasing] = {unit.id for unit in own}
        changed = (unit for name, unit in before.units.items() if after.units[name] is not unit)
        self.moved[before.turn, before.phasing].update(
            unit.id
            for unit in changed
            if after.units[unit.id].on_map and after.units[unit.id].location != unit.location
        )

    def _check(self, position):
        """As a phase opens."""
        for stack in () if self.player.mischief else on_the_ground(position).values():
            assert {unit.side for unit in stack} <= {*friendly_sides(position, stack[0].side)}, stack
        if position.state.phase == STRATEGIC:
            assert self.player.mischief or not any(AIRBORNE in unit.marks for unit in position.state.units.values())
            for side in ("", *position.all_sides):
                seen, hidden = view(self.match, side), hidden_from(position, side)
                offered = {each.value for form in seen.prompt.forms for field in form.fields for each in field.options}
                assert not hidden & {*seen.counters, *offered}
                assert len(seen.counters) == len(position.state.units)

    def _check_it_reopens(self):
        before, sides = self.match, ("", *self.match.position.all_sides)
        views = [view(before, side) for side in sides]
        before.close()
        self.match = Match.open(before.journal.file, self.home, self.random)
        assert self.match.position.state == before.position.state
        assert [view(self.match, side).counters for side in sides] == [each.counters for each in views]
        assert loads(dumps(views[1]), View) == views[1]
        self.match.close()


def _phase(state):
    return state.turn, state.phasing, state.phase
