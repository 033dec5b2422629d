"""5.2 What a unit pays for a step, as its game's hooks have it."""

from functools import partial

from assistant.engine.position import Position, remembered
from assistant.rules.common.going import Gait, Going
from assistant.rules.common.hooks import Way
from assistant.rules.modern_battles.hooks import hooks
from assistant.units import Unit


@remembered
def going(position: Position, unit: Unit, way: Way = Way.MOVE) -> Going:
    rules = hooks(position)
    gait = Gait(
        partial(rules.hex_cost, position, unit),
        partial(rules.hexside_cost, position, unit),
        partial(rules.step_bar, position, unit, way=way),
    )
    return Going(position.setting, gait, rules.regions(position, unit))
