"""18.33 and 18.37: the worn-out armies of the Final Soviet Assault."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.facts import as_words, mix_key
from assistant.games.bundeswehr.armies import BRITISH, GERMAN, NATO, SOVIET
from assistant.rules.common.combat import adjacent_enemies, enemy_hexes
from assistant.rules.common.marks import FOUGHT
from assistant.rules.common.set_up import zone_hexes
from assistant.rules.modern_battles.attacks import opponents
from assistant.rules.modern_battles.combat import Combat, in_range
from assistant.units import Face, Strength, Unit
from protocol.prompts import Note, Prompt

CASE = "18.37"
FRESH = "N"
LONG_GUN = "2-1-13/1-12"
SET_ASIDE = ("0-1-12", "0-1-12")
CONTACT_ROLL = "contact-roll"


def is_exhausted(position: Position) -> bool:
    return position.scenario.special.flag("exhausted", False)


def is_fresh(unit: Unit) -> bool:
    return unit.nation == BRITISH or unit.face.formation == FRESH


def worn(unit: Unit) -> tuple[Strength, Note | None]:
    printed = unit.strength
    if is_fresh(unit) or (unit.nation == GERMAN and str(unit.face.factors) == LONG_GUN):
        return printed, None
    if unit.is_gun:
        halved = replace(printed, attack=printed.attack // 2, defense=printed.defense // 2, fpf=printed.fpf // 2)
        return halved, Note(CASE, "halved by losses")
    return Strength(max(printed.attack - 1, 0), max(printed.defense - 1, 0)), Note(CASE, "1 less for losses")


def is_spent(unit: Unit) -> bool:
    """The German 1-1-12, which is left with no strength at all."""
    return unit.nation == GERMAN and not unit.is_untried and not unit.is_gun and worn(unit)[0] == Strength(0, 0)


def is_shock_troop(unit: Unit) -> bool:
    """One that opens the Active table to its attack."""
    return is_fresh(unit) and not unit.is_gun


def is_silenced(unit: Unit) -> bool:
    """A gun with no barrage strength left."""
    return unit.is_gun and not worn(unit)[0].attack


def would_soak_off(position: Position, gun: Unit, defender: Unit) -> bool:
    """Whether a silenced gun, by taking on this neighbour, would free a friend to turn on another."""
    if not is_silenced(gun):
        return False
    friends = [unit for unit in adjacent_enemies(position, defender) if not is_silenced(unit)]
    return any(FOUGHT not in unit.marks and len(adjacent_enemies(position, unit)) > 1 for unit in friends)


def soak_off_bars(combat: Combat) -> Iterator[Note]:
    if not all(map(is_silenced, combat.attackers)):
        return
    bound_to = [enemy for gun in combat.attackers for enemy in opponents(combat.position, gun)]  # 8.31
    if combat.attack.air:
        yield Note(CASE, "Air points must go with a line unit, or with a gun that has a barrage strength left.")
    elif not all(defender in bound_to for defender in combat.defenders):
        yield Note(CASE, "Guns with no barrage strength left may not make a diversionary attack.")


def fresh_face(face: Face) -> Face | None:
    """The counters that look the same from the front, and are set aside for their "N" (18.32)."""
    is_mixed = (face.nation, face.type, face.formation) == (SOVIET, "mechanized", "")
    return replace(face, formation=FRESH) if is_mixed else None


def set_aside(position: Position, face: Face) -> Sequence[str]:
    if fresh := fresh_face(face):
        return as_words(position.setting.value(mix_key(fresh.key)) or ())
    return SET_ASIDE if face.nation == GERMAN else ()


def set_up_breaches(position: Position) -> Iterator[Note]:
    """18.33"""
    germans, soviets = position.friends(NATO), position.enemies(NATO)
    for gun in (unit for unit in germans if unit.is_gun):
        if sum(in_range(position, gun, enemy) for enemy in soviets) < 2:
            yield Note("18.33", f"{position.name_at(gun)} must have two Soviet units in range.")
    if die := position.count(CONTACT_ROLL):
        least, most = min(die - 1, _room_at_the_front(position)), die + 1
        count = sum(bool(adjacent_enemies(position, unit)) for unit in germans)
        if not least <= count <= most:
            yield Note("18.33", f"From {least} to {most} German units must be next to a Soviet one, not {count}.")


def _room_at_the_front(position: Position) -> int:
    zone, held = position.scenario.listed("german-line").zone, enemy_hexes(position, NATO)
    front = {label for enemy in held for label in position.board.neighbours[enemy]} - held
    return len(front.intersection(zone_hexes(position, zone))) if zone else 0


@dataclass(frozen=True)
class ContactRoll(Roll, kind="bundeswehr.contact-roll"):
    def run(self, play: Play) -> None:
        if play.now.count(CONTACT_ROLL):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return (NATO,)

    def describe(self, position: Position) -> Prompt:
        return Prompt(
            "Roll for the front line", "So many German units, give or take one, start next to a Soviet one (18.33)."
        )

    def rolled(self, play: Play, die: int) -> None:
        play.note(CONTACT_ROLL, die)
        play.log(f"From {die - 1} to {die + 1} German units set up next to a Soviet one.", "18.33")
