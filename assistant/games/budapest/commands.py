"""16.10, 16.17, 16.23 What command does to a combat: whose guns may help, and who shifts the column."""

from collections.abc import Iterable, Iterator, Sequence

from assistant.engine.position import Position
from assistant.games.budapest.armies import AMERICAN, HUNGARIAN, SOVIET, is_headquarters, is_hungarian
from assistant.games.budapest.rulings import GUNS_FOLLOW_THEIR_OWN, HQ_HELPS_UNDER_FIRE, HQ_LEADS_ONLY_HUNGARIANS
from assistant.rules.cold_war_battles.combat import Combat
from assistant.rules.cold_war_battles.units import is_suppressed
from assistant.rules.common.shifts import Shift, left
from assistant.units import Unit
from protocol.prompts import Note

SPECIAL_CORPS = "SC"
HQ_RADIUS = 3


def divisions(units: Iterable[Unit]) -> set[str]:
    """The Special Corps goes with any of them, and so does a unit of a typed position that names none."""
    return {unit.face.formation for unit in units if unit.nation == SOVIET} - {SPECIAL_CORPS, ""}


def support_bar(position: Position, gun: Unit, supported: Sequence[Unit]) -> Note | None:
    name = position.name_at(gun)
    if gun.side == HUNGARIAN:
        has_its_own = any(is_hungarian(unit) == is_hungarian(gun) for unit in supported)
        whose = "Hungarian" if is_hungarian(gun) else "US"
        return None if has_its_own else Note("16.10", f"{name} supports only a combat that a {whose} unit is in.")
    own, theirs = divisions([gun]), divisions(supported)
    if not own or theirs <= own or (own <= theirs and position.is_on(GUNS_FOLLOW_THEIR_OWN)):
        return None
    return Note("16.23", f"{name} may not support another division.")


def air_support_bar(supported: Sequence[Unit]) -> Note | None:
    if any(unit.nation in (SOVIET, AMERICAN) for unit in supported):
        return None
    return Note("16.10", "NATO air points support only a combat that a US unit is in.")


def shifts(combat: Combat) -> Iterator[Shift]:
    position = combat.position
    is_led = not combat.is_bombardment or position.is_on(HQ_HELPS_UNDER_FIRE)
    for units, favour, may_be_led in ((combat.attackers, 1, True), (combat.defenders + combat.protectors, -1, is_led)):
        if may_be_led and (leader := _leader(position, units)):
            text = f"The headquarters in {leader.location} is within {HQ_RADIUS} hexes: {left(-favour)}"
            yield Shift(favour, (Note("16.17", text),))
        if len(divisions(units)) > 1:
            yield Shift(-favour, (Note("16.23", f"More than one Soviet division takes part: {left(favour)}"),))


def _leader(position: Position, units: Sequence[Unit]) -> Unit | None:
    """An untried headquarters leads even if it is a dummy."""
    leads_all = not position.is_on(HQ_LEADS_ONLY_HUNGARIANS)
    led = [unit.location for unit in units if is_hungarian(unit) or (leads_all and unit.side == HUNGARIAN)]
    for leader in filter(is_headquarters, position.friends(HUNGARIAN)):
        distances = (position.board.distance(leader.location, label) for label in led)
        if not is_suppressed(leader) and any(distance <= HQ_RADIUS for distance in distances):
            return leader
    return None
