"""Angola '87 (17.0), as changes to the standard rules."""

from collections.abc import Iterable, Sequence

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Ledger
from assistant.engine.state import SET_UP_PHASE, Step
from assistant.facts import Need
from assistant.game import Zone
from assistant.games.angola import air, armies, arrivals, places, pool, purchases, record, refit, supply, turn, victory
from assistant.games.angola.armies import COMMUNIST, CUBAN, LIGHT_INFANTRY, MPLA, SADF, SOUTH_AFRICAN, UNITA
from assistant.games.angola.opening import Opening
from assistant.games.angola.places import CUITO, MAVINGA, TOWNS
from assistant.games.angola.rotation import BRIGADE
from assistant.games.angola.rulings import BOUGHT_REINFORCEMENTS, COMMUNIST_TAC_ONLY_BOMBARDS, SWITCHES
from assistant.games.angola.shifts import shifts
from assistant.hexes import Hex
from assistant.maybe import Maybe
from assistant.rules.cold_war_battles.combat import Air, Combat
from assistant.rules.cold_war_battles.compass import SizeMap
from assistant.rules.cold_war_battles.hooks.sequence import Holding
from assistant.rules.cold_war_battles.reinforcements import to_be_placed
from assistant.rules.cold_war_battles.rulings import PARATROOPERS
from assistant.rules.cold_war_battles.system import ColdWarBattles
from assistant.rules.cold_war_battles.units import PARACHUTE, SPECIAL_FORCES
from assistant.rules.cold_war_battles.zones import is_controlled
from assistant.rules.common.hooks import Placement, Way
from assistant.rules.common.marks import arrival_key
from assistant.rules.common.places import FindPlace
from assistant.rules.common.shifts import Shift
from assistant.supply import SupplyLine
from assistant.units import WAITING, Unit
from protocol.prompts import Mark, Note
from protocol.views import Entry


