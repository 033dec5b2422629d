"""Moments from random games, each saved as a game of its own, with the action that the random player took next."""

from dataclasses import dataclass
from random import Random

from assistant.engine.position import Position
from assistant.engine.transition import begin, opening, perform, preview
from assistant.files.catalog import find_scenario
from assistant.files.journal import Entry, Journal
from assistant.setting import Setting
from protocol.prompts import Action
from tests.support.campaigner import Campaigner, made_up_opening
from tests.support.random_player import RandomPlayer


@dataclass(frozen=True)
class Situation:
    position: Position
    side: str
    action: Action

    @property
    def form(self):
        return preview(self.position, self.side, self.action)

    def save(self, file):
        """At the step where it stands. `Match.start_from` would begin its phase again."""
        position = self.position
        about = {"game": position.game.id, "scenario": position.scenario.id, "map": "own"}
        Journal.create(file, about, position.known.facts, Entry(0, "", None, (), ()), position.state).close()
        return file


def situations(name, actions, seed=0):
    """The copy is empty, so a published game asks for the map and the charts as it goes."""
    random, (game, scenario) = Random(seed), find_scenario(name)
    if game.id == "objective-moscow":
        start, player = made_up_opening(scenario.id, seed, blank=True), Campaigner(random)
    else:
        start, player = opening(Setting(game, scenario, scenario.facts)), RandomPlayer(random)
    played = [(None, begin(start, random).position)]

    def attempt(side, action):
        position = played[-1][1]
        played.append((Situation(position, side, action), perform(position, side, action, random).position))

    while len(played) <= actions and played[-1][1].step:
        player.play(played[-1][1], attempt)
    return [situation for situation, _ in played[1:]]
