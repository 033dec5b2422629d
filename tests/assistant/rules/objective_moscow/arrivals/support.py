"""Scenarios begun from their own orders of battle, on a blank or a made-up map."""

import pytest

from assistant.engine.options import with_switches
from assistant.engine.transition import opening
from assistant.errors import Illegal
from assistant.files.catalog import find_game
from assistant.setting import Setting
from tests.support.games import Playing
from tests.support.moscow_box import made_up_map


def setting_up(name, *options, mapped=False):
    """With these options taken up, and every question skipped."""
    game = find_game("objective-moscow")
    scenario = game.scenario(name)
    facts = {**scenario.facts, **(made_up_map(game, scenario) if mapped else {})}
    start = with_switches(opening(Setting(game, scenario, facts)), dict.fromkeys(options, True))
    return past_the_preparations(Playing(start))


def past_the_preparations(playing):
    while playing.step in ("choose-options", "questions", "lay-out"):
        playing.do({"choose-options": "options", "questions": "skip", "lay-out": "ready"}[playing.step])
    return playing


def breach_of(playing, verb, **picks):
    with pytest.raises(Illegal) as refusal:
        playing.do(verb, **picks)
    return refusal.value.breaches[0]


def offered(playing, unit):
    return playing.options("place", "to", unit=unit)
