"""Each scenario offers only the switches and corrections that can make a difference in it."""

import pytest

from assistant.engine.rules import rules_for
from assistant.files.catalog import find_game

FRONTS = {"nato-front", "china-front", "mideast-front", "korea-minigame"}
CONTEMPORARY, FUTURE = "contemporary-campaign", "1998-campaign"


@pytest.mark.parametrize(
    ("name", "scenarios"),
    [
        ("nuclear", {*FRONTS, CONTEMPORARY}),
        ("shifted-off-the-table", {*FRONTS, CONTEMPORARY}),
        ("space-marines", {FUTURE}),
        ("space-marines-turn", {FUTURE}),
        ("play-by-mail", FRONTS),
        ("additional-forces", {"china-front"}),
        ("ten-by-rail", {"china-front", CONTEMPORARY}),
        ("correct-weather-chart", {CONTEMPORARY, FUTURE}),
    ],
)
def test_the_scenarios_that_offer(name, scenarios):
    game = find_game("objective-moscow")
    each = {scenario.id: rules_for(game, scenario) for scenario in game.scenarios}
    offered = {key: {*(switch.id for switch in rules.switches), *rules.corrections} for key, rules in each.items()}
    assert {key for key in offered if name in offered[key]} == scenarios
