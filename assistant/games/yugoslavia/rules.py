"""Yugoslavia's exclusive rules, 11.0 to 20.0."""

from collections.abc import Sequence

from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.games.yugoslavia import victory
from assistant.games.yugoslavia.air import NATO, SOVIET, AirRoll
from assistant.rules.modern_battles.attacks import in_range
from assistant.rules.modern_battles.hooks import Cost, chart_cost
from assistant.rules.modern_battles.system import ModernBattles
from assistant.setting import Ground, Setting
from assistant.units import Unit
from protocol.prompts import Note
from protocol.views import Score


class Yugoslavia(ModernBattles):
    table_for_each_attack = True  # 19.0

    def exchange_value(self, printed: int) -> int:
        """11.0"""
        return max(printed, 1)

    def hex_cost(self, setting: Setting, unit: Unit, ground: Ground) -> Cost:
        """15.1, 16.11"""
        if _is_helicopter(unit):
            return Cost.of(1)
        if unit.nation == SOVIET and ground.terrain == "town":
            # Paratroops are the only Soviet units under 9, so this must come before 15.13.
            return Cost.of(6 if unit.allowance >= 9 else 4)
        if unit.allowance == 4:
            return chart_cost(setting, "clear")
        if unit.nation == SOVIET:
            ground = ground._replace(layers=ground.layers - {"road"})
        on_route = not ground.layers.isdisjoint(setting.game.legend.routes)
        if unit.allowance == 8 and ground.terrain in ("broken", "rough") and not on_route:
            return Cost.of(2)
        return super().hex_cost(setting, unit, ground)

    def hexside_cost(self, setting: Setting, unit: Unit, ground: Ground) -> Cost:
        """12.1, 16.11. There are no bridges."""
        return chart_cost(setting, "river") if "river" in ground.layers and not _is_helicopter(unit) else Cost(0, 0)

    def retreat_bar(self, unit: Unit, ground: Ground) -> Note | None:
        if "river" in ground.layers and unit.allowance not in (4, 8, 30):
            return Note("12.2", "Only units with an allowance of 4, 8 or 30 may retreat across a river.")
        return None

    def ignores_zones(self, unit: Unit) -> bool:
        """16.13"""
        return _is_helicopter(unit)

    def barrage_bar(self, defender: Unit) -> Note | None:
        if _is_helicopter(defender):
            return Note("16.12", "Artillery may attack the helicopter only from an adjacent hex.")
        return None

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
        if any(unit.nation in {SOVIET, *NATO} for unit in defenders):
            return None
        return Note("20.11", "Yugoslav units have no Ground Support of their own, and NATO's may not protect them.")

    def before_set_up(self) -> tuple[Step, ...]:
        return (victory.FindZagreb(),)

    def before_combat(self) -> tuple[Step, ...]:
        return (AirRoll(),)

    def before_verdict(self) -> tuple[Step, ...]:
        return (
            victory.FindZagreb(),
            *(victory.TraceRoads(side.id) for side in self.scenario.sides),
            victory.NameWinner(),
        )

    def score(self, position: Position) -> Score:
        return victory.score(position)

    def verdict(self, position: Position) -> str:
        return victory.verdict(position, "wins")


def _is_helicopter(unit: Unit) -> bool:
    return unit.face.type == "helicopter"


RULES = Yugoslavia
