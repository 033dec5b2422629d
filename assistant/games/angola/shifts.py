"""The columns that Angola's own rules are worth in a combat."""

from collections.abc import Iterator

from assistant.games.angola.armies import COMMUNICATIONS, COMMUNIST
from assistant.games.angola.supply import supply_of
from assistant.games.angola.turn import event, is_monsoon, is_refitting
from assistant.rules.cold_war_battles.combat import Combat
from assistant.rules.cold_war_battles.units import is_suppressed
from assistant.rules.common.shifts import Shift, left
from protocol.prompts import Note

RADIO_RANGE = 2


def shifts(combat: Combat) -> Iterator[Shift]:
    position, side = combat.position, combat.side
    if _is_in_radio_range(combat):
        yield _shift(1 if side == COMMUNIST else -1, "17.13", "The communications unit is within two hexes")
    if not all(position.rules.is_supplied(position, unit) for unit in combat.attackers):
        yield _shift(-1, "17.31", "Supply shortage")
    elif combat.attackers and (line := supply_of(position, side)).open is None:
        yield Shift(0, (Note("17.31", f"Supply is unchecked: the attack {line.text}"),))
    if is_refitting(position, side):
        yield _shift(-3, "17.32", "The attacker is refitting")
    if is_monsoon(position):
        yield _shift(-1, "17.33", "Monsoon")
    if event(position) == side and not combat.is_bombardment:
        yield _shift(1, "18.5", "This turn's random event")


def _shift(right: int, case: str, why: str) -> Shift:
    return Shift(right, (Note(case, f"{why}: {left(-right)}"),))


def _is_in_radio_range(combat: Combat) -> bool:
    """A gun counts where it stands, and an airstrike where it falls."""
    position = combat.position
    if combat.side == COMMUNIST:
        labels = [unit.location for unit in combat.attackers] + combat.hexes * bool(combat.attack.strikes)
    else:
        labels = [unit.location for unit in combat.defenders + combat.protectors]
    radios = [unit for unit in position.friends(COMMUNIST) if unit.face.type == COMMUNICATIONS]
    return any(
        position.board.distance(radio.location, label) <= RADIO_RANGE
        for radio in radios
        if not is_suppressed(radio)
        for label in labels
    )
