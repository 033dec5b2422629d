"""Bundeswehr's exclusive rules, 11.0 to 18.38."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from assistant.engine.options import Cite
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Ledger
from assistant.engine.state import Step
from assistant.games.bundeswehr import air, cities, demolition, exhaustion, nuclear, rulings, victory
from assistant.games.bundeswehr.armies import BRITISH, GERMAN, NATO, SOVIET
from assistant.games.bundeswehr.detonation import SHOCKED, interphase, shock_bar
from assistant.games.bundeswehr.exhaustion import is_exhausted
from assistant.hexes import Hex
from assistant.maybe import Maybe, known
from assistant.rules.common.combat import enemy_hexes
from assistant.rules.common.costs import FREE, Cost
from assistant.rules.common.hooks import Way
from assistant.rules.common.marks import MOVEMENT
from assistant.rules.common.places import FindPlace
from assistant.rules.common.sequence import is_last_phase
from assistant.rules.modern_battles.air import GiveAir
from assistant.rules.modern_battles.bridges import FindBridges, blown, bridge_ledgers, bridge_name
from assistant.rules.modern_battles.combat import Combat
from assistant.rules.modern_battles.hooks.movement import FALLING_BACK
from assistant.rules.modern_battles.marks import air_key
from assistant.rules.modern_battles.objectives import take, take_occupied
from assistant.rules.modern_battles.system import ModernBattles
from assistant.rules.modern_battles.zones import enemy_zones
from assistant.setting import Changes, Ground
from assistant.units import Face, Strength, Unit
from protocol.prompts import Mark, Note
from protocol.views import Entry, SideScore

SOVIET_FIRST_TURN = 6
SLOW_STARTS = {
    SOVIET: f"Soviet units have only {SOVIET_FIRST_TURN} MP in this turn.",
    NATO: "The British have half their MP in this turn.",
}
DIVISIONAL_TROOPS, THEIR_BRIGADE = "divisional-troops", "1317"
SECOND_GROUPS = ("reserve-7", "recon-9")
ENEMY_ZONE = "enemy-zone"


class Bundeswehr(ModernBattles):
    switches = (*ModernBattles.switches, *rulings.SWITCHES)
    badges = (*ModernBattles.badges, SHOCKED)
    measure = "levels of victory"
    errands = (demolition.ReachBridge(),)

    def before_set_up(self, position: Position) -> Iterator[Step]:
        yield from (FindPlace(name) for name in self.game.places)
        if not is_exhausted(position):
            yield FindBridges()

    def before_deploying(self, position: Position, side: str) -> Iterable[Step]:
        return [exhaustion.ContactRoll()] if side == NATO and is_exhausted(position) else []

    def set_up_breaches(self, position: Position, side: str) -> Iterable[Note]:
        return exhaustion.set_up_breaches(position) if side == NATO and is_exhausted(position) else ()

    def before_turn(self, position: Position) -> Iterable[Step]:
        return interphase(position)

    def before_movement(self, position: Position) -> Iterator[Step]:
        yield air.SupremacyRoll()
        due = {
            force.id for force in self.scenario.forces_of(position.state.phasing) if force.turn == position.state.turn
        }
        if DIVISIONAL_TROOPS in due:
            yield Cite(position.citing(rulings.TROOPS_FROM_THE_WEST))
        if due.intersection(SECOND_GROUPS):
            yield Cite(position.citing(rulings.GROUP_EACH_TURN))

    def before_combat(self, position: Position) -> Iterable[Step]:
        """For players who have caught up to this phase, and so missed the roll."""
        return air.SupremacyRoll(), GiveAir()

    def reminders(self, position: Position) -> Iterator[Note]:
        if position.state.phase == MOVEMENT and self._starts_slowly(position):
            yield Note("18.17", SLOW_STARTS[position.state.phasing])

    def phase_ends(self, play: Play) -> None:
        take_occupied(play, cities.cities(play.now), cities.case(play.now))
        if is_last_phase(play.now):
            play.unmark(play.state.units.values(), SHOCKED)

    def is_called_off(self, position: Position, force_id: str) -> bool:
        return force_id in SECOND_GROUPS and not position.is_on(rulings.GROUP_EACH_TURN)

    def entries(self, position: Position, unit: Unit) -> Mapping[Hex, Cost]:
        if (
            unit.force == DIVISIONAL_TROOPS
            and not position.is_on(rulings.TROOPS_FROM_THE_WEST)
            and THEIR_BRIGADE in position.board
        ):
            return dict.fromkeys(position.board.grid.around([THEIR_BRIGADE], 1) - enemy_hexes(position, NATO), FREE)
        return super().entries(position, unit)

    def allowance(self, position: Position, unit: Unit) -> int:
        """18.17"""
        if self._starts_slowly(position) and unit.nation == SOVIET:
            return min(unit.allowance, SOVIET_FIRST_TURN)
        if self._starts_slowly(position) and unit.nation == BRITISH:
            return unit.allowance // 2
        return unit.allowance

    def mover_bar(self, position: Position, unit: Unit) -> Note | None:
        return shock_bar(position, unit)

    def regions(self, position: Position, unit: Unit) -> Mapping[str, Collection[Hex]]:
        return {ENEMY_ZONE: enemy_zones(position, NATO)} if is_exhausted(position) and exhaustion.is_spent(unit) else {}

    def hex_cost(self, position: Position, unit: Unit, ground: Ground) -> Cost:
        """18.17, 18.26"""
        if (
            unit.nation == SOVIET
            and "road" in ground.layers
            and position.state.turn <= self.scenario.special.whole("slow_road_turns", 0)
        ):
            return Cost.of(1)
        return super().hex_cost(position, unit, ground)

    def step_bar(self, position: Position, unit: Unit, ground: Ground, way: Way) -> Note | None:
        if ENEMY_ZONE in ground.layers and way not in FALLING_BACK:
            return Note("18.37", "A unit with no strength left may not enter a Soviet zone of control.")
        return shock_bar(position, unit) if way is Way.ADVANCE else None

    def map_changes(self, position: Position) -> Changes:
        return super().map_changes(position) | demolition.cut_roads(position)

    def halts(self, position: Position, unit: Unit) -> Collection[Hex]:
        return {end for bridge in demolition.wired(position) for end in bridge} if unit.side == SOVIET else ()

    def entered(self, play: Play, unit: Unit, path: Sequence[Hex], way: Way) -> None:
        take(play, unit, path, cities.cities(play.now), cities.case(play.now))
        if unit.side == SOVIET:
            demolition.offer_demolition(play, path)

    def controls(self, position: Position, unit: Unit, label: Hex) -> Maybe:
        return known(SHOCKED not in unit.marks)

    def must_fight(self, position: Position, attacker: Unit, defender: Unit) -> Maybe:
        excused = is_exhausted(position) and exhaustion.would_soak_off(position, attacker, defender)
        return known(SHOCKED not in attacker.marks and not excused)

    def attacker_bar(self, position: Position, unit: Unit, defenders: Sequence[Unit]) -> Note | None:
        return shock_bar(position, unit)

    def attack_bars(self, combat: Combat) -> Iterable[Note]:
        return exhaustion.soak_off_bars(combat) if is_exhausted(combat.position) else ()

    def attack_rulings(self, combat: Combat) -> Iterator[Note]:
        position = combat.position
        had_air = combat.attack.air_fpf or position.count(air_key(combat.defending_sides[0]))
        if had_air and not combat.by_guns_alone and not air.has_supremacy(position):
            yield position.citing(rulings.NO_DEFENSIVE_AIR)

    def air_fire_bar(self, position: Position, defenders: Sequence[Unit]) -> Note | None:
        barred = air.has_supremacy(position) or position.is_on(rulings.NO_DEFENSIVE_AIR)
        return Note("17.13", "Air points may only barrage.") if barred else None

    def air_points(self, position: Position, side: str) -> int | None:
        return (
            air.supremacy_points(position, side) if air.has_supremacy(position) else super().air_points(position, side)
        )

    def strength(self, position: Position, unit: Unit) -> tuple[Strength, Note | None]:
        return exhaustion.worn(unit) if is_exhausted(position) else (unit.strength, None)

    def set_aside(self, position: Position, face: Face) -> Sequence[str]:
        return exhaustion.set_aside(position, face) if is_exhausted(position) else ()

    def mixes_behind(self, position: Position, face: Face) -> Sequence[Face]:
        return [face, *filter(None, [exhaustion.fresh_face(face)])] if is_exhausted(position) else [face]

    def table_for_each_attack(self) -> bool:
        return self.scenario.special.flag("table_for_each_attack", False)

    def active_turns(self, position: Position, side: str) -> int | None:
        """16.0"""
        return None if side == SOVIET or self.table_for_each_attack() else super().active_turns(position, side)

    def active_bar(self, combat: Combat) -> Note | None:
        if is_exhausted(combat.position):
            is_led = any(map(exhaustion.is_shock_troop, combat.attackers))
            return None if is_led else Note("18.37", 'The Active table needs a British or "N" line unit in the attack.')
        if self.table_for_each_attack() and any(unit.nation == GERMAN for unit in combat.attackers):
            return Note("18.26", "An attack with West Germans in it uses the Mobile table.")
        return None

    def lost_first(self, combat: Combat, unit: Unit) -> Note | None:
        is_first = is_exhausted(combat.position) and exhaustion.is_fresh(unit)
        return Note("18.37", 'British and "N" units are lost before any others.') if is_first else None

    def ledgers(self, position: Position) -> dict[str, Ledger]:
        own = cities.ledgers(position) | bridge_ledgers(position, demolition.FATES) | air.ledgers(position)
        return super().ledgers(position) | own | dict(nuclear.ledgers(position))

    def ledger_entries(self, position: Position) -> Iterator[Entry]:
        yield from nuclear.stock_entries(position)
        for bridge in blown(position):
            yield Entry(bridge_name(bridge).capitalize(), "Blown", "12.23", marks=(Mark("hexes", bridge, "bad"),))

    def before_verdict(self) -> Iterable[Step]:
        return map(cities.WhoHolds, self.game.places)

    def objectives(self, position: Position) -> Iterable[Mark]:
        return victory.objectives(position)

    def side_scores(self, position: Position) -> Iterable[SideScore]:
        return victory.side_scores(position)

    def verdict(self, position: Position, verb: str) -> str | None:
        return victory.verdict(position, verb)

    def _starts_slowly(self, position: Position) -> bool:
        return position.state.turn == 1 and self.scenario.special.flag("slow_start", False)


RULES = Bundeswehr
