"""Jerusalem's exclusive rules, 11.0 to 23.35."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import SUPPRESSED, Attack, Judgement, Ledger
from assistant.engine.state import Step
from assistant.facts import Need
from assistant.games.jerusalem import (
    attacks,
    bridges,
    command,
    fire_plan,
    home_defense,
    places,
    retreats,
    rulings,
    scopus,
    terrain,
    victory,
)
from assistant.games.jerusalem.armies import ISRAELI, is_home_defense
from assistant.games.jerusalem.places import hexes_of
from assistant.games.jerusalem.terrain import stack_limit
from assistant.hexes import Hex
from assistant.labels import split_label
from assistant.maybe import Maybe, all_of
from assistant.rules.common.combat import enemy_hexes
from assistant.rules.common.costs import FREE, Cost, off_road
from assistant.rules.common.hooks import Way
from assistant.rules.common.marks import COMBAT, MOVEMENT
from assistant.rules.common.places import FindPlace
from assistant.rules.common.shifts import Shift, left
from assistant.rules.modern_battles.bridges import FindBridges, NameBridge, bridge_ledgers
from assistant.rules.modern_battles.combat import Combat
from assistant.rules.modern_battles.reinforcements import scheduled_hexes
from assistant.rules.modern_battles.results import apply_result
from assistant.rules.modern_battles.rulings import RETREAT_OUTWARD
from assistant.rules.modern_battles.system import ModernBattles
from assistant.rules.modern_battles.zones import barred_hexes
from assistant.setting import Ground
from assistant.units import Unit
from protocol.prompts import Mark, Note
from protocol.views import SideScore

STRONGPOINTS = {places.OLD_CITY: "The Old City", places.SCOPUS: "Mount Scopus"}
STRONGPOINT_SHIFT, CITY_SHIFT = 4, 3
GALILEE = 10
"""Uri's brigade appears in a column before this one, if Afulia is blocked (13.0)."""