class Angola(ColdWarBattles):
    switches = (*ColdWarBattles.switches, *SWITCHES)
    errands = (*ColdWarBattles.errands, air.BuySecondRoll())
    stacking_case = "7.10"
    supply_case = "17.31"
    disengages_into_zones = True

    # Setting up, and reinforcements

    def before_set_up(self, position: Position) -> Iterable[Step]:
        yield SizeMap()
        yield FindPlace(CUITO, "Communist supply (17.31) and contingency reinforcements (17.10), by their ledgers.")
        yield FindPlace(MAVINGA, "South African supply (17.31), by its ledger.")
        if not all(map(position.board.terrain, position.board.neighbours)):
            yield FindPlace(TOWNS)

    def before_deploying(self, position: Position, side: str) -> Iterable[Step]:
        yield purchases.BuyAtTheStart(side)
        yield from pool.first_draws(position) if side == SOUTH_AFRICAN else ()

    def in_region(self, position: Position, zone: Zone, label: Hex) -> Maybe:
        return arrivals.in_region(position, zone.region, label)

    def placement(self, position: Position, unit: Unit) -> Placement:
        return arrivals.placement(position, unit)

    def phase_ends(self, play: Play) -> None:
        if play.state.phase == SET_UP_PHASE:
            refit.note_base_sites(play)

    def random_event(self, position: Position) -> Iterable[Step]:
        return (turn.RandomEvent(),)

    def before_reinforcing(self, position: Position) -> Iterable[Step]:
        return (arrivals.Contingency(), Opening()) if position.state.phasing == COMMUNIST else (Opening(),)

    def before_placing(self, position: Position) -> Iterable[Step]:
        return *[pool.Recruit()] * (position.state.phasing == SOUTH_AFRICAN), arrivals.FindEdges()

    def is_called_off(self, position: Position, force_id: str) -> bool:
        if due := position.count(arrival_key(force_id)):
            return due > self.scenario.turns
        return force_id in purchases.FOR_SALE and not position.is_on(BOUGHT_REINFORCEMENTS)

    def is_due(self, position: Position, unit: Unit) -> bool:
        due = position.count(purchases.due_key(unit))
        return due <= position.state.turn if due else super().is_due(position, unit)

    def whereabouts(self, position: Position, unit: Unit) -> str:
        due = position.count(purchases.due_key(unit))
        if not due or unit.location != WAITING:
            return super().whereabouts(position, unit)
        return f"Turn {due}" if due <= self.scenario.turns else "Not in this game"

    def keep_up(self, play: Play) -> None:
        supply.mark_shortages(play)
        for unit in to_be_placed(play.now):
            if not _is_new(play.now, unit):
                play.note(_entry_key(unit), play.state.turn)

    # Movement and stacking

    def allowance(self, position: Position, unit: Unit) -> int:
        """17.17, 17.23 A unit of the 82nd that comes back as a replacement has entered play before."""
        is_rushed = unit.side == COMMUNIST and position.state.turn == 1
        is_fresh = unit.force == BRIGADE and _is_new(position, unit) and not position.count(purchases.due_key(unit))
        return unit.allowance * (2 if is_rushed or is_fresh else 1)

    def zone_bar(self, position: Position, unit: Unit) -> Note | None:
        bar = Note("17.32", "A side that is refitting may not move into an enemy zone of control.")
        return bar if turn.is_refitting(position, unit.side) else None

    def is_wet(self, position: Position) -> bool:
        return turn.is_monsoon(position)

    def holds(self, position: Position, label: Hex, count: int) -> Maybe:
        return places.holds(position, label, count)

    def stacking_bar(self, position: Position, label: Hex, units: Sequence[Unit]) -> Note | None:
        return armies.stacking_bar(units)

    def is_airmobile(self, position: Position, unit: Unit) -> bool:
        """17.14, 17.28"""
        if unit.nation == SADF:
            return unit.face.type in (PARACHUTE, LIGHT_INFANTRY, SPECIAL_FORCES)
        return unit.side == COMMUNIST and unit.face.type == SPECIAL_FORCES

    def may_drop(self, position: Position, unit: Unit) -> bool:
        """17.28"""
        return (
            position.is_on(PARATROOPERS)
            and position.word(record.DROP) != record.MADE
            and unit.nation == SADF
            and unit.face.type in (PARACHUTE, SPECIAL_FORCES)
            and unit.on_map
            and position.setting.in_place(unit.location, MAVINGA).possibly
            and not (_is_new(position, unit) or is_controlled(position, unit.side, unit.location))
        )

    def entered(self, play: Play, unit: Unit, path: Sequence[Hex], way: Way) -> None:
        if way == Way.DROP:
            play.note(record.DROP, record.MADE)

    def survives_bad_landing(self) -> bool:
        return True

    # Combat and supply

    def air_kinds(self, position: Position, side: str) -> Sequence[Air]:
        return air.KINDS

    def tac_supports(self, position: Position, side: str) -> bool:
        return side != COMMUNIST or not position.is_on(COMMUNIST_TAC_ONLY_BOMBARDS)

    def most_strikes(self, side: str) -> int | None:
        return 1 if side == COMMUNIST else None

    def has_poor_fire_control(self, nation: str) -> bool:
        return nation in (UNITA, MPLA, CUBAN)

    def support_bar(self, position: Position, gun: Unit, supported: Sequence[Unit]) -> Note | None:
        return armies.support_bar(position, gun, supported)

    def guns_bar(self, position: Position, guns: Sequence[Unit]) -> Note | None:
        return armies.guns_bar(guns)

    def mobile_bar(self, combat: Combat) -> Note | None:
        return armies.mobile_bar(combat)

    def attack_needs(self, combat: Combat) -> Iterable[Need]:
        return supply.supply_needs(combat.position, combat.side) if combat.attackers else ()

    def shifts(self, combat: Combat) -> Iterable[Shift]:
        return shifts(combat)

    def supply_line(self, position: Position, unit: Unit) -> SupplyLine | None:
        return None if position.state.phase == SET_UP_PHASE else supply.supply_of(position, unit.side)

    def is_supplied_to_move(self, position: Position, unit: Unit) -> bool:
        return True

    # The record and the score

    def reminders(self, position: Position) -> Iterable[Note]:
        return record.reminders(position)

    def ledger_entries(self, position: Position) -> Iterable[Entry]:
        return record.entries(position)

    def ledgers(self, position: Position) -> dict[str, Ledger]:
        return super().ledgers(position) | record.ledgers(position)

    def count_loss(self, play: Play, unit: Unit) -> None:
        victory.count_loss(play, unit)

    def holdings(self, position: Position, side: str) -> Iterable[Holding]:
        return victory.holdings(position, side)

    def before_verdict(self) -> Iterable[Step]:
        return (victory.SurveyHoldings(),)

    def objectives(self, position: Position) -> Iterable[Mark]:
        for place in (CUITO, MAVINGA):
            if labels := position.board.place(place):
                yield Mark("hexes", tuple(labels), "info", places.title(position, place))
        if towns := [label for label, is_town in places.other_towns(position.setting).items() if is_town.surely]:
            yield Mark("hexes", tuple(towns), "info")


def _entry_key(unit: Unit) -> str:
    """The last turn in which it waited to be placed."""
    return f"entry/{unit.id}"


def _is_new(position: Position, unit: Unit) -> bool:
    return position.count(_entry_key(unit)) == position.state.turn


RULES = Angola
