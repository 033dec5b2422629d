"""Whole games by the random player, through the real journal and copy."""

from collections import Counter
from dataclasses import replace
from importlib import import_module
from itertools import count
from random import Random

import pytest

from assistant.engine.options import with_switches
from assistant.engine.questions import Questions
from assistant.engine.rules import rules_for
from assistant.engine.state import STEP_KINDS
from assistant.engine.transition import opening
from assistant.files.catalog import find_game, find_scenario, game_ids
from assistant.files.copies import Copy
from assistant.match import Match
from assistant.rules.cold_war_battles.stacking import overstacked
from assistant.rules.common.untried import SCOUTED
from assistant.rules.modern_battles.stacking import is_crowded
from assistant.switches import Option
from assistant.units import INTRINSIC
from assistant.views import readable, view
from protocol.codec import dumps, loads
from protocol.views import View
from tests.support.boxes import made_up_facts
from tests.support.cold_war_box import is_cold_war
from tests.support.random_player import RandomPlayer

OF_OTHER_SCENARIOS = {"mb.find-bridges", "mb.shed", "mb.strike", "yugoslavia.loyalty", "yugoslavia.alliance"}
OF_EVERY_SYSTEM = {"lay-out", "deploy", "find-place", "losses", "advance", "verdict"}
RESULTS = {"Ae", "A1", "Br", "Ex", "Ax", "D1", "D2", "D3", "D4", "De"}
MOST_ACTIONS = 6000
PUBLISHED = [
    f"{game.id}/{scenario.id}"
    for game in map(find_game, game_ids())
    for scenario in game.scenarios
    if not (game.print_and_play or is_cold_war(game) or game.id == "objective-moscow")
]
COLD_WAR_RESULTS = {"AE", "A2", "A1", "BR", "EX", "AX", "D1", "D2", "D3", "D4", "DE"}
COLD_WAR_STEPS = {f"cwb.{kind}" for kind in ("draw", "aim", "retreat", "advance", "lose-one", "stand-fast")}
CORRECTIONS = tuple(
    f"correct-{name}" for name in ("addition", "ledger", "score", "turn", "switch", "terrain", "hexside")
)


class Watched:
    """One game, with its invariants checked after every action."""

    def __init__(self, name, seed, folder, seen, furnished=False, switches=None, **habits):
        """A `furnished` copy has a made-up map and charts. Any other starts empty. The seed sets the other switches."""
        game, scenario = find_scenario(name)
        self.random, self.seen, self.home = Random(seed), seen, folder / f"home-{scenario.id}-{seed}"
        if furnished:
            Copy(game, scenario, self.home).learn(made_up_facts(game, scenario, seed))
        self.player, self.furnished = RandomPlayer(self.random, **habits), furnished
        start = opening(Copy(game, scenario, self.home).setting())
        options = {switch.id: True for switch in start.rules.switches if isinstance(switch, Option) and seed % 2}
        rulings = {switch.id: self.random.random() < 0.7 for switch in start.rules.switches if seed % 3 == 2}
        start = with_switches(start, rulings | options | (switches or {}))
        self.match = Match.start_from(folder / f"{scenario.id}-{seed}", start, self.home, self.random)
        self.hurry()
        self.units, self.stacked = dict(self.match.position.state.units), {}
        self.screens, self.asked, self.probed = 0, set(), set()

    def hurry(self):
        """No power is cut here, so nothing need wait for the disk."""
        self.match.journal.hurry()

    def finish(self):
        while self.match.position.step:
            assert self.match.revision < MOST_ACTIONS
            if self.random.random() < self.player.mischief / 2:
                self.undo()
                if not self.match.position.step:  # an answer, which is not undone, has ended the game
                    break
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
        self.check_units(state)
        self.check_stacking(match.position)
        self.check_secrets()
        self.check_recon()
        if state.last_combat:
            self.seen[state.last_combat.result[:2]] += 1
        if self.random.random() < 0.01:
            self.reopen()

    def check_units(self, state):
        """None is lost or doubled. New ones come with the set-up, as a hex's own strength, or as a force is listed."""
        assert all(name == unit.id for name, unit in state.units.items())
        assert self.units.keys() <= state.units.keys()
        new = [unit for name, unit in state.units.items() if name not in self.units]
        is_called_up = is_cold_war(self.match.position.game) and all(unit.force for unit in new)
        assert state.turn == 0 or is_called_up or all(unit.face.type == INTRINSIC for unit in new)
        self.units = dict(state.units)

    def check_stacking(self, position):
        """Between attacks. Only units that were set up stacked, and could not yet part, may be over the limit."""
        if position.state.turn == 0:
            self.stacked = {unit.id: unit.location for unit in position.state.units.values()}
        elif not self.player.mischief and position.step and position.step.kind == "cwb.combat":
            assert not (self.furnished and overstacked(position))  # on any other map, an answer may show one
        elif not self.player.mischief and position.step and position.step.kind == "mb.combat":
            for label, stack in position.stacks.items():
                assert len({unit.side for unit in stack}) == 1
                assert not is_crowded(position, label) or all(self.stacked.get(unit.id) == label for unit in stack)

    def check_secrets(self):
        """No view but its owner's changes when a nuclear plot does, and none has a line that was confided.

        Views are slow to make, so they are compared once for each kind of step in each phase, and when a plot changes.
        """
        match, real = self.match, self.match.position
        plots = [key for key, plot in real.state.ledger.items() if key.startswith("nuclear/plot/") and ":" in plot]
        for entry, _ in match.journal.newest(3) if plots else ():  # an action and its undo may have come before
            assert not any("Your plot" in line.text for line in readable(entry, ""))
        state = real.state
        occasion = (state.turn, state.phasing, state.phase, type(real.step), *map(state.ledger.get, plots), *plots)
        if occasion in self.probed:
            return
        self.probed.add(occasion)
        for owner in {key.split("/")[2] for key in plots}:
            others = [side for side in ("", *real.all_sides) if side != owner]
            views = [view(match, side) for side in others]
            assert not any("Your plot" in line.text for line in views[0].log)
            ledger = real.state.ledger | {key: "none" for key in plots if key.split("/")[2] == owner}
            match.position = replace(real, state=replace(real.state, ledger=ledger))
            assert [view(match, side) for side in others] == views
            match.position = real

    def check_recon(self):
        """Nothing that a unit's owner or a spectator sees changes with the back that a recon drew for it."""
        match, real = self.match, self.match.position
        scouted = [real.unit(key.removeprefix(SCOUTED)) for key in real.state.ledger if key.startswith(SCOUTED)]
        for owner in {unit.side for unit in scouted} if match.revision % 5 == 0 else ():
            views = [view(match, side) for side in (owner, "")]
            backs = {SCOUTED + unit.id: "19-19-4" for unit in scouted if unit.side == owner}
            match.position = replace(real, state=replace(real.state, ledger=real.state.ledger | backs))
            assert [view(match, side) for side in (owner, "")] == views
            match.position = real
            self.seen["secret"] += 1

    def reopen(self):
        """Play goes on from the reopened game, and every seat sees what it saw before."""
        before, sides = self.match, ("", *self.match.position.all_sides)
        views = [view(before, side) for side in sides]
        before.close()
        self.match = Match.open(before.journal.file, self.home, self.random)
        self.hurry()
        assert self.match.position.state == before.position.state
        assert [view(self.match, side) for side in sides] == views
        assert loads(dumps(views[1]), View) == views[1]


