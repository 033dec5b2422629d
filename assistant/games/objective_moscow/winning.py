"""How a scenario is won: by default on the Victory Points of 18.4, and on the three fronts by a margin of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.rules.objective_moscow.alliances import SOVIET
from assistant.rules.objective_moscow.nations import victory
from assistant.rules.objective_moscow.nations.victory import Lead, tally
from assistant.switches import Ruling, Switch, Topic
from protocol.prompts import Mark
from protocol.views import SideScore

MARGIN_IS_ENOUGH = Ruling(
    "margin-is-enough",
    "18.4",
    on="A lead of just the scenario's margin wins, as does any greater one.",
    off="The lead must be greater than the scenario's margin.",
    topic=Topic.SCORE,
)


class Victory:
    measure = "Victory Points"
    case = "18.4"

    @property
    def switches(self) -> tuple[Switch, ...]:
        return ()

    def side_scores(self, position: Position) -> Iterable[SideScore]:
        return victory.side_scores(position)

    def verdict(self, position: Position, verb: str) -> str | None:
        return victory.verdict(position, verb)

    def by_points(self, points: Mapping[str, int], verb: str) -> str | None:
        """For quick combat, where the players keep the score. `points` are by the sides' names, the Soviet last."""
        return None

    def objectives(self, position: Position) -> Iterable[Mark]:
        return victory.objectives(position)

    def before_verdict(self) -> Iterable[Step]:
        return ()

    def after_adjusting(self) -> tuple[Step, ...] | None:
        """What decides the game again once its final score has been changed, if more than the verdict."""
        return None


@dataclass(frozen=True)
class ByMargin(Victory):
    """19.16, 19.26, 19.36"""

    side: str
    margin: int
    case: str
    is_disputed: bool = True

    @property
    def switches(self) -> tuple[Switch, ...]:
        return (MARGIN_IS_ENOUGH,) * self.is_disputed

    def verdict(self, position: Position, verb: str) -> str | None:
        adjustments = position.adjustment(self.side) - position.adjustment(SOVIET)
        lead = Lead.of(tally(position, self.side), tally(position, SOVIET), adjustments)
        needed = self.margin + (self.is_disputed and not position.is_on(MARGIN_IS_ENOUGH))
        return _margin_words(position.side_name(self.side), position.side_name(SOVIET), lead, needed, verb)

    def by_points(self, points: Mapping[str, int], verb: str) -> str | None:
        (name, own), (soviet, other) = points.items()
        return _margin_words(name, soviet, Lead(own - other, own - other), self.margin, verb)


def _margin_words(name: str, soviet: str, lead: Lead, needed: int, verb: str) -> str | None:
    if (wins := lead.reaches(needed)) is None:
        return None
    return f"The {name if wins else soviet} side {verb}: the {name} lead is {lead}, and it needs {needed:+}."
