"""A game with no exclusive rules, won on points for objectives and for enemy units. A folder of TOML plays by these."""

from collections.abc import Iterator

from assistant.engine.play import Play
from assistant.engine.position import Position, remembered_while, the_map
from assistant.engine.rules import Ledger
from assistant.labels import tidy_label
from assistant.rules.common.scoring import leader_words
from assistant.rules.modern_battles.objectives import Objective, holder_ledgers, take_occupied
from assistant.rules.modern_battles.system import ModernBattles
from assistant.units import ELIMINATED
from protocol.prompts import Mark
from protocol.views import Entry, SideScore


class Standard(ModernBattles):
    victory_case = "4.0"
    special_keys = (*ModernBattles.special_keys, "objectives", "points_for_a_unit")

    def holding(self, position: Position, side: str, objective: Objective, points: int) -> Entry:
        return Entry(f"Holds {objective.name}", str(points), self.victory_case, "good", (objective.mark,))

    def phase_ends(self, play: Play) -> None:
        take_occupied(play, _objectives(play.now), self.victory_case)

    def ledgers(self, position: Position) -> dict[str, Ledger]:
        return super().ledgers(position) | holder_ledgers(position, _objectives(position))

    def objectives(self, position: Position) -> Iterator[Mark]:
        return (objective.held_mark(position) for objective in _objectives(position))

    def side_scores(self, position: Position) -> Iterator[SideScore]:
        for side in position.all_sides:
            entries = tuple(self._points(position, side))
            points = sum(int(entry.value) for entry in entries) + position.adjustment(side)
            yield SideScore(side, position.side_name(side), points, entries)

    def verdict(self, position: Position, verb: str) -> str:
        return f"{leader_words({side.name: side.points or 0 for side in self.side_scores(position)}, verb)} points."

    def _points(self, position: Position, side: str) -> Iterator[Entry]:
        for objective, points in _objectives(position).items():
            if objective.holder(position) == side:
                yield self.holding(position, side, objective, points)
        each = position.scenario.special.whole("points_for_a_unit", 0)
        for unit in position.units_in(ELIMINATED) if each else ():
            if unit.side != side:
                yield Entry(f"Eliminated {position.name(unit)}", str(each), self.victory_case, "good")


@remembered_while(the_map)
def _objectives(position: Position) -> dict[Objective, int]:
    """Each with its points. A position may bring a map of its own, which lacks some."""
    listed = {}
    for entry in position.scenario.special.sections("objectives"):
        holder = entry.name("holder", position.all_sides)
        listed[Objective(entry.text("name"), (tidy_label(entry.text("hex")),), holder)] = entry.whole("points")
    return {objective: points for objective, points in listed.items() if objective.hexes[0] in position.board}


RULES = Standard
