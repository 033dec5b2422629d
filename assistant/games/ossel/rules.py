"""The exclusive rules of Crossing the Ossel, numbered as in its leaflet."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from assistant.engine.position import Position, remembered, remembered_while, the_map
from assistant.engine.rules import UNSUPPLIED
from assistant.hexes import Hex
from assistant.labels import tidy_label
from assistant.rules.common.combat import enemy_hexes
from assistant.rules.common.costs import Cost, river_kind
from assistant.rules.common.hooks import Way
from assistant.rules.modern_battles.hooks.movement import FALLING_BACK
from assistant.rules.modern_battles.objectives import Objective
from assistant.rules.modern_battles.reinforcements import entry_costs, entry_hexes
from assistant.rules.modern_battles.standard import Standard
from assistant.rules.modern_battles.zones import barred_hexes
from assistant.setting import Ground
from assistant.supply import Network, Supply, SupplyLine
from assistant.units import Strength, Unit
from protocol.prompts import Note
from protocol.views import Entry

FORDS_UP_TO = 8


class Ossel(Standard):
    has_exits = False  # 14.0
    supply_case = "15.1"
    victory_case = "16.4"

    def step_bar(self, position: Position, unit: Unit, ground: Ground, way: Way) -> Note | None:
        if way in FALLING_BACK and river_kind(ground) == "river" and unit.allowance > FORDS_UP_TO:
            return Note("12.2", f"Only units with an allowance of {FORDS_UP_TO} or less may retreat across the river.")
        return None

    def entries(self, position: Position, unit: Unit) -> Mapping[Hex, Cost]:
        """13.22"""
        return entry_costs(position, unit, entry_hexes(position, unit, towards_friends=False))

    def supply_line(self, position: Position, unit: Unit) -> SupplyLine:
        return _supply(position, unit.side).line(unit.location)

    def allowance(self, position: Position, unit: Unit) -> int:
        """15.3"""
        return unit.allowance // 2 if UNSUPPLIED in unit.marks else unit.allowance

    def strength(self, position: Position, unit: Unit) -> tuple[Strength, Note | None]:
        if UNSUPPLIED in unit.marks:
            return replace(unit.strength, attack=unit.strength.attack // 2), Note("15.3", "halved for lack of supply")
        return unit.strength, None

    def fire_bar(self, position: Position, gun: Unit, defenders: Sequence[Unit]) -> Note | None:
        return Note("15.3", f"{position.name_at(gun)} is out of supply.") if UNSUPPLIED in gun.marks else None

    def holding(self, position: Position, side: str, objective: Objective, points: int) -> Entry:
        line = _supply(position, side).line(objective.hexes[0])
        if line.open:
            return super().holding(position, side, objective, points)
        return Entry(f"Holds {objective.name}, but its supply {line.text}", "0", "16.4", "bad", (objective.mark,))


@remembered
def _supply(position: Position, side: str) -> Supply:
    """15.2"""
    kept_open = position.stacks.keys() - enemy_hexes(position, side)
    blocked = {label: why for label, why in barred_hexes(position, side).items() if label not in kept_open}
    return _network(position, side).supply(blocked)


@remembered_while(the_map)
def _network(position: Position, side: str) -> Network:
    """15.1"""
    setting, special = position.setting, position.scenario.special

    def across_country(one: Hex, other: Hex) -> bool | None:
        crossing = setting.crossings(one).get(other)
        return crossing is not None and setting.decide(crossing, lambda ground: river_kind(ground) != "river")

    def along_road(one: Hex, other: Hex) -> bool | None:
        return setting.board.has("road", one, other) and across_country(one, other)

    sources = map(tidy_label, special.section("supply_sources").texts(side))
    return Network(setting.board, sources, special.whole("supply_length"), across_country, along_road)


RULES = Ossel
