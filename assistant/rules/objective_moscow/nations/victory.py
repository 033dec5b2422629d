"""18.4 Victory Points."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.rules.common.scoring import leader_words
from assistant.rules.objective_moscow import geography
from assistant.rules.objective_moscow.alliances import NATION_IN, US, friendly_sides, nation_in, side_of_country
from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.nations.capture import MOSCOW, ZONE_BEFORE_PASSAGE, holds_moscow, taken
from assistant.rules.objective_moscow.nations.territory import every_site
from assistant.switches import Ruling, Topic
from protocol.prompts import Mark
from protocol.views import Entry, SideScore

ENEMY_AS_IT_STANDS = Ruling(
    "enemy-as-it-stands",
    "18.4",
    on="The objectives of a Pact country that has left the Soviet side are its new side's to lose.",
    off="The objectives of a Pact country count as Soviet, whichever side it is on.",
    topic=Topic.SCORE,
)


@dataclass(frozen=True)
class Objective:
    kind: str
    name: str
    points: int
    per: int = 1

    @property
    def rate(self) -> str:
        return f"{self.points} each" if self.per == 1 else f"{self.points} for every {self.per}"


SCHEDULE = (
    Objective(geography.URBAN, "Urban hexes", 7),
    Objective(geography.AIRCRAFT_FACTORY, "Aircraft factories", 5),
    Objective(geography.REFINERY, "Refineries", 3),
    Objective(geography.INDUSTRY, "Industrial hexes", 2),
    Objective(geography.MAJOR_AIRBASE, "Major airbases", 1),
    Objective(geography.MAJOR_PORT, "Major ports", 1),
    Objective(geography.MINOR_AIRBASE, "Minor airbases", 1, per=3),
    Objective(geography.MINOR_PORT, "Minor ports", 1, per=2),
)
MOSCOW_BONUS = 40


@dataclass(frozen=True)
class Tally:
    """What one side has captured, without the players' adjustments."""

    least: int
    is_sure: bool
    """If not, places that nobody has entered could add to it."""
    entries: tuple[Entry, ...]
    hexes: frozenset[Hex]


@dataclass(frozen=True)
class Lead:
    """One side's points less another's. A bound is None where places that nobody has entered could move it."""

    least: int | None
    most: int | None

    @classmethod
    def of(cls, own: Tally, other: Tally, more: int = 0) -> "Lead":
        difference = own.least - other.least + more
        return cls(difference if other.is_sure else None, difference if own.is_sure else None)

    @property
    def exactly(self) -> int | None:
        return self.least if self.least == self.most else None

    def reaches(self, level: int) -> bool | None:
        if self.least is not None and self.least >= level:
            return True
        return False if self.most is not None and self.most < level else None

    def __str__(self) -> str:
        if self.least is None:
            return "unknown" if self.most is None else f"at most {self.most:+}"
        return f"{'at least ' * (self.most is None)}{self.least:+}"


def countries_of(position: Position, sides: Collection[str]) -> tuple[str, ...]:
    scenario, as_it_stands = position.scenario, position.is_on(ENEMY_AS_IT_STANDS)

    def side_of(country: str) -> str:
        nation = nation_in(position, country)
        is_fixed = nation in scenario.wavering and not as_it_stands
        return scenario.side_of(nation).id if is_fixed else side_of_country(position, country)

    return tuple(country for country in NATION_IN if side_of(country) in sides)


@remembered
def tally(position: Position, side: str, against: str = "") -> Tally:
    """Against one of its enemies, or all of them."""
    enemies = (
        [against] if against else [each for each in position.all_sides if each not in friendly_sides(position, side)]
    )
    countries = countries_of(position, enemies)
    total, is_sure, entries, hexes = 0, True, [], set[Hex]()
    for objective in SCHEDULE:
        held = taken(position, side, objective.kind, countries)
        points = len(held.hexes) // objective.per * objective.points
        total, is_sure = total + points, is_sure and held.is_all
        hexes.update(held.hexes)
        if held.hexes:
            entries.append(_entry(f"{objective.name}: {len(held.hexes)}, at {objective.rate}", points, held.hexes))
    if side == US:
        moscow = holds_moscow(position, side)
        total, is_sure = total + MOSCOW_BONUS * moscow.surely, is_sure and moscow.value is not None
        entries += [_entry("All of Moscow", MOSCOW_BONUS, MOSCOW)] * moscow.surely
    if not is_sure:
        entries.append(Entry("Sure so far. Places not yet entered may add to it", str(total), "18.4", "warn"))
    return Tally(total, is_sure, tuple(entries), frozenset(hexes))


def _entry(text: str, points: int, labels: tuple[Hex, ...]) -> Entry:
    return Entry(text, str(points), "18.4", marks=(Mark("hexes", labels, "good"),))


def side_scores(position: Position) -> Iterator[SideScore]:
    for side in position.all_sides:
        count = tally(position, side)
        points = count.least + position.adjustment(side) if count.is_sure else None
        yield SideScore(side, position.side_name(side), points, count.entries)


def verdict(position: Position, verb: str) -> str | None:
    """For a scenario with no conditions of its own."""
    points = {score.name: score.points for score in side_scores(position) if score.points is not None}
    return f"{leader_words(points, verb)} Victory Points." if len(points) == len(position.all_sides) else None


def objectives(position: Position) -> Iterable[Mark]:
    rest = every_site(position)
    marks = []
    for side in position.all_sides:
        if labels := tally(position, side).hexes:
            marks.append(Mark("hexes", tuple(sorted(labels)), "warn", f"Captured: {position.side_name(side)}"))
            rest -= labels
    return [*marks, Mark("hexes", tuple(sorted(rest)))] if rest else marks


class VictoryPoints(Chapter):
    switches = (ZONE_BEFORE_PASSAGE,)
