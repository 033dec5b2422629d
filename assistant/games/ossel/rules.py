"""The exclusive rules of Crossing the Ossel, numbered as in its leaflet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.rules import UNSUPPLIED
from assistant.engine.state import Step
from assistant.hexes import Hex, tidy_label
from assistant.rules.modern_battles.hooks import river_kind
from assistant.rules.modern_battles.marks import air_key
from assistant.rules.modern_battles.scoring import leader_words
from assistant.rules.modern_battles.system import ModernBattles
from assistant.rules.modern_battles.zones import barred_hexes, enemy_hexes
from assistant.setting import Ground
from assistant.supply import Supply, SupplyLine, SupplyRule
from assistant.units import ELIMINATED, Unit
from protocol.prompts import Mark, Note
from protocol.views import Entry, Score, SideScore

FORDS_UP_TO = 8


@dataclass(frozen=True)
class Objective:
    name: str
    hex: Hex
    points: int
    first_holder: str

    @property
    def key(self) -> str:
        return f"holder/{self.hex}"

    def holder(self, position: Position) -> str:
        return position.word(self.key) or self.first_holder


class Ossel(ModernBattles):
    exit_bar = Note("14.0", "No unit leaves the map.")
    enters_towards_friends = False  # 13.22
    supply_case = "15.1"

    def retreat_bar(self, unit: Unit, ground: Ground) -> Note | None:
        if river_kind(ground) == "river" and unit.allowance > FORDS_UP_TO:
            return Note("12.2", f"Only units with an allowance of {FORDS_UP_TO} or less may retreat across the river.")
        return None

    def supply_line(self, position: Position, unit: Unit) -> SupplyLine:
        return _supply(position, unit.side).line(unit.location)

    def allowance(self, unit: Unit) -> int:
        """15.3"""
        return unit.allowance // 2 if UNSUPPLIED in unit.marks else unit.allowance

    def attack_strength(self, position: Position, unit: Unit) -> tuple[int, Note | None]:
        if UNSUPPLIED in unit.marks:
            return unit.strength.attack // 2, Note("15.3", "halved for lack of supply")
        return unit.strength.attack, None

    def fire_bar(self, position: Position, gun: Unit, defenders: Sequence[Unit]) -> Note | None:
        return Note("15.3", f"{position.name_at(gun)} is out of supply.") if UNSUPPLIED in gun.marks else None

    def active_turns(self, side: str) -> int:
        return self.scenario.special.section("active_turns").whole(side)

    def before_combat(self) -> tuple[Step, ...]:
        return (ScheduledAir(),)

    def phase_ends(self, play: Play) -> None:
        """16.4"""
        for objective in _objectives(play.now):
            for unit in play.now.stacks.get(objective.hex, ())[:1]:
                if unit.side != objective.holder(play.now):
                    play.note(objective.key, unit.side)
                    play.log(f"The {play.now.side_name(unit.side)} side takes {objective.name}.", "16.4")

    def score(self, position: Position) -> Score:
        final = position.state.verdict
        return Score(_side_scores(position), final or _standing(position, "would win now"), bool(final))

    def verdict(self, position: Position) -> str:
        return _standing(position, "wins")


@dataclass(frozen=True)
class ScheduledAir(Step, kind="ossel.air"):
    """16.3. A turn's points serve once in each Combat Phase (9.15)."""

    def run(self, play: Play) -> None:
        schedule = play.now.scenario.special.section("air")
        for side in play.now.all_sides:
            if play.now.count(air_key(side)) is None:
                play.note(air_key(side), int(schedule.texts(side)[play.state.turn - 1]))
        play.done()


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


def _objectives(position: Position) -> list[Objective]:
    listed = [
        Objective(entry.text("name"), tidy_label(entry.text("hex")), entry.whole("points"), entry.text("holder"))
        for entry in position.scenario.special.sections("objectives")
    ]
    return [objective for objective in listed if objective.hex in position.board]


def _side_scores(position: Position) -> tuple[SideScore, ...]:
    entries = {side: tuple(_points(position, side)) for side in position.all_sides}
    return tuple(
        SideScore(side, position.side_name(side), sum(int(entry.value) for entry in entries[side]), entries[side])
        for side in entries
    )


def _points(position: Position, side: str) -> Iterator[Entry]:
    for objective in _objectives(position):
        if objective.holder(position) == side:
            line, marks = _supply(position, side).line(objective.hex), (Mark("hexes", (objective.hex,)),)
            if line.open:
                yield Entry(f"Holds {objective.name}", str(objective.points), "16.4", "good", marks)
            else:
                yield Entry(f"Holds {objective.name}, but its supply {line.text}", "0", "16.4", "bad", marks)
    each = position.scenario.special.whole("points_for_a_unit")
    for unit in position.state.units.values():
        if unit.location == ELIMINATED and unit.side != side:
            yield Entry(f"Eliminated {position.name(unit)}", str(each), "16.4", "good")


def _standing(position: Position, verb: str) -> str:
    return f"{leader_words({side.name: side.points or 0 for side in _side_scores(position)}, verb)} points."


RULES = Ossel