class Jerusalem(ModernBattles):
    switches = (*(switch for switch in ModernBattles.switches if switch is not RETREAT_OUTWARD), *rulings.RULINGS)
    badges = (*ModernBattles.badges, SUPPRESSED)
    errands = (bridges.BlowBridge(), NameBridge())
    has_exits = False
    stacking_case = "11.1"
    measure = "levels of victory"
    air_lot = fire_plan.AIRSTRIKE

    def before_set_up(self, position: Position) -> Iterator[Step]:
        yield from (FindPlace(places.EAST_BANK), places.TraceJordan(), FindBridges(places.BRIDGES))
        yield FindPlace(places.ISRAEL, "Jordanian units get no benefit from roads in Israel (16.1).")
        yield FindPlace(places.TEL_AVIV, "the defense of Tel Aviv, and Jordan's victory on entering it (16.2, 23.16).")
        yield FindPlace(places.COAST, "Jordan's victory after two turns on the coast (23.16).")

    def before_movement(self, position: Position) -> Iterable[Step]:
        # Players who skipped the east bank or Tel Aviv may have entered it since.
        return places.TraceJordan(), home_defense.ManTelAviv()

    def before_combat(self, position: Position) -> Iterable[Step]:
        return home_defense.ManTelAviv(), fire_plan.PlanFire()

    def reminders(self, position: Position) -> Iterator[Note]:
        if position.state.phase == MOVEMENT:
            yield from command.reminders(position)
        yield from scopus.reminders(position)

    def left_undone(self, position: Position) -> Iterable[Note]:
        return fire_plan.unfired(position)

    def phase_ends(self, play: Play) -> None:
        play.unmark(play.state.units.values(), SUPPRESSED)
        victory.take_stock(play)

    def entries(self, position: Position, unit: Unit) -> Mapping[Hex, Cost]:
        """13.0. The brigade appears, and then moves with its whole allowance."""
        barred = barred_hexes(position, unit.side)
        if places.AFULIA not in barred:
            return dict.fromkeys(sorted(scheduled_hexes(position, unit) - enemy_hexes(position, unit.side)), FREE)
        north = [label for label in position.board.neighbours if split_label(label)[1] < GALILEE]
        empty = [label for label in north if label not in barred and label not in position.stacks]
        return {label: FREE for label in empty if position.setting.in_place(label, places.ISRAEL).possibly}

    def mover_bar(self, position: Position, unit: Unit) -> Note | None:
        return command.mover_bar(position, unit)

    def regions(self, position: Position, unit: Unit) -> Mapping[str, Collection[Hex]]:
        return terrain.regions(position, unit)

    def hex_cost(self, position: Position, unit: Unit, ground: Ground) -> Cost:
        """16.1"""
        return super().hex_cost(position, unit, off_road(ground) if places.ISRAEL in ground.layers else ground)

    def step_bar(self, position: Position, unit: Unit, ground: Ground, way: Way) -> Note | None:
        return terrain.step_bar(unit, ground, way)

    def halts(self, position: Position, unit: Unit) -> Collection[Hex]:
        return {end for bridge in bridges.standing(position) for end in bridge} if unit.side == ISRAELI else ()

    def entered(self, play: Play, unit: Unit, path: Sequence[Hex], way: Way) -> None:
        if way is Way.MOVE:
            command.activate(play, unit)
            play.push(bridges.OfferToBlow(unit.id))
        victory.capture(play, unit, path)

    def controls(self, position: Position, unit: Unit, label: Hex) -> Maybe:
        return terrain.controls(position, unit, label)

    def stack_size(self, unit: Unit) -> int:
        return terrain.stack_size(unit)

    def stack_limit(self, unit: Unit, label: Hex, terrain: str) -> int:
        return stack_limit(unit, label, terrain)

    def sheds_when_squeezed(self, position: Position) -> bool:
        return position.is_on(rulings.SQUEEZE_KILLS)

    def retreats_outward(self, position: Position) -> bool:
        return not position.is_on(rulings.HEXES_ENTERED)

    def retreat_priority(self, position: Position, unit: Unit, start: Hex, end: Hex) -> tuple[int, int]:
        return retreats.priority(position, unit, start, end)

    def may_retreat_by(self, position: Position, unit: Unit, route: Sequence[Hex]) -> Maybe:
        return retreats.within_the_limit(position, route)

    def retreat_fault(self, position: Position, unit: Unit) -> Note | None:
        return retreats.FAULT

    def must_fight(self, position: Position, attacker: Unit, defender: Unit) -> Maybe:
        return attacks.must_fight(position, attacker, defender)

    def attacker_bar(self, position: Position, unit: Unit, defenders: Sequence[Unit]) -> Note | None:
        return attacks.attacker_bar(position, unit, defenders)

    def attack_bars(self, combat: Combat) -> Iterable[Note]:
        return fire_plan.attack_bars(combat)

    def attack_rulings(self, combat: Combat) -> Iterator[Note]:
        return attacks.deciding_rulings(combat)

    def attack_needs(self, combat: Combat) -> Iterable[Need]:
        return all_of(attacks.can_get_at(combat.position, unit, combat.defenders) for unit in combat.attackers).needs

    def promised_fire(self, position: Position, defenders: Sequence[Unit]) -> Attack | None:
        return fire_plan.promised(position, defenders)

    def fire_bar(self, position: Position, gun: Unit, defenders: Sequence[Unit]) -> Note | None:
        in_old_city = any(defender.location == places.OLD_CITY for defender in defenders)
        return Note("19.33", "No gun fires in defense of the Old City.") if in_old_city else None

    def air_fire_bar(self, position: Position, defenders: Sequence[Unit]) -> Note | None:
        return Note("17.22", "Airstrikes give no final protective fire.")

    def air_points(self, position: Position, side: str) -> int:
        markers = int(self.scenario.special.texts("airstrikes")[position.state.turn - 1])
        return fire_plan.AIRSTRIKE * markers if side == ISRAELI else 0

    def active_turns(self, position: Position, side: str) -> int | None:
        return None if position.is_on(rulings.FREE_CHOICE_OF_TABLE) else 0

    def hex_shift(self, position: Position, defender: Unit) -> Shift | None:
        label = defender.location
        if label in STRONGPOINTS:
            return Shift(STRONGPOINT_SHIFT, (Note("19.31", f"{STRONGPOINTS[label]}: {left(STRONGPOINT_SHIFT)}"),))
        in_tel_aviv = label in hexes_of(position, places.TEL_AVIV)
        return Shift(CITY_SHIFT, (Note("16.21", f"Tel Aviv: {left(CITY_SHIFT)}"),)) if in_tel_aviv else None

    def carry_out(self, play: Play, combat: Combat, result: str, die: int) -> None:
        standing = filter(is_home_defense, combat.defenders) if result in home_defense.STANDS_THROUGH else ()
        apply_result(play, combat, result, list(standing))
        retreats.lose_the_rooted(play)
        scopus.open_the_way(play, combat, result)

    def judge(self, position: Position, attack: Attack, die: int | None) -> Judgement:
        return super().judge(*home_defense.with_home_defense(position, attack), die)

    def ledgers(self, position: Position) -> dict[str, Ledger]:
        own = victory.ledgers(position) | bridge_ledgers(position, bridges.FATES) | command.ledgers(position)
        return super().ledgers(position) | own | (fire_plan.LEDGERS if position.state.phase == COMBAT else {})

    def objectives(self, position: Position) -> Iterable[Mark]:
        return victory.objectives(position)

    def side_scores(self, position: Position) -> Iterable[SideScore]:
        return victory.side_scores(position)

    def verdict(self, position: Position, verb: str) -> str | None:
        return victory.verdict(position, verb)


RULES = Jerusalem
