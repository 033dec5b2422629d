"""21.0 Jordanian Command Control."""

from collections.abc import Iterator

from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.rules import Ledger
from assistant.games.jerusalem.armies import JORDANIAN
from assistant.rules.common.marks import MOVED
from assistant.units import Unit
from protocol.prompts import Note

LAST_TURN, MOST_MOVED = 2, 15
ACTIVE_RESERVE, NO_RESERVE = "active-reserve", "none"


def is_hampered(position: Position) -> bool:
    is_early = position.state.phasing == JORDANIAN and position.state.turn <= LAST_TURN
    return is_early and position.scenario.special.flag("command_control")


def mover_bar(position: Position, unit: Unit) -> Note | None:
    if not is_hampered(position):
        return None
    if _moved(position) >= MOST_MOVED:
        return Note("21.11", f"Only {MOST_MOVED} Jordanian units may move in this turn.")
    active = _active(position)
    if active and unit.face.formation not in ("", active):
        return Note(
            "21.23", f"The {active} Brigade has been activated, so the other reserves wait until turn {LAST_TURN + 1}."
        )
    return None


def activate(play: Play, unit: Unit) -> None:
    """Only the reserve formations have their names on their faces."""
    if unit.face.formation and is_hampered(play.now) and not _active(play.now):
        play.note(ACTIVE_RESERVE, unit.face.formation)
        play.log(
            f"That activates the {unit.face.formation} Brigade, and no other reserve until turn {LAST_TURN + 1}.",
            "21.23",
        )


def reminders(position: Position) -> Iterator[Note]:
    if is_hampered(position):
        yield Note("21.11", f"Units that may still move in this turn: {max(MOST_MOVED - _moved(position), 0)}.")
        if not _active(position):
            yield Note("21.22", f"Moving a unit of one reserve brigade holds the others until turn {LAST_TURN + 1}.")


def ledgers(position: Position) -> dict[str, Ledger]:
    if not position.scenario.special.flag("command_control"):
        return {}
    reserves = {face.formation for force in position.scenario.forces for face, _ in force.counters} - {""}
    words = {NO_RESERVE: "None yet"} | {name: f"The {name} Brigade" for name in sorted(reserves)}
    return {ACTIVE_RESERVE: Ledger("The Jordanian reserve that has been activated", words)}


def _active(position: Position) -> str:
    name = position.word(ACTIVE_RESERVE)
    return "" if name == NO_RESERVE else name


@remembered
def _moved(position: Position) -> int:
    return sum(MOVED in unit.marks for unit in position.friends(JORDANIAN))