@pytest.fixture
def seen(monkeypatch):
    """Counts each kind of step that runs, also those that never wait for a player."""
    for game in game_ids():
        import_module(find_game(game).rules)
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
    kinds = {kind for kind in STEP_KINDS if kind.split(".")[0] in ("mb", "yugoslavia")}
    kinds = kinds - OF_OTHER_SCENARIOS | OF_EVERY_SYSTEM
    wanted = {*kinds, *RESULTS, "undo", "override", "correct-unit", "answer", "skip"}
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
@pytest.mark.parametrize(("seed", "name"), list(enumerate(PUBLISHED, 1)))
def test_every_scenario_finishes_on_a_generated_map(tmp_path, seed, name):
    assert Watched(name, seed, tmp_path, Counter(), furnished=True).finish().step is None


@pytest.mark.slow
@pytest.mark.parametrize("game", ["bundeswehr", "dmz", "jerusalem"])
def test_each_game_finishes_from_an_empty_copy_whatever_the_players_do(tmp_path, game):
    assert Watched(game, 5, tmp_path, Counter(), mischief=0.04, skipping=0.3).finish().step is None


@pytest.mark.slow
@pytest.mark.parametrize("mischief", [0, 0.05])
def test_the_long_scenario_finishes(tmp_path, mischief):
    end = Watched("ossel/road-to-valdenne", 0, tmp_path, Counter(), mischief=mischief).finish()
    assert end.state.turn == end.scenario.turns


@pytest.mark.slow
@pytest.mark.parametrize("furnished", [True, False])
@pytest.mark.parametrize("name", ["budapest", "angola"])
def test_each_cold_war_game_finishes_with_each_option_on_and_off(tmp_path, seen, name, furnished):
    """With none and with all, and then with each half of them by players who also break rules and correct things."""
    game, scenario = find_scenario(name)
    options = [switch.id for switch in rules_for(game, scenario).switches if isinstance(switch, Option)]
    for seed, chosen in enumerate([[], options, options[::2], options[1::2]]):
        switches = {option: option in chosen for option in options}
        habits = {"mischief": 0.08, "corrections": CORRECTIONS, "skipping": 0.2 * seed} if seed > 1 else {}
        Watched(name, seed, tmp_path, seen, furnished, switches, **habits).finish()
    assert {*COLD_WAR_RESULTS, *COLD_WAR_STEPS, "undo", "override", "correct-unit"} - seen.keys() == set()
