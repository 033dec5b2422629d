"""22.0 First Turn Mount Scopus Relief."""

from collections.abc import Iterable, Iterator

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.games.jerusalem.armies import ISRAELI, is_garrison
from assistant.games.jerusalem.places import AMMUNITION_HILL, SCOPUS
from assistant.games.jerusalem.terrain import RELIEF
from assistant.rules.common.advance import leave_path
from assistant.rules.modern_battles.combat import Combat
from assistant.units import Unit
from protocol.prompts import Note

CASE = "22.0"


def reminders(position: Position) -> Iterator[Note]:
    if position.state.phasing == ISRAELI and _can_relieve(position, position.stacks.get(AMMUNITION_HILL, ())):
        yield Note(CASE, f"In this turn alone, whoever takes {AMMUNITION_HILL} may go on to Mount Scopus.")


def open_the_way(play: Play, combat: Combat, result: str) -> None:
    """For the advance that waits on this combat, and no later one."""
    relieves = result.startswith("D") and bool(combat.in_contact) and _can_relieve(play.now, combat.defenders)
    play.note(RELIEF, int(relieves))
    if relieves:
        leave_path(play, (AMMUNITION_HILL, SCOPUS))
        play.log(f"The victors may advance through {AMMUNITION_HILL} to Mount Scopus, {SCOPUS}.", CASE)


def _can_relieve(position: Position, defenders: Iterable[Unit]) -> bool:
    on_the_hill = [unit for unit in defenders if unit.location == AMMUNITION_HILL and unit.side != ISRAELI]
    return position.state.turn == 1 and any(map(is_garrison, on_the_hill))
