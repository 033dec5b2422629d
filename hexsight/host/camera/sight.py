"""Who may see a picture of the table. It shows whatever a player has spread out, turned over or written down there."""

from collections.abc import Collection

from assistant.engine.position import Position
from assistant.engine.secrets import ONLOOKER, hidden_from

WITHHELD = "While the table holds secrets, its picture is only for the side that is to act."


def may_see_table(position: Position, sides: Collection[str]) -> bool:
    """`sides` are those that a device holds, and none for a spectator."""
    if position.step is None:
        return True
    acting = set(position.step.sides(position))
    if position.step.describe(position).secret:
        return acting.issubset(sides)
    hidden = frozenset.intersection(*(hidden_from(position, side) for side in (ONLOOKER, *sides)))
    return not hidden or not acting.isdisjoint(sides)
