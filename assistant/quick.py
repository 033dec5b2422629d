"""Quick combat: a game with no map and no units, for players who want only the sums, the dice and the score."""

from assistant.engine.position import Position
from assistant.engine.rules import rules_for
from assistant.engine.state import State
from assistant.setting import Setting


def quick_opening(setting: Setting) -> Position:
    rules = rules_for(setting.game, setting.scenario)
    return Position(rules, setting, State(1, setting.scenario.sides[0].id, rules.phases[0], is_quick=True))
