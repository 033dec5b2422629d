"""Who may take part in an attack, and in the fire against it (7.1, 7.2, 8.0, 9.0)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from assistant.engine.position import Position
from assistant.engine.rules import SUPPRESSED, Attack
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import ADVANCED, ATTACKED, DISPLACED, FOUGHT, SHAKEN
from assistant.rules.modern_battles.zones import adjacent, adjacent_enemies
from assistant.units import Unit
from protocol.prompts import Note

ACTIVE, MOBILE = "active", "mobile"


@dataclass(frozen=True)
class Combat:
    """An attack, with its units looked up and sorted into their parts."""

    position: Position
    attack: Attack

    @cached_property
    def attackers(self) -> list[Unit]:
        return self.position.on_map(self.attack.by)

    @cached_property
    def defenders(self) -> list[Unit]:
        return self.position.on_map(self.attack.on)

    @cached_property
    def protectors(self) -> list[Unit]:
        return self.position.on_map(self.attack.fpf)

    @cached_property
    def in_contact(self) -> list[Unit]:
        """The attackers that suffer results and may advance: all but the barraging guns (7.94, 8.14, 8.33)."""
        return [
            unit
            for unit in self.attackers
            if not unit.is_gun or any(adjacent(self.position, unit, defender) for defender in self.defenders)
        ]

    @property
    def by_fire_alone(self) -> bool:
        """Made solely by artillery, adjacent or not, and Ground Support (8.15)."""
        return all(unit.is_gun for unit in self.attackers)

    @property
    def defending_side(self) -> str:
        return self.defenders[0].side


def opponents(position: Position, unit: Unit) -> list[Unit]:
    """The adjacent enemies that bind it to fight. One that has just advanced there binds nobody (7.96)."""
    return [enemy for enemy in adjacent_enemies(position, unit) if ADVANCED not in enemy.marks]


def in_range(position: Position, gun: Unit, target: Unit) -> bool:
    return gun.is_gun and position.board.distance(gun.location, target.location) <= gun.strength.range


def attack_breaches(combat: Combat) -> list[Note]:
    position, defenders = combat.position, combat.defenders
    breaches = [breach for defender in defenders for breach in defender_breaches(position, defender)]
    breaches += [breach for unit in combat.attackers for breach in attacker_breaches(position, unit, defenders)]
    hexes = sorted({defender.location for defender in defenders})
    for label in hexes:
        if any(unit not in defenders and not any(defender_breaches(position, unit)) for unit in position.stacks[label]):
            breaches.append(Note("7.22", f"An attack is on a whole hex, and more units are in {label}."))
    if len(hexes) > 1 and not combat.in_contact:
        breaches.append(Note("8.13", "Barrage or Ground Support alone may attack only one hex."))
    if combat.by_fire_alone and combat.attack.table == ACTIVE:
        breaches.append(Note("8.15", "Artillery and Ground Support alone always use the Mobile table."))
    return list(dict.fromkeys(breaches))


def defender_breaches(position: Position, defender: Unit) -> Iterator[Note]:
    name = position.name_at(defender)
    if defender.side == position.state.phasing:
        yield Note("7.0", f"{name} is on the attacker's own side.")
    elif ADVANCED in defender.marks:
        yield Note("7.96", f"{name} has advanced, and may not be attacked in this phase.")
    elif ATTACKED in defender.marks:
        yield Note("7.14", f"{name} has already been attacked in this phase.")


def attacker_breaches(position: Position, unit: Unit, defenders: Sequence[Unit]) -> Iterator[Note]:
    name = position.name_at(unit)
    touching = [defender for defender in defenders if adjacent(position, unit, defender)]
    if unit.side != position.state.phasing:
        yield Note("7.0", f"{name} is not on the attacker's side.")
    elif FOUGHT in unit.marks:
        yield Note("7.14", f"{name} has already attacked in this phase.")
    elif unit.is_gun and DISPLACED in unit.marks:
        yield Note("7.82", f"{name} was displaced, and may not fire in this phase.")
    elif touching and len(touching) < len(defenders):
        yield Note("7.23", f"{name} is not adjacent to every defender.")
        if unit.is_gun:
            yield _only_adjacent(name)
    elif not touching and not unit.is_gun:
        yield Note("7.15", f"{name} is not adjacent to the defender.")
    elif not touching:
        yield from _barrage_breaches(position, unit, defenders)


def _barrage_breaches(position: Position, gun: Unit, defenders: Sequence[Unit]) -> Iterator[Note]:
    name = position.name_at(gun)
    if opponents(position, gun):
        yield Note("8.31", f"{name} must attack an enemy that it is adjacent to.")
        yield _only_adjacent(name)
    elif not any(in_range(position, gun, defender) for defender in defenders):
        yield Note("8.11", f"{name} is out of range.")
    else:
        yield from filter(None, map(hooks(position).barrage_bar, defenders))


def _only_adjacent(name: str) -> Note:
    return Note("8.32", f"{name} is in contact, and may not fire on a unit farther off.")


def fire_breaches(combat: Combat) -> list[Note]:
    """8.4 Final Protective Fire."""
    if combat.by_fire_alone and (combat.protectors or combat.attack.air_fpf):
        return [Note("8.45", "There is no final protective fire against artillery and Ground Support alone.")]
    bars = [protector_bar(combat, gun) for gun in combat.protectors]
    if combat.attack.air_fpf:
        bars.append(hooks(combat.position).air_fire_bar(combat.position, combat.defenders))
    return list(dict.fromkeys(filter(None, bars)))


def protector_bar(combat: Combat, gun: Unit) -> Note | None:
    position = combat.position
    name = position.name_at(gun)
    if reason := _why_silent(combat, gun):
        return Note("8.41", f"{name} {reason}, and gives no final protective fire.")
    if bar := hooks(position).fire_bar(position, gun, combat.defenders):
        return bar
    if not any(in_range(position, gun, defender) for defender in combat.defenders):
        return Note("8.42", f"{name} is out of range of the unit that it would protect.")
    return None


def _why_silent(combat: Combat, gun: Unit) -> str:
    reasons = {
        "is not one of the defender's guns": not gun.is_gun or gun.side != combat.defending_side,
        "has been attacked in this phase": ATTACKED in gun.marks or gun.id in combat.attack.on,
        "is adjacent to an enemy": bool(adjacent_enemies(combat.position, gun)),
        "has been displaced": DISPLACED in gun.marks,
        "was driven back in its last Combat Phase": SHAKEN in gun.marks,
        "is suppressed": SUPPRESSED in gun.marks,
        "has already fired in this phase": FOUGHT in gun.marks,
    }
    return next((reason for reason, holds in reasons.items() if holds), "")
