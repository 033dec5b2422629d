"""Which of the two combat tables are open."""

from assistant.engine.position import Position
from assistant.engine.rules import Attack
from assistant.rules.common.combat import MOBILE
from assistant.rules.modern_battles.attacks import active_bar
from assistant.rules.modern_battles.combat import ACTIVE, Combat
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import TABLE, active_since_key


def active_turns_left(position: Position, side: str) -> int | None:
    """Counting this one. None for no limit."""
    allowed, since = hooks(position).active_turns(position, side), position.count(active_since_key(side))
    return None if allowed is None else max(allowed - (position.state.turn - since if since else 0), 0)


def phase_tables(position: Position) -> tuple[str, ...]:
    """Those that the phasing side's allowance leaves it in this turn (7.64)."""
    side, rules = position.state.phasing, hooks(position)
    turns = active_turns_left(position, side)
    if rules.table_for_each_attack():
        return ACTIVE, MOBILE
    if turns == 0 or rules.active_bar(Combat(position, Attack((), ()))):
        return (MOBILE,)
    return (ACTIVE,) if turns and position.count(active_since_key(side)) else (ACTIVE, MOBILE)


def open_tables(combat: Combat) -> tuple[str, ...]:
    if active_bar(combat):
        return (MOBILE,)
    chosen = combat.position.word(TABLE)
    return (chosen,) if chosen else phase_tables(combat.position)
