"""20.31, 20.32 The divisions that are drawn in the later turns of the Contemporary Campaign."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from assistant.box import listed_in
from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.game import Roster
from assistant.hexes import Hex
from assistant.maybe import Maybe, any_of
from assistant.needs import roster_need
from assistant.plurals import counted
from assistant.rules.common.marks import FOR_NOW
from assistant.rules.objective_moscow.alliances import CHINESE, SOVIET, US
from assistant.rules.objective_moscow.asking import ask_once
from assistant.rules.objective_moscow.geography import URBAN, hexes_in, hexes_in_doubt, hexes_of, is_in
from assistant.rules.objective_moscow.nations.capture import has_captured
from assistant.rules.objective_moscow.replacements.quotas import ARMOR, INFANTRY, MOTORIZED, Levy, Quota, Recruit
from assistant.rules.objective_moscow.replacements.sites import Sites
from assistant.rules.objective_moscow.results.counters import stock_need
from assistant.units import Face, Factors
from protocol.prompts import Action, Form, Prompt

LATE_WAR = range(11, 27)
CLASS_IV = Roster("soviet-class-iv-infantry-divisions", "Class IV infantry divisions", "IV", 1, None, "infantry", True)
CITIES_HELD = FOR_NOW + "soviet-cities"
CITIES_TO_A_DIVISION, MOST_CITIES = 6, 300


class SovietDraft(Levy):
    """20.31"""

    side, sites = SOVIET, Sites("20.31", in_the_ussr=True)

    def opening_steps(self, position: Position) -> Iterable[Step]:
        return (CountCities(), Recruit()) if self.is_due(position) and position.state.turn in LATE_WAR else ()

    def total(self, position: Position) -> int:
        return (position.count(CITIES_HELD) or 0) // CITIES_TO_A_DIVISION

    def quotas(self, position: Position) -> Sequence[Quota]:
        wartime = (Face(SOVIET, kind, Factors.parse("U-5"), "III-W") for kind in ("armor", "motorized"))
        listed = (Factors.parse(counter.split()[-1]) for counter in listed_in(CLASS_IV, position.setting.facts))
        infantry = next((Face(SOVIET, "infantry", front, "IV") for front in listed), None)
        return (
            Quota("Class III tank", 1, ARMOR, SOVIET, "III-W", next(wartime)),
            Quota("Class III motorized", 2, MOTORIZED, SOVIET, "III-W", next(wartime)),
            Quota("Class IV infantry", self.total(position), INFANTRY, SOVIET, "IV", infantry),
        )


@dataclass(frozen=True)
class CountCities(Step, kind="om.count-cities"):
    """It waits for the players' own count only where the map could hide enough cities for another division."""

    def run(self, play: Play) -> None:
        least, most = _soviet_cities(play.now)
        if play.now.count(CITIES_HELD) is not None:
            play.done()
        elif least // CITIES_TO_A_DIVISION == most // CITIES_TO_A_DIVISION:
            self._settle(play, least, "at least " * (least < most))

    def describe(self, position: Position) -> Prompt:
        text = "The map has not been entered far enough to count them. Each six bring a division (20.31)."
        return Prompt("Count the Soviet cities", text)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "count", "Count")
        filling.number("cities", "Urban hexes of the USSR that have not been captured", 0, MOST_CITIES)
        return (filling.form(),)

    def on_count(self, play: Play, picks: Picked) -> None:
        self._settle(play, picks.number("cities"), "by their own count, ")

    def _settle(self, play: Play, cities: int, how: str) -> None:
        divisions = cities // CITIES_TO_A_DIVISION
        play.note(CITIES_HELD, cities)
        play.log(f"The Soviets hold {how}{counted(cities, 'urban hex')}: {counted(divisions, 'division')}.", "20.31")
        play.done(*[CountCounters()] * bool(divisions))


@dataclass(frozen=True)
class CountCounters(Step, kind="om.count-counters"):
    """A division for which the box has no counter is lost."""

    def run(self, play: Play) -> None:
        position = play.now
        fronts = [quota.spare for quota in SovietDraft().quotas(position) if quota.spare]
        needs = [roster_need(position.game, SOVIET, CLASS_IV), *(stock_need(position, front) for front in fronts)]
        ask_once(play, (need for need in needs if need.fact not in position.setting.facts))
        play.done()


def _soviet_cities(position: Position) -> tuple[int, int]:
    """The least and the most. A city is lost as 18.4 has it, so also to a lone Zone of Control."""

    def counts(label: Hex) -> Maybe:
        return is_in(position, label, "ussr") & ~any_of(has_captured(position, side, label) for side in (US, CHINESE))

    maybe_soviet = hexes_in(position, "ussr") | hexes_in_doubt(position, "ussr")
    cities = [counts(label) for label in hexes_of(position, URBAN) & maybe_soviet]
    blank = len(hexes_of(position, None) & maybe_soviet)
    return sum(city.surely for city in cities), sum(city.possibly for city in cities) + blank


class ChineseDraft(Levy):
    """20.32"""

    side, sites = CHINESE, Sites("20.32", hexes=tuple(f"SE01{row}" for row in range(25, 31)))

    def quotas(self, position: Position) -> Sequence[Quota]:
        return [Quota("infantry", 10, INFANTRY, CHINESE)] if position.state.turn in LATE_WAR else []
