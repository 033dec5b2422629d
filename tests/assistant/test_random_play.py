"""Whole games by the random player, through the real journal and copy."""

from collections import Counter
from contextlib import closing
from itertools import count
from random import Random

import pytest

from assistant.engine.questions import Questions
from assistant.engine.state import STEP_KINDS
from assistant.files.catalog import find_scenario
from assistant.files.journal import Journal
from assistant.match import Match
from assistant.views import view
from protocol.codec import dumps, loads
from protocol.views import View
from tests.support.random_player import RandomPlayer

RESULTS = {"Ae", "A1", "Br", "Ex", "Ax", "D1", "D2", "D3", "D4", "De"}
MOST_ACTIONS = 6000


class Watched:
    """One game, with its invariants checked after every action."""

    def __init__(self, name, seed, folder, seen, **habits):
        game, scenario = find_scenario(name)
        self.random, self.seen, self.home = Random(seed), seen, folder / f"home-{scenario.id}-{seed}"
        self.player = RandomPlayer(self.random, **habits)
        self.match = Match.start(folder / f"{scenario.id}-{seed}", game, scenario, self.home, self.random)
        self.units = set(self.match.position.state.units)
        self.screens, self.asked = 0, set()

    def finish(self):
        while self.match.position.step:
            assert self.match.revision < MOST_ACTIONS
            if self.random.random() < self.player.mischief / 2:
                self.undo()
            action = self.player.play(self.match.position, self.match.act)
            self.seen.update([action.verb, *["override"] * bool(action.overrides)])
            self.count_screens(action)
            self.check()
        self.match.close()
        assert self.match.position.state.verdict
        return self.match.position

    def undo(self):
        before = self.match.position
        action = self.player.play(before, self.match.act)
        if action.verb not in ("answer", "skip") and self.match.position.state != before.state:
            self.match.undo(before.all_sides)
            assert self.match.position.state == before.state
            self.seen["undo"] += 1
        self.screens = 0

    def count_screens(self, action):
        """A question that the players skipped and then came back to is not a new screen."""
        position = self.match.position
        if action.verb == "attack":
            self.screens, self.asked = 0, set()
        step = position.step
        if isinstance(step, Questions) and step.action and step.action.verb in ("attack", "fire", "draw", "turn-over"):
            facts = {need.fact for need in step.needs}
            self.screens += not facts <= self.asked
            self.asked |= facts
            assert self.screens <= 2

    def check(self):
        match, state = self.match, self.match.position.state
        assert set(state.units) == self.units
        if not self.player.mischief and state.phase == "combat":
            assert all(len(stack) == 1 for stack in match.position.stacks.values())
        if state.last_combat:
            self.seen[state.last_combat.result[:2]] += 1
        with closing(Journal(match.journal.file)) as journal:
            assert journal.state() == state
        if self.random.random() < 0.03:
            self.reopen()

    def reopen(self):
        """Play goes on from the reopened game, and every seat sees what it saw before."""
        before, sides = self.match, ("", *self.match.position.all_sides)
        views = [view(before, side) for side in sides]
        before.close()
        self.match = Match.open(before.journal.file, self.home, self.random)
        assert [view(self.match, side) for side in sides] == views
        assert loads(dumps(views[1]), View) == views[1]


@pytest.fixture
def seen(monkeypatch):
    """Counts each kind of step that runs, also those that never wait for a player."""
    for game in ("ossel", "yugoslavia"):
        __import__(f"assistant.games.{game}.rules")
    counter = Counter()
    for step, run in [(step, step.run) for step in STEP_KINDS.values()]:
        monkeypatch.setattr(step, "run", lambda self, play, run=run: counter.update([self.kind]) or run(self, play))
    return counter


def test_random_play_finishes_the_game_in_the_box(tmp_path):
    seen = Counter()
    assert Watched("ossel", 0, tmp_path, seen, mischief=0.05).finish().state.turn == 6
    assert {"attack", "retreat", "advance", "undo", "override"} <= seen.keys()


@pytest.mark.slow
def test_random_play_finishes_both_games_and_meets_every_step_and_result(tmp_path, seen):
    wanted = {*STEP_KINDS, *RESULTS, "undo", "override", "correct-unit", "answer", "skip"}
    Watched("ossel", 2, tmp_path, seen, mischief=0.05).finish()
    Watched("ossel", 1, tmp_path, seen).finish()
    for seed in count():
        # Some steps come only to players who answer questions, and some only to those who never do.
        Watched("yugoslavia", seed, tmp_path, seen, mischief=0.04, skipping=[0.1, 1][seed % 2]).finish()
        if wanted <= seen.keys() or seed == 5:
            break
    assert wanted - seen.keys() == set()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10, 16))
def test_more_seeds_finish(tmp_path, seed):
    assert Watched("ossel", seed, tmp_path, Counter(), mischief=0.15 * (seed % 2)).finish().step is None


@pytest.mark.slow
@pytest.mark.parametrize("mischief", [0, 0.05])
def test_the_long_scenario_finishes(tmp_path, mischief):
    end = Watched("ossel/road-to-valdenne", 0, tmp_path, Counter(), mischief=mischief).finish()
    assert end.state.turn == end.scenario.turns
