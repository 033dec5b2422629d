"""An attack, for `hexsight ask`."""

from assistant.engine.position import Position
from assistant.engine.rules import Attack, Judgement


def judge(position: Position, attack: Attack, die: int | None) -> Judgement:
    raise NotImplementedError
