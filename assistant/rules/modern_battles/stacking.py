"""5.3 How many units a hex holds. Under the standard rules, one."""

from collections.abc import Sequence

from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.maybe import NO, YES, Maybe, known
from assistant.needs import terrain_need
from assistant.rules.common.marks import FOR_NOW
from assistant.rules.modern_battles.hooks import hooks
from assistant.units import Unit
from protocol.prompts import Note


def has_room(position: Position, unit: Unit, label: Hex, others: Sequence[Unit] | None = None) -> Maybe:
    """`others` are the units that it would share the hex with; by default, those that are there now."""
    if others is None:
        others = [other for other in position.stacks.get(label, ()) if other.id != unit.id]
    if not others:
        return YES
    size = hooks(position).stack_size
    if any(other.side != unit.side for other in others):
        return NO
    taken = size(unit) and size(unit) + sum(map(size, others))
    return _for_all(position, {taken <= limit for limit in _limits(position, unit, label)}, label)


def is_tighter(position: Position, unit: Unit, start: Hex, end: Hex) -> Maybe:
    limits = [(before, after) for before in _limits(position, unit, start) for after in _limits(position, unit, end)]
    return _for_all(position, {after < before for before, after in limits}, start, end)


def is_crowded(position: Position, label: Hex) -> bool:
    return not all(has_room(position, unit, label).possibly for unit in position.stacks.get(label, ()))


def crowded_hexes(position: Position, side: str) -> list[Hex]:
    return sorted(label for label in {unit.location for unit in position.friends(side)} if is_crowded(position, label))


def stacking_breach(position: Position, label: Hex) -> Note:
    return Note(hooks(position).stacking_case, f"That is too many units for hex {label}.")


def allowed_key(label: Hex) -> str:
    """Of the note that the players have let a hex be overfull, so that they are not asked twice in a phase."""
    return f"{FOR_NOW}overfull/{label}"


def _limits(position: Position, unit: Unit, label: Hex) -> set[int]:
    terrain = position.board.terrain(label)
    return {
        hooks(position).stack_limit(unit, label, name) for name in ((terrain,) if terrain else position.game.terrains)
    }


def _for_all(position: Position, answers: set[bool], *labels: Hex) -> Maybe:
    if len(answers) == 1:
        return known(answers.pop())
    blank = [label for label in labels if position.board.terrain(label) is None]
    return Maybe(None, lambda: [terrain_need(position.game, position.setting.facts, label) for label in blank])
