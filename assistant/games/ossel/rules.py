"""The exclusive rules of Crossing the Ossel, numbered as in its leaflet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.rules import UNSUPPLIED, Ledger
from assistant.hexes import Hex
from assistant.labels import tidy_label
from assistant.rules.modern_battles.costs import Cost, river_kind
from assistant.rules.modern_battles.hooks.movement import FALLING_BACK, Way
from assistant.rules.modern_battles.objectives import Objective, holder_ledgers, take_occupied
from assistant.rules.modern_battles.reinforcements import entry_costs, entry_hexes
from assistant.rules.modern_battles.scoring import leader_words
from assistant.rules.modern_battles.system import ModernBattles
from assistant.rules.modern_battles.zones import barred_hexes, enemy_hexes
from assistant.setting import Ground
from assistant.supply import Supply, SupplyLine, SupplyRule
from assistant.units import ELIMINATED, Strength, Unit
from protocol.prompts import Mark, Note
from protocol.views import Entry, SideScore

FORDS_UP_TO = 8


class Ossel(ModernBattles):
    has_exits = False  # 14.0
    supply_case = "15.1"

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

    def phase_ends(self, play: Play) -> None:
        take_occupied(play, _objectives(play.now), "16.4")

    def ledgers(self, position: Position) -> dict[str, Ledger]:
        return super().ledgers(position) | holder_ledgers(position, _objectives(position))

    def objectives(self, position: Position) -> Iterator[Mark]:
        return (objective.held_mark(position) for objective in _objectives(position))

    def side_scores(self, position: Position) -> Iterator[SideScore]:
        for side in position.all_sides:
            entries = tuple(_points(position, side))
            points = sum(int(entry.value) for entry in entries) + position.adjustment(side)
            yield SideScore(side, position.side_name(side), points, entries)

    def verdict(self, position: Position, verb: str) -> str:
        return f"{leader_words({side.name: side.points or 0 for side in self.side_scores(position)}, verb)} points."


@remembered
def _supply(position: Position, side: str) -> Supply:
    """15.1, 15.2"""
    setting, special = position.setting, position.scenario.special

    def across_country(one: Hex, other: Hex) -> bool | None:
        crossing = setting.crossings(one).get(other)
        return crossing is not None and setting.decide(crossing, lambda ground: river_kind(ground) != "river")

    def along_road(one: Hex, other: Hex) -> bool | None:
        return position.board.has("road", one, other) and across_country(one, other)

    kept_open = position.stacks.keys() - enemy_hexes(position, side)
    blocked = {label: why for label, why in barred_hexes(position, side).items() if label not in kept_open}
    sources = frozenset(map(tidy_label, special.section("supply_sources").texts(side)))
    return Supply(
        position.board, SupplyRule(sources, special.whole("supply_length"), across_country, along_road, blocked)
    )


def _objectives(position: Position) -> dict[Objective, int]:
    """Each with its points."""
    listed = {
        Objective(entry.text("name"), (tidy_label(entry.text("hex")),), entry.text("holder")): entry.whole("points")
        for entry in position.scenario.special.sections("objectives")
    }
    return {objective: points for objective, points in listed.items() if objective.hexes[0] in position.board}


def _points(position: Position, side: str) -> Iterator[Entry]:
    for objective, points in _objectives(position).items():
        if objective.holder(position) == side:
            line, marks = _supply(position, side).line(objective.hexes[0]), (objective.mark,)
            if line.open:
                yield Entry(f"Holds {objective.name}", str(points), "16.4", "good", marks)
            else:
                yield Entry(f"Holds {objective.name}, but its supply {line.text}", "0", "16.4", "bad", marks)
    each = position.scenario.special.whole("points_for_a_unit")
    for unit in position.units_in(ELIMINATED):
        if unit.side != side:
            yield Entry(f"Eliminated {position.name(unit)}", str(each), "16.4", "good")


RULES = Ossel
