"""The rules of each scenario, which names its own with `rules` in its `[special]`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.game import NEUTRAL, Game, Scenario
from assistant.games.objective_moscow.campaign import ByLevels, Peace
from assistant.games.objective_moscow.future import ByConquest, KoreanGarrison
from assistant.games.objective_moscow.korea import ByCapitals, Defenders
from assistant.games.objective_moscow.offensive import Offensive, Pinned
from assistant.games.objective_moscow.replacements import replacements_for
from assistant.games.objective_moscow.restrictions import CaughtOffGuard, ClosedCountry, TurksWait, Vladivostok
from assistant.games.objective_moscow.winning import ByMargin, Victory
from assistant.rules.objective_moscow.alliances import CHINESE, SOVIET, US
from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.combat.chapters import Samurai
from assistant.rules.objective_moscow.nations.reliability import Reliability
from assistant.rules.objective_moscow.nations.revolt import Revolt
from assistant.rules.objective_moscow.system import ObjectiveMoscow
from protocol.prompts import Mark
from protocol.views import SideScore

STANDARD = "standard"
SPECIAL_RULES: dict[str, tuple[Victory, tuple[Chapter, ...]]] = {
    STANDARD: (Victory(), ()),
    "nato-front": (
        ByMargin(US, 216, "19.16"),
        (Reliability(), CaughtOffGuard("19.16", (SOVIET, NEUTRAL)), Offensive()),
    ),
    "china-front": (
        ByMargin(CHINESE, 24, "19.26"),
        (
            Vladivostok("19.26", needs_a_garrison=True),
            ClosedCountry("south-korea", "19.26", open_to_aircraft_of="american"),  # 19.27
        ),
    ),
    "mideast-front": (ByMargin(US, 28, "19.36", is_disputed=False), (TurksWait(),)),
    "contemporary-campaign": (
        ByLevels(),
        (
            *(Reliability(), Revolt(), Vladivostok("20.2", needs_a_garrison=False)),
            *(CaughtOffGuard("20.2", (SOVIET,)), Pinned(), Peace()),
        ),
    ),
    "korea-minigame": (ByCapitals(), (Defenders(),)),
    "1998-campaign": (ByConquest(), (Samurai(), KoreanGarrison(), ClosedCountry("afghanistan", "22.6"))),
}


class Scenarios(ObjectiveMoscow):
    def __init__(self, game: Game, scenario: Scenario) -> None:
        self._name = scenario.special.name("rules", SPECIAL_RULES, STANDARD)
        self._victory, self._chapters = SPECIAL_RULES[self._name]
        super().__init__(game, scenario)
        self.switches += self._victory.switches
        self.measure, self.cases = self._victory.measure, replace(self.cases, verdict=self._victory.case)

    def special_rules(self) -> Iterable[Chapter]:
        """The replacements come first, so that the Victory Levels are checked last of all in a turn."""
        return *replacements_for(self._name), *self._chapters

    def side_scores(self, position: Position) -> Iterable[SideScore]:
        return self._victory.side_scores(position)

    def verdict(self, position: Position, verb: str) -> str | None:
        return self._victory.verdict(position, verb)

    def verdict_by_points(self, points: Mapping[str, int], verb: str) -> str | None:
        return self._victory.by_points(points, verb)

    def objectives(self, position: Position) -> Iterable[Mark]:
        return self._victory.objectives(position)

    def before_verdict(self) -> Iterable[Step]:
        return self._victory.before_verdict()

    def steps_to_the_verdict(self) -> tuple[Step, ...]:
        return self._victory.after_adjusting() or super().steps_to_the_verdict()


RULES = Scenarios
