"""What players would keep on scratch paper: shown in the turn record, recalled in each phase, and correctable."""

from collections.abc import Iterator

from assistant.engine.position import Position
from assistant.engine.rules import Ledger
from assistant.games.angola import rotation
from assistant.games.angola.armies import COMMUNIST, EAST_GERMAN, SOUTH_AFRICAN
from assistant.games.angola.arrivals import CONTINGENCY
from assistant.games.angola.pool import UNITA_POOL
from assistant.games.angola.purchases import due_key
from assistant.games.angola.refit import TERMS, site_key
from assistant.games.angola.supply import by_hand_ledgers, supply_of
from assistant.games.angola.turn import event, event_key, event_words, is_monsoon, is_refitting, refit_key
from assistant.rules.cold_war_battles.pools import in_pool
from assistant.rules.cold_war_battles.reinforcements import arrival_ledger
from assistant.rules.cold_war_battles.rulings import PARATROOPERS
from assistant.rules.common.marks import COMBAT, MOVEMENT, arrival_key
from assistant.units import WAITING, Unit
from protocol.prompts import Note
from protocol.views import Entry

DROP, MADE = "drop", "made"
"""The ledger of South Africa's one airborne drop (17.28), and its word once that is spent."""


def ledgers(position: Position) -> dict[str, Ledger]:
    return {
        **{refit_key(side): Ledger(f"Turn of the {position.side_name(side)} refit") for side in position.all_sides},
        site_key(SOUTH_AFRICAN): Ledger("Where the SADF base was set up", lists_hexes=True),
        rotation.WITHDRAWN: Ledger("SADF attack factors withdrawn"),
        DROP: Ledger("The SADF airborne drop", {"unused": "Not yet made", MADE: "Made"}),
        event_key(position): Ledger("This turn's random event", event_words(position)),
        **{due_key(unit): Ledger(f"{position.name(unit)} arrives") for unit in _on_their_way(position)},
        **_contingency_ledgers(position),
        **by_hand_ledgers(position),
    }


def entries(position: Position) -> Iterator[Entry]:
    if is_monsoon(position):
        yield Entry("Weather", "Monsoon", "17.33", "warn")
    if position.state.is_quick:
        return
    if happens := event_words(position).get(event(position)):
        yield Entry(f"This turn: {happens}", case="18.5")
    for side in position.all_sides:
        turn = position.count(refit_key(side))
        yield Entry(f"{position.side_name(side)} refit", f"Turn {turn}" if turn else "Unused", "17.32")
    if position.is_on(PARATROOPERS):
        yield Entry("SADF airborne drop", "Made" if position.word(DROP) == MADE else "Unused", "17.28")
    if rotation.is_open(position):
        yield Entry("SADF attack factors withdrawn", f"{rotation.withdrawn(position)} of {rotation.FACTORS}", "17.23")
    if pool := in_pool(position, UNITA_POOL):
        yield Entry("Units in the UNITA pool", str(len(pool)), "17.24")
    for unit in _on_their_way(position):
        if position.state.turn < (turn := position.count(due_key(unit)) or 0) <= position.scenario.turns:
            yield Entry(f"{position.name(unit)} arrives", f"Turn {turn}", "17.12")


def reminders(position: Position) -> Iterator[Note]:
    state = position.state
    if is_refitting(position, state.phasing):
        yield TERMS
    if state.phase == MOVEMENT and (state.turn, state.phasing) == (1, COMMUNIST):
        yield Note("17.17", "Your movement allowances are doubled in this turn.")
    if state.phase == MOVEMENT and is_monsoon(position):
        yield Note("17.33", "Monsoon: trails give no bonus, marsh costs 3, and streams are minor rivers.")
    if state.phase in (MOVEMENT, COMBAT) and (line := supply_of(position, state.phasing)).open is False:
        yield Note("17.31", f"Your side {line.text}. Its attacks shift 1 column left.")


def _contingency_ledgers(position: Position) -> dict[str, Ledger]:
    """The two forces share a name, so each goes by its command."""
    nations = position.game.nations
    return {
        arrival_key(force.id): arrival_ledger(position, force, f"{nations[force.nation].name} {force.name} arrive")
        for force in position.scenario.forces
        if force.id in CONTINGENCY
    }


def _on_their_way(position: Position) -> list[Unit]:
    """The East Germans who have been called for. A replacement has a turn too, but is not to be named (17.32)."""
    return [unit for unit in position.units_in(WAITING) if unit.nation == EAST_GERMAN and position.count(due_key(unit))]
