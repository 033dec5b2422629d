"""Special rules that several scenarios share: who is held back on the first turn, closed countries, and Vladivostok."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from assistant.engine.position import Position, remembered
from assistant.game import NEUTRAL
from assistant.hexes import Hex
from assistant.rules.objective_moscow.alliances import CHINESE, NATION_IN, SOVIET, US, on_the_ground, side_of_country
from assistant.rules.objective_moscow.chapter import Chapter, Closure, ColumnShift
from assistant.rules.objective_moscow.geography import country_of, printed
from assistant.rules.objective_moscow.marks import INTERCEPTION, LAND
from assistant.rules.objective_moscow.nations.control import last_through
from assistant.rules.objective_moscow.nations.territory import inside, is_drawn, named, outside
from assistant.rules.objective_moscow.units import is_air
from assistant.switches import Ruling
from assistant.units import Unit
from protocol.prompts import Note
from protocol.views import Entry

INTERCEPT_ON_TURN_ONE = Ruling(
    "intercept-on-turn-one",
    "19.16",
    on="Aircraft that may not attack on Game-Turn 1 may still intercept.",
    off="Aircraft that may not attack on Game-Turn 1 may not intercept either.",
)
VLADIVOSTOK = "SE1442"


def _is_let_to_intercept(position: Position) -> bool:
    return position.state.phase == INTERCEPTION and position.is_on(INTERCEPT_ON_TURN_ONE)


@remembered
def _countries_on(position: Position, sides: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(country for country in NATION_IN if side_of_country(position, country) in sides)


@dataclass(frozen=True)
class CaughtOffGuard(Chapter):
    """19.16, 20.2 On Game-Turn 1, only the Iranians of the US side attack or cross a border."""

    case: str
    closed: tuple[str, ...]
    """The sides whose borders may not be crossed."""
    switches = (INTERCEPT_ON_TURN_ONE,)

    def _holds_back(self, position: Position, unit: Unit) -> bool:
        return position.state.turn == 1 and unit.side == US and unit.nation != "iranian"

    @property
    def _borders(self) -> str:
        return "an enemy or neutral border" if NEUTRAL in self.closed else "an enemy border"

    def closures(self, position: Position, unit: Unit) -> Iterator[Closure]:
        if self._holds_back(position, unit):
            here = country_of(position, unit.location) if unit.on_map else ""
            countries = (country for country in _countries_on(position, self.closed) if country != here)
            yield Closure(inside(position, *countries), Note(self.case, f"On turn 1 it may not cross {self._borders}."))

    def attack_bar(self, position: Position, unit: Unit, target: Hex) -> Note | None:
        if self._holds_back(position, unit) and not _is_let_to_intercept(position):
            return Note(self.case, "On turn 1, no US-allied unit but an Iranian one may attack.")
        return None

    def reminders(self, position: Position) -> Iterator[Note]:
        state = position.state
        if (state.turn, state.phasing, state.phase) == (1, US, LAND):
            unchecked = "" if is_drawn(position, *_countries_on(position, self.closed)) else " Not all are entered."
            yield Note(self.case, f"In this turn only Iranian units may attack, or cross {self._borders}.{unchecked}")


class TurksWait(Chapter):
    """19.36"""

    switches = (INTERCEPT_ON_TURN_ONE,)
    why = Note("19.36", "On turn 1, Turkish units neither leave Turkey nor attack.")

    def closures(self, position: Position, unit: Unit) -> Iterator[Closure]:
        if position.state.turn == 1 and unit.nation == "turkish":
            yield Closure(outside(position, "turkey"), self.why)

    def attack_bar(self, position: Position, unit: Unit, target: Hex) -> Note | None:
        waits = position.state.turn == 1 and unit.nation == "turkish"
        return self.why if waits and not _is_let_to_intercept(position) else None

    def reminders(self, position: Position) -> Iterator[Note]:
        if (position.state.turn, position.state.phasing, position.state.phase) == (1, US, LAND):
            yield self.why


@dataclass(frozen=True)
class ClosedCountry(Chapter):
    """19.26, 22.6"""

    country: str
    case: str
    open_to_aircraft_of: str = ""

    def landmarks(self, position: Position) -> Iterable[str]:
        return (self.country,)

    def closures(self, position: Position, unit: Unit) -> Iterator[Closure]:
        if not (unit.nation == self.open_to_aircraft_of and is_air(unit)):
            yield Closure(
                inside(position, self.country), Note(self.case, f"No unit may enter {named([self.country])}.")
            )

    def reminders(self, position: Position) -> Iterator[Note]:
        if position.state.phase == LAND and not is_drawn(position, self.country):
            yield Note(self.case, f"Keep out of {named([self.country])}, whose border has not been entered.")


@dataclass(frozen=True)
class Vladivostok(Chapter):
    """19.26 wants a unit in the city, and 20.2 only that the Soviets have lost it."""

    case: str
    needs_a_garrison: bool

    def _is_taken(self, position: Position) -> bool:
        for label in printed(position, VLADIVOSTOK):
            if stack := on_the_ground(position).get(label):
                return stack[0].side not in (SOVIET, NEUTRAL)
            return not self.needs_a_garrison and last_through(position, label) in (CHINESE, US)
        return False

    def column_shifts(self, position: Position, attackers: Sequence[Unit], target: Hex) -> Iterator[ColumnShift]:
        if attackers and all(unit.side == CHINESE for unit in attackers) and self._is_taken(position):
            yield ColumnShift(1, Note(self.case, "Vladivostok is taken"))

    def ledger_entries(self, position: Position) -> Iterator[Entry]:
        if self._is_taken(position):
            yield Entry("Vladivostok is taken", "Chinese attacks shift 1 right", self.case)
