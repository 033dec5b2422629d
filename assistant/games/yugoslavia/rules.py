"""Yugoslavia's exclusive rules, 11.0 to 20.0."""

from collections.abc import Iterable, Iterator, Sequence

from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.games.yugoslavia import civil_war, rulings, victory, zagreb
from assistant.games.yugoslavia.air import AirRoll
from assistant.games.yugoslavia.nations import NATO, YUGOSLAV
from assistant.hexes import Hex
from assistant.maybe import Maybe, known
from assistant.rules.common.combat import adjacent
from assistant.rules.common.costs import FREE, Cost, chart_cost, route_of
from assistant.rules.common.hooks import Way
from assistant.rules.common.places import FindPlace
from assistant.rules.common.shifts import Shift
from assistant.rules.modern_battles.combat import Combat, in_range
from assistant.rules.modern_battles.hooks.movement import FALLING_BACK
from assistant.rules.modern_battles.system import ModernBattles
from assistant.setting import RIVER, Ground
from assistant.units import Unit
from protocol.prompts import Mark, Note
from protocol.views import SideScore


class Yugoslavia(ModernBattles):
    switches = (*ModernBattles.switches, *rulings.RULINGS)

    def before_set_up(self, position: Position) -> Sequence[Step]:
        return (FindPlace(zagreb.ZAGREB),)

    def before_turn(self, position: Position) -> Sequence[Step]:
        return civil_war.rolls(position)

    def before_combat(self, position: Position) -> Sequence[Step]:
        return (AirRoll(),)

    def reminders(self, position: Position) -> Iterable[Note]:
        return civil_war.reminders(position)

    def hex_cost(self, position: Position, unit: Unit, ground: Ground) -> Cost:
        """15.1, 16.11"""
        harassed = unit.side in position.scenario.special.texts("harassed")
        if harassed:
            ground = ground._replace(layers=ground.layers - {"road"})
        if _is_helicopter(unit):
            by_road = "road" in ground.layers and not position.is_on(rulings.HELICOPTER_IGNORES_ROADS)
            return chart_cost(position.setting, "road") if by_road else Cost.of(1)
        if harassed and ground.terrain == "town" and _is_slowed_by_towns(position, unit):
            return Cost.of(6 if unit.allowance >= 9 else 4)
        if unit.allowance == 4:
            return chart_cost(position.setting, "clear")
        if unit.allowance == 8 and ground.terrain in ("broken", "rough") and not route_of(ground):
            return Cost.of(2)
        return super().hex_cost(position, unit, ground)

    def hexside_cost(self, position: Position, unit: Unit, ground: Ground) -> Cost:
        """12.1, 16.11. There are no bridges."""
        if RIVER not in ground.layers or _is_helicopter(unit):
            return FREE
        if unit.allowance == 4 and not position.is_on(rulings.RIVERS_SLOW_CLIMBERS):
            return Cost.of(1)
        return chart_cost(position.setting, RIVER)

    def step_bar(self, position: Position, unit: Unit, ground: Ground, way: Way) -> Note | None:
        if way in FALLING_BACK and RIVER in ground.layers and unit.allowance not in (4, 8, 30):
            return Note("12.2", "Only units with an allowance of 4, 8 or 30 may retreat across a river.")
        return None

    def ignores_zones(self, unit: Unit) -> bool:
        """16.13"""
        return _is_helicopter(unit)

    def controls(self, position: Position, unit: Unit, label: Hex) -> Maybe:
        return known(not civil_war.is_confused(position))

    def must_fight(self, position: Position, attacker: Unit, defender: Unit) -> Maybe:
        return known(not civil_war.is_confused(position))

    def attacker_bar(self, position: Position, unit: Unit, defenders: Sequence[Unit]) -> Note | None:
        if civil_war.is_confused(position):
            return civil_war.CONFUSION
        if any(_is_helicopter(defender) and not adjacent(position, unit, defender) for defender in defenders):
            return Note("16.12", "Artillery may attack the helicopter only from an adjacent hex.")
        return None

    def attack_bars(self, combat: Combat) -> Iterator[Note]:
        if combat.attack.air and combat.position.state.phasing not in civil_war.patrons(combat.position):
            yield Note("17.0", "The Yugoslavs have no Ground Support, and here no ally to lend them any.")
        elif _borrows_air(combat) and not combat.position.is_on(rulings.AIR_FOR_YUGOSLAVS):
            yield combat.position.citing(rulings.AIR_FOR_YUGOSLAVS)

    def attack_rulings(self, combat: Combat) -> Iterator[Note]:
        if _borrows_air(combat):
            yield combat.position.citing(rulings.AIR_FOR_YUGOSLAVS)
        if combat.by_fire_alone:
            yield combat.position.citing(rulings.FIRE_IS_MOBILE)

    def fire_bar(self, position: Position, gun: Unit, defenders: Sequence[Unit]) -> Note | None:
        name = position.name_at(gun)
        own = [unit for unit in defenders if gun.nation == unit.nation or {gun.nation, unit.nation} <= NATO]
        if not own:
            return Note("20.11", f"{name} may not protect units of that nation.")
        in_reach = [unit for unit in defenders if in_range(position, gun, unit)]
        if in_reach and set(own).isdisjoint(in_reach):
            return Note("20.12", f"{name} has only an ally in range, and must reach a defender of its own nation.")
        return None

    def air_fire_bar(self, position: Position, defenders: Sequence[Unit]) -> Note | None:
        if any(unit.nation != YUGOSLAV for unit in defenders):
            return None
        return Note("20.11", "Yugoslav units have no Ground Support of their own, and an ally's may not protect them.")

    def table_for_each_attack(self) -> bool:
        """19.0"""
        return True

    def fire_is_mobile(self, position: Position) -> bool:
        return position.is_on(rulings.FIRE_IS_MOBILE)

    def hex_shift(self, position: Position, defender: Unit) -> Shift | None:
        return civil_war.uprising(position, defender)

    def exchange_value(self, strength: int) -> int:
        """11.0"""
        return max(strength, 1)

    def before_verdict(self) -> Sequence[Step]:
        return FindPlace(zagreb.ZAGREB), *(zagreb.TraceRoads(side.id) for side in self.scenario.sides)

    def objectives(self, position: Position) -> Iterable[Mark]:
        return zagreb.control_marks(position)

    def side_scores(self, position: Position) -> Iterable[SideScore]:
        return victory.side_scores(position)

    def verdict(self, position: Position, verb: str) -> str | None:
        return victory.verdict(position, verb)


def _is_helicopter(unit: Unit) -> bool:
    return unit.face.type == "helicopter"


def _is_slowed_by_towns(position: Position, unit: Unit) -> bool:
    return unit.allowance != 4 or position.is_on(rulings.TOWNS_SLOW_PARATROOPS)


def _borrows_air(combat: Combat) -> bool:
    return bool(combat.attack.air) and {unit.nation for unit in combat.attackers} == {YUGOSLAV}


RULES = Yugoslavia
