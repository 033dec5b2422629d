"""7.65 Carrying out a result."""

from collections.abc import Collection
from dataclasses import replace

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.rules.common.advance import Advance
from assistant.rules.common.losses import Losses
from assistant.rules.modern_battles.combat import Combat
from assistant.rules.modern_battles.differential import working
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import RECOILED, SHAKEN
from assistant.rules.modern_battles.retreat import Retreat
from assistant.rules.modern_battles.rulings import DEFENDER_ADVANCES, PRINTED_EXCHANGE, UNPAID_EXCHANGE
from assistant.units import Unit, ids_of


def apply_result(play: Play, combat: Combat, result: str, unmoved: Collection[Unit] = ()) -> None:
    """`unmoved` are defenders that a game spares from this result's retreat."""
    attackers, giving_way = ids_of(combat.in_contact), [unit for unit in combat.defenders if unit not in unmoved]
    pursuit, sally = (
        Advance.after(combat.in_contact, combat.defenders),
        Advance.after(combat.defenders, combat.in_contact),
    )
    if result in ("A1", "Br"):
        play.mark([unit for unit in combat.in_contact if unit.is_gun], SHAKEN)
    match result:
        case "Ae":
            play.push(sally)
            _eliminate(play, combat.in_contact)
        case "A1":
            allowed = play.now.is_on(DEFENDER_ADVANCES)
            play.push(Retreat(attackers, 1), *[replace(sally, ruling=play.now.citing(DEFENDER_ADVANCES))] * allowed)
            play.cite(*[play.now.citing(DEFENDER_ADVANCES)] * (not allowed))
        case "Br":
            giving_way = [] if combat.by_fire_alone else giving_way
            play.mark(giving_way, RECOILED)
            play.push(Retreat(ids_of(giving_way), 1), Retreat(attackers, 1))
        case "Ex" | "Ax":
            _exchange(play, combat, pursuit, None if result == "Ex" else giving_way)
        case "D1" | "D2" | "D3" | "D4":
            play.push(Retreat(ids_of(giving_way), int(result[1])), pursuit)
        case "De":
            play.push(pursuit)
            _eliminate(play, combat.defenders)


def _exchange(play: Play, combat: Combat, pursuit: Advance, retreating: list[Unit] | None) -> None:
    """With nobody `retreating`, the defenders are eliminated."""
    position = play.now
    bars = {unit.id: bar for unit in combat.in_contact if (bar := hooks(position).lost_first(combat, unit))}
    losses = Losses(ids_of(combat.in_contact), _owed(position, combat), tuple(bars), next(iter(bars.values()), None))

    def terms(position: Position) -> tuple[int, list[int]]:
        return _owed(position, combat), [loss_value(position, unit) for unit in combat.in_contact]

    play.cite(*position.deciding(PRINTED_EXCHANGE, terms))
    if sum(terms(position)[1]) < losses.owed:
        play.cite(position.citing(UNPAID_EXCHANGE))
        if not position.is_on(UNPAID_EXCHANGE):
            play.push(losses)
            return
    play.push(Retreat(ids_of(retreating or ()), 1), losses, pursuit)
    _eliminate(play, combat.defenders if retreating is None else [])


def _eliminate(play: Play, units: list[Unit]) -> None:
    for unit in units:
        play.eliminate(unit, "7.65")


def _owed(position: Position, combat: Combat) -> int:
    printed = sum(hooks(position).exchange_value(unit.strength.defense) for unit in combat.defenders)
    if position.is_on(PRINTED_EXCHANGE):
        return printed
    return hooks(position).exchange_value(int(working(combat).defense or 0))


def loss_value(position: Position, unit: Unit) -> int:
    if unit.is_untried:  # after a correction
        return hooks(position).exchange_value(0)
    strength = unit.strength if position.is_on(PRINTED_EXCHANGE) else hooks(position).strength(position, unit)[0]
    return hooks(position).exchange_value(strength.attack)
