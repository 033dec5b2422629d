"""The places where a game's special rules change the standard ones. Each default is the standard rule."""

from assistant.engine.position import Position
from assistant.rules.cold_war_battles.hooks.combat import CombatHooks
from assistant.rules.cold_war_battles.hooks.movement import MovementHooks
from assistant.rules.cold_war_battles.hooks.sequence import SequenceHooks
from assistant.rules.common.system import System


class Hooks(SequenceHooks, MovementHooks, CombatHooks, System):
    pass


def hooks(position: Position) -> Hooks:
    rules: Hooks = position.rules  # type: ignore[assignment]  # an isinstance check here would be felt in every search
    return rules
