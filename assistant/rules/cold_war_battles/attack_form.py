"""The form on which an attack is put together, with its working and its odds."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.rules.cold_war_battles.attacks import (
    attack_breaches,
    attacker_bar,
    defender_bar,
    is_screened,
    open_tables,
)
from assistant.rules.cold_war_battles.combat import ASSAULT, Air, Combat, Mission
from assistant.rules.cold_war_battles.differential import Reckoning, fired_key
from assistant.rules.cold_war_battles.fire_control import aim_of, air_for, air_is_aimed, supporting_kinds
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.obligations import obligations
from assistant.rules.cold_war_battles.recon import scouted_hints
from assistant.rules.common.combat import MOBILE, adjacent, adjacent_enemies, arrows
from assistant.rules.common.marks import FOUGHT
from assistant.rules.common.odds import with_odds
from assistant.rules.common.untried import STRONGEST
from assistant.units import Unit, ids_of
from protocol.prompts import Action, Form, Note, Working

MOST_UNITS = 99


def attack_form(position: Position, draft: Action) -> Form:
    filling, side = Filling(position, draft, "attack", "Attack"), position.state.phasing
    defenders = filling.units("on", "Defender", _targets(position), among=position.enemies(side), most=MOST_UNITS)
    if not defenders:
        return filling.form()
    combat = _fill(filling, defenders)
    tables, manned = open_tables(combat), bool(combat.attackers or combat.attack.strikes)
    # A table that was picked stays on the form, so that an answer about the terrain cannot change it unseen.
    has_choice = bool(len(tables) > 1 or filling.picked("table")) and not (is_screened(combat) or combat.is_bombardment)
    if has_choice:
        filling.choose("table", "Attack on the table", (ASSAULT, MOBILE))
    combat = combat.but(table=tables[0]) if len(tables) == 1 else combat
    return filling.form(
        "" if has_choice else "Bombard" if combat.is_bombardment else "Attack",
        ready=manned,
        notes=_breaches(position, combat) if manned else (),
        marks=arrows(combat.attackers, combat, "bad"),
        working=_working(position, combat, tuple(tables), manned),
        hints=(
            *gun_hints(position, side, lambda gun: attacker_bar(position, gun, defenders)),
            *scouted_hints(position, defenders),
        ),
    )


def mission_of(position: Position, picks: Picked) -> Combat:
    air = {"air": picks.number(Air.TAC), "sac": picks.number(Air.SAC), "gunships": picks.number(Air.GUNSHIP)}
    combat = Combat(position, Mission(picks.all("by"), picks.all("on"))).but(**air, shares=shares_of(picks, "by"))
    tables = open_tables(combat)
    return combat.but(table=picks.one("table") or ("" if len(tables) > 1 else tables[0]))


def pick_air(filling: Filling, side: str, kinds: Iterable[Air], labels: Collection[Hex]) -> dict[Air, int]:
    position, points = filling.position, {}
    for kind in kinds:
        if most := air_for(position, side, kind, labels):
            points[kind] = filling.number(kind, kind.label, 0, most, most * air_is_aimed(position, side)) or 0
    return points


def pick_shares(filling: Filling, guns: Iterable[Unit], factor: str) -> dict[str, int]:
    position, shares = filling.position, {}
    for gun in filter(hooks(position).splits_fire, guns):
        whole = STRONGEST if gun.is_untried else getattr(gun.strength, factor)
        most = max(whole - (position.count(fired_key(gun)) or 0), 1)
        label = f"Points from {position.name_at(gun)}"
        shares[gun.id] = filling.number(f"share/{gun.id}", label, 1, most, None if gun.is_untried else most) or 1
    return shares


def shares_of(picks: Picked, field: str) -> dict[str, int]:
    return {gun: share for gun in picks.all(field) if (share := picks.number(f"share/{gun}"))}


def commit(play: Play, units: Iterable[Unit], shares: Mapping[str, int]) -> None:
    """A gun that splits its fire is spent only when its last point is."""
    for unit in units:
        if unit.id in shares:
            play.note(fired_key(unit), (play.now.count(fired_key(unit)) or 0) + shares[unit.id])
        else:
            play.mark([unit], FOUGHT)


def gun_hints(position: Position, side: str, bar: Callable[[Unit], Note | None]) -> Iterator[Note]:
    if guns := list(filter(hooks(position).is_artillery, position.friends(side))):
        ready = [gun for gun in guns if not bar(gun)]
        yield Note("", f"Guns that may fire: {', '.join(gun.location for gun in ready) or 'none'}.")
        if any(gun.is_untried for gun in ready):
            yield Note("14.2", "An untried gun that turns out to be out of range adds nothing.")


def _fill(filling: Filling, defenders: list[Unit]) -> Combat:
    position, side = filling.position, filling.position.state.phasing
    able, proposed = _candidates(position, *defenders)
    attackers = filling.units(
        "by", "Attackers", able, among=position.friends(side), proposed=proposed, most=MOST_UNITS, optional=True
    )
    combat = Combat(position, Mission(ids_of(attackers), ids_of(defenders)))
    shares = pick_shares(filling, combat.firing, "attack")
    kinds = [Air.TAC, Air.SAC] if combat.is_bombardment else supporting_kinds(position, side)
    air = pick_air(filling, side, kinds, combat.hexes)
    return combat.but(air=air.get(Air.TAC, 0), sac=air.get(Air.SAC, 0), gunships=air.get(Air.GUNSHIP, 0), shares=shares)


@remembered
def _candidates(position: Position, *defenders: Unit) -> tuple[list[Unit], list[Unit]]:
    """Those that may attack, and those that are proposed."""
    able, labels = list(_able(position, list(defenders))), [unit.location for unit in defenders]
    near = [unit for unit in able if adjacent(position, unit, defenders[0])]
    group = obligations(position).best_group(near, list(defenders))
    return able, [*group, *(gun for gun in able if aim_of(position, gun) in labels)]


@remembered
def _breaches(position: Position, combat: Combat) -> list[Note]:
    return attack_breaches(combat) or obligations(position).stranding(combat.attack)


@remembered
def _working(position: Position, combat: Combat, tables: tuple[str, ...], manned: bool) -> Working:
    """It is the same for each tap that confirms a proposal, and again when the attack is vetted."""
    return with_odds(Reckoning(combat), tables if manned else (), manned)


@remembered
def _targets(position: Position) -> list[Unit]:
    side = position.state.phasing

    def has_air(unit: Unit) -> bool:
        return any(air_for(position, side, kind, [unit.location]) for kind in (Air.TAC, Air.SAC))

    fresh = [unit for unit in position.enemies(side) if not defender_bar(position, unit)]
    return [unit for unit in fresh if has_air(unit) or any(_able(position, [unit]))]


def _able(position: Position, defenders: list[Unit]) -> Iterator[Unit]:
    near = *adjacent_enemies(position, defenders[0]), *_free_guns(position)
    return (unit for unit in near if not attacker_bar(position, unit, defenders))


@remembered
def _free_guns(position: Position) -> list[Unit]:
    guns = filter(hooks(position).is_artillery, obligations(position).fresh)
    return [gun for gun in guns if not adjacent_enemies(position, gun)]
