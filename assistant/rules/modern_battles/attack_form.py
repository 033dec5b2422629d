"""The form on which an attack is put together, with its working, its odds and the state of the guns."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from assistant.engine.forms import Filling
from assistant.engine.position import Position, remembered
from assistant.engine.rules import Attack
from assistant.plurals import counted
from assistant.rules.common.combat import adjacent, arrows
from assistant.rules.common.odds import with_odds
from assistant.rules.modern_battles.air import air_left
from assistant.rules.modern_battles.attacks import attack_breaches, attacker_breaches, defender_breaches, opponents
from assistant.rules.modern_battles.combat import Combat, in_range
from assistant.rules.modern_battles.differential import Reckoning
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.obligations import obligations
from assistant.rules.modern_battles.tables import open_tables
from assistant.units import Unit, ids_of
from protocol.prompts import Action, Form, Note, Working

MOST_UNITS = 99


def attack_form(position: Position, draft: Action) -> Form:
    filling = Filling(position, draft, "attack", "Attack")
    combat = _fill(filling)
    if combat is None:
        return filling.form()
    if len(tables := open_tables(combat)) > 1:
        filling.choose("table", "Attack on the table", tables)
    return _finish(filling, combat, "" if len(tables) > 1 else "Attack")


def weighing_form(position: Position, draft: Action) -> Form:
    """The same, to look at and not to send."""
    filling = Filling(position, draft, "weigh", "See an attack's odds first")
    combat = _fill(filling)
    return replace(_finish(filling, combat, "") if combat else filling.form(), ready=False)


def gun_hints(
    position: Position, side: str, targets: Sequence[Unit], bar: Callable[[Unit], Note | None]
) -> Iterator[Note]:
    """Which of a side's guns can reach, and why any of those may not fire."""
    guns = [unit for unit in position.friends(side) if unit.is_gun]
    bars = {gun: bar(gun) for gun in guns if any(in_range(position, gun, target) for target in targets)}
    if guns:
        ready = ", ".join(gun.location for gun, barred in bars.items() if not barred) or "none"
        far = f" Out of range: {counted(len(guns) - len(bars), 'gun')}." * (len(bars) < len(guns))
        yield Note("", f"Guns ready and in range: {ready}.{far}")
    yield from dict.fromkeys(filter(None, bars.values()))


def barrage_hints(combat: Combat) -> Iterator[Note]:
    position, defenders = combat.position, combat.defenders
    return gun_hints(
        position, position.state.phasing, defenders, lambda gun: next(attacker_breaches(position, gun, defenders), None)
    )


def _fill(filling: Filling) -> Combat | None:
    position, side = filling.position, filling.position.state.phasing
    defenders = filling.units("on", "Defender", _targets(position), among=position.enemies(side), most=MOST_UNITS)
    if not defenders:
        return None
    promised = hooks(position).promised_fire(position, defenders)
    able, group = _candidates(position, *defenders)
    proposed = dict.fromkeys([*group, *position.on_map(promised.by if promised else ())])
    attackers = filling.units(
        "by", "Attackers", able, among=position.friends(side), proposed=proposed, most=MOST_UNITS, optional=True
    )
    most = promised.air if promised else air_left(position, side)
    air = filling.number("air", "Ground Support", 0, most, promised.air if promised else 0) if most else 0
    return Combat(position, Attack(ids_of(attackers), ids_of(defenders), air or 0))


def _finish(filling: Filling, combat: Combat, submit: str) -> Form:
    position, tables, manned = combat.position, open_tables(combat), bool(combat.attackers or combat.attack.air)
    combat = combat.but(table=tables[0]) if len(tables) == 1 else combat
    return filling.form(
        submit,
        ready=manned,
        notes=breaches_of(position, combat.attack) if manned else (),
        marks=arrows(combat.attackers, combat, "bad"),
        working=_working(position, combat.attack, tuple(tables), manned),
        hints=barrage_hints(combat),
    )


@remembered
def _working(position: Position, attack: Attack, tables: tuple[str, ...], manned: bool) -> Working:
    """It is the same for each tap that confirms a proposal, and again when the attack is vetted."""
    combat = Combat(position, attack)
    may_add = hooks(position).promised_fire(position, combat.defenders) is None
    return with_odds(Reckoning(combat), tables if manned else (), may_add and manned)


@remembered
def breaches_of(position: Position, attack: Attack) -> list[Note]:
    return attack_breaches(Combat(position, attack)) or obligations(position).stranding(attack)


@remembered
def _targets(position: Position) -> list[Unit]:
    side = position.state.phasing

    def has_air(unit: Unit) -> bool:
        promised = hooks(position).promised_fire(position, [unit])
        return bool(promised.air if promised else air_left(position, side))

    fresh = [unit for unit in position.enemies(side) if not any(defender_breaches(position, unit))]
    return [unit for unit in fresh if has_air(unit) or any(_able(position, [unit]))]


@remembered
def _candidates(position: Position, *defenders: Unit) -> tuple[list[Unit], list[Unit]]:
    """Those that may attack, and those that are proposed."""
    return list(_able(position, defenders)), proposed_attackers(position, list(defenders))


def _able(position: Position, defenders: Sequence[Unit]) -> Iterator[Unit]:
    around = position.board.neighbours[defenders[0].location]
    near = (
        unit
        for unit in obligations(position).fresh
        if unit.is_gun or (unit.location in around and adjacent(position, unit, defenders[0]))
    )
    return (unit for unit in near if not any(attacker_breaches(position, unit, defenders)))


def proposed_attackers(position: Position, defenders: list[Unit]) -> list[Unit]:
    """Of the adjacent units, less any with nothing to add."""
    near = [unit for unit in _able(position, defenders) if adjacent(position, unit, defenders[0])]
    near = [unit for unit in near if unit.is_untried or unit.strength.attack or opponents(position, unit)]
    return obligations(position).best_group(near, defenders)
