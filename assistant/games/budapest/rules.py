"""Budapest's exclusive rules (16.0), as hooks into the standard ones."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Ledger
from assistant.engine.state import SET_UP_PHASE, Step
from assistant.facts import terrain_key
from assistant.games.budapest import air, city, commands, engineers, entry, losses, rising, stacking, victory
from assistant.games.budapest.armies import (
    AIRBORNE,
    AMERICAN,
    ARMY,
    HUNGARIAN,
    SOVIET,
    SPECIAL_OPERATIONS,
    is_headquarters,
    is_overt,
    nato_intervenes,
)
from assistant.games.budapest.events import EventRoll
from assistant.games.budapest.rubble import RUBBLE, aftermath, rubble
from assistant.games.budapest.rulings import MOBILE_AGAINST_OBJECTIVES, OPTIONS, QUICK_GAME, RULINGS
from assistant.hexes import Hex
from assistant.maybe import Maybe
from assistant.rules.cold_war_battles.combat import Air, Combat
from assistant.rules.cold_war_battles.compass import EAST_EDGE, NORTH_EDGE, SizeMap
from assistant.rules.cold_war_battles.hooks.sequence import Holding
from assistant.rules.cold_war_battles.rulings import PARATROOPERS
from assistant.rules.cold_war_battles.system import ColdWarBattles
from assistant.rules.cold_war_battles.units import PARACHUTE, SPECIAL_FORCES
from assistant.rules.common.costs import Cost
from assistant.rules.common.hooks import Placement
from assistant.rules.common.marks import MOVEMENT
from assistant.rules.common.places import FindPlace
from assistant.rules.common.sequence import is_last_phase
from assistant.rules.common.shifts import Shift
from assistant.setting import Changes
from assistant.units import PARADROP, Unit
from protocol.prompts import Mark, Note
from protocol.views import Entry

MOST_SOVIET_STRIKES = 3


class Budapest(ColdWarBattles):
    # Overt intervention calls for 19.0, and nobody jumps without it, so that rule is no choice of its own here.
    switches = (*OPTIONS, *(switch for switch in ColdWarBattles.switches if switch != PARATROOPERS), *RULINGS)
    stacking_case = "7.9"

    # The sequence of play

    def before_set_up(self, position: Position) -> Iterator[Step]:
        yield from (SizeMap(), city.FindCity())
        yield FindPlace(NORTH_EDGE, "where the 2nd Guards enter (16.25).")
        yield FindPlace(EAST_EDGE, "which edges are the east and the west (16.25).")

    def before_deploying(self, position: Position, side: str) -> Iterable[Step]:
        return [rising.FirstPicks()] * (side == HUNGARIAN)

    def random_event(self, position: Position) -> Iterable[Step]:
        return losses.ShowLostHeadquarters(), EventRoll()

    def before_reinforcing(self, position: Position) -> Iterator[Step]:
        yield losses.ShowLostHeadquarters()
        yield from air.air_steps(position)
        if position.state.phasing == HUNGARIAN and not position.count(rising.PICKED):
            yield from [victory.FindLandmarks()] * (position.state.turn == 1)
            yield rising.Recruit()

    def phase_ends(self, play: Play) -> None:
        if play.state.phase == SET_UP_PHASE:
            victory.pay_for_nato(play)
        elif is_last_phase(play.now) and play.now.is_on(QUICK_GAME):
            play.push(victory.QuickEnd())

    def reminders(self, position: Position) -> Iterator[Note]:
        jumpers = [unit for unit in position.units_in(PARADROP) if self.may_drop(position, unit)]
        if jumpers and (position.state.phasing, position.state.phase) == (HUNGARIAN, MOVEMENT):
            yield Note("16.15", f"Units of the 82nd Airborne that may still jump: {len(jumpers)}.")

    def before_verdict(self) -> Iterable[Step]:
        return victory.before_verdict()

    def is_called_off(self, position: Position, force_id: str) -> bool:
        comes = {SPECIAL_OPERATIONS: nato_intervenes(position), AIRBORNE: is_overt(position)}
        return not comes.get(force_id, True)

    def placement(self, position: Position, unit: Unit) -> Placement:
        return rising.placement(position, unit)

    # The map

    def map_changes(self, position: Position) -> Changes:
        printed = position.known.board.terrain
        laid = {label: city.ground(position, label) for label in city.tapped(position)}
        laid |= dict.fromkeys(rubble(position), RUBBLE)
        return frozenset((terrain_key(label), name) for label, name in laid.items() if name and name != printed(label))

    def ground(self, position: Position, label: Hex) -> str | None:
        return city.ground(position, label)

    def objectives(self, position: Position) -> Iterable[Mark]:
        return *victory.marks(position), *(Mark("hexes", (label,), "bad", RUBBLE) for label in sorted(rubble(position)))

    # Movement

    def entries(self, position: Position, unit: Unit) -> Mapping[Hex, Cost] | None:
        return entry.entries(position, unit)

    def spanned(self, position: Position, unit: Unit) -> Collection[Hex]:
        return engineers.spanned(position, unit)

    def before_moving(self, play: Play, unit: Unit, end: Hex) -> None:
        engineers.hold_for(play, unit, end)

    def mover_bar(self, position: Position, unit: Unit) -> Note | None:
        return engineers.mover_bar(position, unit)

    def controls(self, position: Position, label: Hex) -> Maybe:
        """8.3, 16.31"""
        return ~city.is_objective(position, label)

    def holds(self, position: Position, label: Hex, count: int) -> Maybe:
        return stacking.holds(position, label, count)

    def stacking_bar(self, position: Position, label: Hex, units: Sequence[Unit]) -> Note | None:
        return stacking.stacking_bar(position, label, units)

    def closed_hexes(self, position: Position) -> Collection[Hex]:
        return city.closed_embassies(position)

    def is_airmobile(self, position: Position, unit: Unit) -> bool:
        """16.19, 16.28 Every US unit is of the 82nd Airborne or of the special forces."""
        return unit.nation == AMERICAN or (unit.nation == SOVIET and unit.face.type in (PARACHUTE, SPECIAL_FORCES))

    def may_drop(self, position: Position, unit: Unit) -> bool:
        """16.20, 16.29"""
        return unit.nation == AMERICAN and unit.location == PARADROP and is_overt(position)

    def landing_modifiers(self, position: Position, unit: Unit) -> Sequence[tuple[int, Note]]:
        return ((1, Note("19.6", "A US unit in Budapest")),)

    # Combat

    def air_kinds(self, position: Position, side: str) -> Sequence[Air]:
        return air.air_kinds(position, side)

    def tac_supports(self, position: Position, side: str) -> bool:
        return side != SOVIET

    def most_strikes(self, side: str) -> int | None:
        return MOST_SOVIET_STRIKES if side == SOVIET else None

    def most_gunships(self, position: Position, side: str) -> int | None:
        return air.MOST_ROLLED if is_overt(position) else air.SOVIET_HELICOPTERS

    def scouts_by_air(self, side: str) -> bool:
        return side != SOVIET

    def has_poor_fire_control(self, nation: str) -> bool:
        return nation == SOVIET

    def is_artillery(self, unit: Unit) -> bool:
        """16.34"""
        return unit.nation != ARMY and super().is_artillery(unit)

    def named_backs(self, unit: Unit) -> Mapping[str, str]:
        """A dummy is taken off when it is seen, as a unit with no defense is (14.4)."""
        return {f"0-0-{unit.allowance}": "Dummy"} if is_headquarters(unit) else {}

    def splits_fire(self, unit: Unit) -> bool:
        """16.18"""
        return unit.nation == AMERICAN

    def support_bar(self, position: Position, gun: Unit, supported: Sequence[Unit]) -> Note | None:
        return commands.support_bar(position, gun, supported)

    def air_support_bar(self, position: Position, supported: Sequence[Unit]) -> Note | None:
        return commands.air_support_bar(supported)

    def mobile_bar(self, combat: Combat) -> Note | None:
        position = combat.position
        is_objective = any(city.is_objective(position, label).surely for label in combat.hexes)
        return (
            position.citing(MOBILE_AGAINST_OBJECTIVES)
            if is_objective and not position.is_on(MOBILE_AGAINST_OBJECTIVES)
            else None
        )

    def shifts(self, combat: Combat) -> Iterable[Shift]:
        return commands.shifts(combat)

    def after_attack(self, combat: Combat) -> Iterable[Step]:
        return aftermath(combat)

    # The score and the record

    def keep_up(self, play: Play) -> None:
        victory.pay_for_nato(play)

    def count_loss(self, play: Play, unit: Unit) -> None:
        losses.count_loss(play, unit)

    def holdings(self, position: Position, side: str) -> Iterable[Holding]:
        return victory.holdings(position, side)

    def ledgers(self, position: Position) -> dict[str, Ledger]:
        return super().ledgers(position) | {RUBBLE: Ledger("Hexes in rubble", lists_hexes=True)}

    def ledger_entries(self, position: Position) -> Iterator[Entry]:
        if labels := tuple(sorted(rubble(position))):
            yield Entry("Hexes in rubble", str(len(labels)), "16.32", marks=(Mark("hexes", labels, "warn"),))


RULES = Budapest
